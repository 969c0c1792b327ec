package group

import (
	"fmt"

	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A group lists every metric for every run. If each run has other metrics, a small input
// makes a table so large and so empty that it would exhaust the memory.
const (
	// maxMissing is how many missing values all the groups together may have.
	maxMissing = 20_000_000
	// maxMissingPerValue lets a large input have more, since its size is then in proportion.
	maxMissingPerValue = 10
)

// addRow adds a run to a bucket, unless the groups have grown too sparse.
func (g *Grouper) addRow(b *bucket, run *record.Run, from *origin) {
	if g.tooSparse != nil {
		return
	}

	g.cells -= b.cells()
	b.add(run, from, g.shapeOf(run), g.options)
	g.cells += b.cells()
	g.values += int64(len(run.Metrics))

	missing := g.cells - g.values
	if missing > maxMissing && missing > maxMissingPerValue*g.values {
		g.tooSparse = explainSparse(b)
	}
}

// cells counts the values of the bucket's group, missing ones included.
func (b *bucket) cells() int64 {
	return int64(b.rowCount) * int64(len(b.columns))
}

func explainSparse(b *bucket) error {
	return fmt.Errorf("%s: the first %d runs have %d metrics between them, and each has only a few, "+
		"so the groups would hold over %d million missing values; "+
		`put what was measured into a setting, as in {"name": "sort", "time_ms": 3}`,
		settings.Describe(b.config), b.rowCount, len(b.columns), maxMissing/1_000_000)
}
