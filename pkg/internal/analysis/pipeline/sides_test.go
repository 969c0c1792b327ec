package pipeline

import (
	"testing"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

func TestSettingsInWhichTheSidesNamesDifferGoIntoTheMeta(t *testing.T) {
	side := func(file string, config record.Fields) *Collector {
		c := New(group.Options{})
		for _, counter := range []string{"_run1", "_run2"} {
			run := runOf("a", 1)
			run.Source = file + counter
			run.Config = append(run.Config, config...)
			c.Add(run)
		}
		return c
	}
	recorded := func(x float64) record.Fields { return record.Fields{{Key: "tp_size", Value: record.Number(x)}} }

	tests := []struct {
		name     string
		old, new *Collector
		want     string
	}{
		{name: "a load", old: side("o/users8", nil), new: side("n/users64", nil), want: "users=64"},
		{name: "said twice", old: side("c8/conc8", nil), new: side("c64/conc64", nil), want: "conc=64"},
		{name: "the same", old: side("o/users8", nil), new: side("n/users8", nil), want: "all runs"},
		{name: "on one side", old: side("o/bench", nil), new: side("n/users8", nil), want: "all runs"},
		{name: "recorded", old: side("o/tp2", recorded(2)), new: side("n/tp4", recorded(4)), want: "all runs"},
	}
	for _, test := range tests {
		_, stats, err := StatsOfSides(test.old, test.new, cv.Defaults())
		if err != nil {
			t.Fatal(err)
		}
		if got := settings.Describe(stats[0].Meta); got != test.want {
			t.Errorf("%s: the meta is %q, want %q", test.name, got, test.want)
		}
	}
}
