// Package datasettest makes small datasets for the tests of whatever shows them.
// [Parse] takes NDJSON; [Config] and [Stat] make records in a line of Go.
package datasettest

import (
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/record"
)

// Parse returns the records of NDJSON text as a tidy set. It skips blank lines.
func Parse(t testing.TB, ndjson string) *dataset.Set {
	t.Helper()

	set := &dataset.Set{}
	for line := range strings.Lines(ndjson) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}

		rec, err := record.Decode([]byte(line))
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		set.Add(rec)
	}

	set.Tidy()
	return set
}

// Config makes a configuration of text such as "model=small threads=4".
func Config(text string) record.Fields {
	var config record.Fields
	for setting := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(setting, "=")
		config.Set(key, record.Infer(value))
	}
	return config
}

// Stat makes the stat of a single run, in milliseconds. The axis may be "".
func Stat(config, axis, metric string, value float64) *record.Stat {
	return &record.Stat{
		Config: Config(config),
		Axis:   axis,
		Metric: metric,
		Unit:   "ms",
		N:      1,
		Mean:   &value,
		Grade:  record.NoGrade,
		Values: record.Series{value},
	}
}

// WithRole gives a key of each stat a role, and returns the stats.
func WithRole(key, role string, stats ...*record.Stat) []*record.Stat {
	for _, stat := range stats {
		stat.Roles.Set(key, role)
	}
	return stats
}

// Equal fails the test unless the lists have the same items in the same order.
func Equal[T comparable](t testing.TB, what string, got []T, want ...T) {
	t.Helper()

	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}
