// Package micro reads the results of microbenchmark tools: hyperfine, Go's testing
// package, Google Benchmark, JMH, pytest-benchmark, criterion, BenchmarkDotNet and
// pyperf, and the values that github-action-benchmark keeps. It takes their
// output and gives a run for each process that measured a benchmark. What one
// process measured several times becomes the run's repeats, since such values
// vary less than separate runs do.
//
// Each tool has a file. pytest.go is a short one to start with.
package micro

import (
	"math"

	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// newRun starts a run of the named benchmark.
func newRun(in *scan.Input, name string) *scan.Draft {
	run := in.NewDraft()
	run.Config = named(name)
	return run
}

// named starts the config of a benchmark. Every tool's has the name first.
func named(name string) record.Fields {
	return record.Fields{{Key: "name", Value: record.Text(name)}}
}

// addParam adds a parameter to a config, and returns the key that it got there.
// It reports false if the parameter was left out.
func addParam(config *record.Fields, key string, value record.Value) (string, bool) {
	before := len(*config)
	scan.AddLabel(config, key, value)
	if len(*config) == before {
		return "", false
	}

	added := (*config)[before]
	return added.Key, !added.Value.Absent()
}

// A repeatTable gathers the repeats of several metrics, a row for each repetition.
// A metric that a row lacks is NaN there, so that the columns stay aligned.
type repeatTable struct {
	// columns are in the order in which the metrics first appeared.
	columns record.Map[[]float64]
	rows    int
}

// set gives a metric its value in the current row.
func (t *repeatTable) set(metric string, value float64) {
	earlier := padded(t.columns.Get(metric), t.rows)[:t.rows]
	t.columns.Set(metric, append(earlier, value))
}

// endRow moves on to the next repetition.
func (t *repeatTable) endRow() {
	t.rows++
	for i, column := range t.columns {
		t.columns[i].Value = padded(column.Value, t.rows)
	}
}

// padded appends NaN to values until there are at least n.
func padded(values []float64, n int) []float64 {
	for len(values) < n {
		values = append(values, math.NaN())
	}
	return values
}
