package cv

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// The simulated runs are normal, with this mean and this CV in percent.
const (
	trueMean = 100
	trueCV   = 2
)

// A distortion gives the factor by which one run of one series is scaled.
type distortion func(series, run int) float64

func undistorted(int, int) float64 { return 1 }

// simulate computes the stats of 10,000 series of runs in a known order.
func simulate(t *testing.T, random *rand.Rand, runs int, distort distortion) []*record.Stat {
	t.Helper()
	given := make([]*record.Stat, 10000)
	for series := range given {
		values := make([]float64, runs)
		for run := range values {
			noise := trueCV / 100.0 * random.NormFloat64()
			values[run] = trueMean * (1 + noise) * distort(series, run)
		}
		given[series] = inOrder(timesOf(values...))
	}
	return computed(t, Defaults(), given...)
}

func percentWhere(stats []*record.Stat, holds func(*record.Stat) bool) float64 {
	return 100 * float64(len(lists.Filter(stats, holds))) / float64(len(stats))
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	covers := map[string]func(*record.Stat) bool{
		"CV":   func(s *record.Stat) bool { return s.CVCI.Low <= trueCV && trueCV <= s.CVCI.High },
		"mean": func(s *record.Stat) bool { return s.MeanCI.Low <= trueMean && trueMean <= s.MeanCI.High },
	}
	for _, runs := range []int{3, 5, 10} {
		random := rand.New(rand.NewPCG(1, uint64(runs)))
		stats := simulate(t, random, runs, undistorted)

		for name, covered := range covers {
			percent := percentWhere(stats, covered)
			t.Logf("with %d runs, %.1f%% of the intervals cover the %s", runs, percent, name)
			if percent < 94 || percent > 96 {
				t.Error("want 94% to 96%")
			}
		}

		inRange := percentWhere(stats, func(s *record.Stat) bool {
			return s.CVRange.Low <= trueCV && trueCV <= s.CVRange.High
		})
		t.Logf("with %d runs, %.1f%% of the ranges cover the CV", runs, inRange)
		if inRange < 99 {
			t.Error("want at least 99%")
		}
	}
}

func TestCausesAreNamedRightly(t *testing.T) {
	const runs = 10
	oneHigh := func(series, run int) float64 {
		if run == series%runs {
			return 1.2
		}
		return 1
	}
	firstHigh := func(_, run int) float64 {
		if run == 0 {
			return 1.1
		}
		return 1
	}
	rising := func(_, run int) float64 { return 1 + 0.1*float64(run)/(runs-1) }

	tests := []struct {
		distort    distortion
		flags      []string
		minPercent float64
	}{
		{distort: undistorted, minPercent: 94},
		{distort: oneHigh, flags: []string{record.FlagOutlier}, minPercent: 85},
		{distort: firstHigh, flags: []string{record.FlagWarmup}, minPercent: 85},
		{distort: rising, flags: []string{record.FlagDrift}, minPercent: 85},
	}
	for _, test := range tests {
		stats := simulate(t, rand.New(rand.NewPCG(2, 1)), runs, test.distort)
		percent := percentWhere(stats, func(s *record.Stat) bool {
			types := lists.Map(s.Flags, func(flag record.Flag) string { return flag.Type })
			return slices.Equal(types, test.flags)
		})

		t.Logf("%.1f%% of the series have just the flags %q", percent, test.flags)
		if percent < test.minPercent {
			t.Errorf("want at least %g%%", test.minPercent)
		}
	}
}
