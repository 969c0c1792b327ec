package diff

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"bx/pkg/record"
)

// A simulation compares sides whose runs are normal, with a CV of 2%.
type simulation struct {
	reports, configs, runs int
	// factor is the case's true mean over the base's.
	factor float64
}

func (s simulation) side(random *rand.Rand, mean float64) Input {
	var input Input
	for config := range s.configs {
		values := make([]float64, s.runs)
		for i := range values {
			values[i] = mean * (1 + 0.02*random.NormFloat64())
		}
		input.Stats = append(input.Stats, statOf("i="+strconv.Itoa(config), "time", values...))
	}
	return input
}

// percentWith returns the percentage of reports in which some diff has one of the verdicts.
func (s simulation) percentWith(t *testing.T, random *rand.Rand, verdicts ...string) float64 {
	t.Helper()
	hasVerdict := func(d *record.Diff) bool { return slices.Contains(verdicts, d.Verdict) }

	count := 0
	for range s.reports {
		older := s.side(random, 100)
		newer := s.side(random, 100*s.factor)
		if slices.ContainsFunc(compared(t, Defaults(), older, newer), hasVerdict) {
			count++
		}
	}
	return 100 * float64(count) / float64(s.reports)
}

func TestFalseChangesAreRareAndRealOnesAreFound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))

	for _, runs := range []int{3, 10} {
		unchanged := simulation{reports: 800, configs: 100, runs: runs, factor: 1}
		percent := unchanged.percentWith(t, random, record.Better, record.Worse)
		t.Logf("with %d runs, %.1f%% of the reports have a false change", runs, percent)
		if percent > 6 {
			t.Error("want at most 6%")
		}
	}

	slower := simulation{reports: 1000, configs: 1, runs: 3, factor: 1.1}
	percent := slower.percentWith(t, random, record.Worse)
	t.Logf("with 3 runs, %.1f%% of the changes of 10%% are found", percent)
	if percent < 90 {
		t.Error("want at least 90%")
	}
}
