package cv

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

func soleCause(t *testing.T, given *record.Stat) record.Flag {
	t.Helper()
	flags := computed(t, Defaults(), given)[0].Flags
	if len(flags) != 1 {
		t.Fatalf("got the flags %+v, want one", flags)
	}
	return flags[0]
}

func TestStepIsNamedByItsFirstRun(t *testing.T) {
	flag := soleCause(t, inOrder(timesOf(99, 101, 100, 118.8, 121.2, 120)))

	if want := "the runs step by +20.0% from run 4 of 6"; flag.Type != record.FlagStep || flag.Cause != want {
		t.Errorf("got %s: %s", flag.Type, flag.Cause)
	}
	// The deviations are 1 about 100, and 1.2 about 120.
	fixture.Near(t, "the CV without the step", *flag.CVWithout, 1, 1e-9)
}

func TestClustersNameTheFewerRuns(t *testing.T) {
	given := timesOf(750, 12, 742.5, 750, 757.5, 12, 750)
	given.Unit = "ms"
	flag := soleCause(t, given)

	const want = "the runs fall into two clusters: 5 near 750 ms, and 2 near 12.0 ms, which are runs 2 and 6"
	if flag.Type != record.FlagClusters || flag.Cause != want {
		t.Errorf("got %s: %s", flag.Type, flag.Cause)
	}
}

func TestRoundedValuesAreNoLevels(t *testing.T) {
	for _, values := range [][]float64{{50, 51, 50, 51, 51, 50, 50, 51}, {7, 7, 7, 7, 7, 7}} {
		if flags := computed(t, Defaults(), inOrder(timesOf(values...)))[0].Flags; len(flags) > 0 {
			t.Errorf("%v: got %+v", values, flags)
		}
	}
}

func TestLevelsAreFoundAndSeldomInvented(t *testing.T) {
	const runs = 10
	hasFlag := func(flagType string) func(*record.Stat) bool {
		return func(s *record.Stat) bool {
			return slices.ContainsFunc(s.Flags, func(flag record.Flag) bool { return flag.Type == flagType })
		}
	}
	raised := func(isHigh func(run int) bool) distortion {
		return func(_, run int) float64 {
			if isHigh(run) {
				return 1.2
			}
			return 1
		}
	}

	for _, test := range []struct {
		about, flagType string
		distort         distortion
		low, high       float64
	}{
		{"clean series", record.FlagStep, undistorted, 0, 1},
		{"clean series", record.FlagClusters, undistorted, 0, 1},
		{"series that step by 20%", record.FlagStep, raised(func(run int) bool { return run >= 6 }), 90, 100},
		{"series with 3 runs 20% high", record.FlagClusters, raised(func(run int) bool { return run%3 == 1 }), 70, 100},
	} {
		stats := simulate(t, rand.New(rand.NewPCG(3, 1)), runs, test.distort)
		percent := percentWhere(stats, hasFlag(test.flagType))
		t.Logf("%.1f%% of the %s are flagged %s", percent, test.about, test.flagType)
		if percent < test.low || percent > test.high {
			t.Errorf("want %g%% to %g%%", test.low, test.high)
		}
	}
}
