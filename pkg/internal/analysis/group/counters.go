package group

import (
	"math"
	"slices"

	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// minCounted is how many runs of one configuration must count upwards before that is no chance.
const minCounted = 5

// flagCounters finds the metrics that only number the rows. Their names cannot tell,
// since "seq", "step" and "n" are as often settings.
func flagCounters(family []*record.Group, metrics []*familyMetric, options *rules) {
	isCounter := func(m *familyMetric) bool { return m.countsRows() && unit.Better(m.name, "") == "" }
	counters := namesOfSuspects(metrics, isCounter)
	if len(counters) == 0 {
		return
	}

	fix := ignoreCommand(slices.Concat(options.Ignore, counters))
	message := wordHint(counters, fix,
		"%s seems only to number the runs, but is graded as a metric; leave it out with `%s`",
		"%s seem only to number the runs, but are graded as metrics; leave them out with `%s`")
	flagAll(family, record.Flag{Type: record.FlagNote, Basis: record.BasisNumericSetting, Message: message, Fix: fix})
}

// countsRows reports whether a metric's whole numbers rise within each group, and leave no gaps across the groups.
func (m *familyMetric) countsRows() bool {
	low, high := math.Inf(1), math.Inf(-1)
	count, longest := 0, 0
	for _, values := range m.series {
		for i, x := range values {
			if x != math.Trunc(x) || (i > 0 && x <= values[i-1]) {
				return false
			}
			low, high = min(low, x), max(high, x)
		}
		count += len(values)
		longest = max(longest, len(values))
	}
	return longest >= minCounted && low <= 1 && high-low < float64(count)
}
