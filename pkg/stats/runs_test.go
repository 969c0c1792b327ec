package stats_test

import (
	"math"
	"testing"

	"bx/pkg/stats"
)

func TestRunsForPrecision(t *testing.T) {
	// These come from trying every n with scipy.stats.t.ppf, and chi2.ppf for the safe CV.
	for cv, want := range map[float64]int{0.0001: 2, 0.01: 7, 0.05: 99, 1: 38418} {
		checkCount(t, "runs", stats.RunsForPrecision(cv, 0.01), want)
	}
	checkCount(t, "safe runs", stats.SafeRunsForPrecision(0.05, 5, 0.01), 236)
}

func TestRunsToDetectGivesFourInFive(t *testing.T) {
	// These are the fewest runs with an exact power of 80%, by scipy.stats.nct.
	checkCount(t, "a rise of 5%", stats.RunsToDetect(0.05, 0.05, 0.05), 18)
	checkCount(t, "a fall of 5%", stats.RunsToDetect(0.1, -0.05, 0.05), 61)
	checkCount(t, "a rise of 2% at 1%", stats.RunsToDetect(0.05, 0.02, 0.01), 151)
}

func TestHopelessGoalsGiveMaxRuns(t *testing.T) {
	checkCount(t, "no error at all", stats.RunsForPrecision(0.1, 0), stats.MaxRuns)
	checkCount(t, "an unknown CV", stats.RunsForPrecision(math.NaN(), 0.01), stats.MaxRuns)
	checkCount(t, "a CV from one run", stats.SafeRunsForPrecision(0.1, 1, 0.01), stats.MaxRuns)
	checkCount(t, "no change", stats.RunsToDetect(0.1, 0, 0.05), stats.MaxRuns)
}
