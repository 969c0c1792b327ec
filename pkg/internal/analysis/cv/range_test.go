package cv

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// With five runs the ends are the CV times exp(-2.2/√8) and exp(4.4/2).
// With three, times exp(-2.2/√6) and exp(4.4/√2).
func TestRangeOfTheCV(t *testing.T) {
	tests := []struct {
		values    []float64
		low, high float64
		grades    []string
	}{
		{[]float64{100, 100.4, 99.8, 100.2, 99.6}, 0.145277, 2.853960, []string{record.Excellent, record.Good}},
		{[]float64{100, 102, 101}, 0.403291, 22.227261, []string{record.Excellent, record.Poor}},
	}
	for _, test := range tests {
		s := computed(t, Defaults(), timesOf(test.values...))[0]
		fixture.Near(t, "the lower end", s.CVRange.Low, test.low, 1e-5)
		fixture.Near(t, "the upper end", s.CVRange.High, test.high, 1e-6)
		wantEqual(t, "the grades", s.GradeRange, test.grades)
		wantEqual(t, "settled", s.Settled, false)
	}
}

// At three runs, Vangel's interval has no upper end beyond a CV of 28%.
func TestRangeHoldsTheInterval(t *testing.T) {
	s := computed(t, Defaults(), timesOf(40, 100, 160))[0]
	wantEqual(t, "the upper end", s.CVRange.High, math.Inf(1))
}

func TestWhatSettlesAGrade(t *testing.T) {
	exact := timesOf(64, 64, 64)
	exact.Exact = true

	tests := map[string]struct {
		given   *record.Stat
		settled bool
	}{
		"a CV of 0.03%, times 9, is still Excellent": {timesOf(100, 100.04, 99.98, 100.02, 99.96), true},
		"a CV of 20%, times 0.41, is still Poor":     {timesOf(80, 100, 120), true},
		"equal readings of a clock":                  {timesOf(64, 64, 64), false},
		"equal values of an exact metric":            {exact, true},
	}
	for name, test := range tests {
		wantEqual(t, name, computed(t, Defaults(), test.given)[0].Settled, test.settled)
	}
}

// realSeries returns the long series of real repeats, by the family that begins their names.
func realSeries(t *testing.T) map[string][][]float64 {
	families := map[string][][]float64{}
	for line := range strings.Lines(fixture.Read(t, fixture.Shared(t, "noise/noise.ndjson"))) {
		var series struct {
			Name   string
			Values []float64
		}
		if err := json.Unmarshal([]byte(line), &series); err != nil {
			t.Fatal(err)
		}
		family, _, _ := strings.Cut(series.Name, "/")
		families[family] = append(families[family], series.Values)
	}
	return families
}

// coverage holds percentages of the trials.
type coverage struct {
	interval, cvRange, mean float64
	settled, settledWrongly float64
}

// measureCoverage draws a few runs from each long series in turn, and takes the whole series for the truth.
func measureCoverage(t *testing.T, all [][]float64, runs int) coverage {
	const trials = 4000
	const share = 100.0 / trials
	random := rand.New(rand.NewPCG(3, uint64(runs)))

	given := make([]*record.Stat, trials)
	for trial := range given {
		series := all[trial%len(all)]
		var drawn []float64
		for _, i := range random.Perm(len(series))[:runs] {
			drawn = append(drawn, series[i])
		}
		given[trial] = timesOf(drawn...)
	}

	var c coverage
	count := func(total *float64, holds bool) {
		if holds {
			*total += share
		}
	}
	for trial, s := range computed(t, Defaults(), given...) {
		series := all[trial%len(all)]
		mean := stats.Mean(series)
		cv := 100 * stats.Std(series, 1) / mean

		count(&c.interval, s.CVCI.Low <= cv && cv <= s.CVCI.High)
		count(&c.cvRange, s.CVRange.Low <= cv && cv <= s.CVRange.High)
		count(&c.mean, s.MeanCI.Low <= mean && mean <= s.MeanCI.High)
		count(&c.settled, s.Settled)
		count(&c.settledWrongly, s.Settled && s.Grade != Grade(cv, s.Thresholds))
	}
	return c
}

func TestRangeCoversRealNoise(t *testing.T) {
	families := realSeries(t)
	leastCoverage := map[string]float64{"go": 85, "pyperf": 96, "ci": 93}

	for _, family := range []string{"go", "pyperf", "ci"} {
		for _, runs := range []int{3, 5, 10} {
			c := measureCoverage(t, families[family], runs)
			t.Logf("%s, %d runs: cv_ci covers %.0f%%, cv_range %.0f%% and mean_ci %.0f%%",
				family, runs, c.interval, c.cvRange, c.mean)
			t.Logf("%.0f%% of the grades are settled, %.0f%% of those wrongly",
				c.settled, 100*c.settledWrongly/c.settled)
			if c.cvRange < leastCoverage[family] || c.settledWrongly > 3 {
				t.Errorf("want %g%% covered, and at most 3%% of all grades settled wrongly", leastCoverage[family])
			}
		}
	}
}
