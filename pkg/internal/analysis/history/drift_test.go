package history

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bx/pkg/record"
)

func drifts(h *record.History) bool {
	return slices.ContainsFunc(h.Flags, func(flag record.Flag) bool { return flag.Type == record.FlagDrift })
}

func TestACreepIsToldWithItsSize(t *testing.T) {
	values := slices.Repeat([]float64{100}, 10)
	for value := 101.0; value < 150; value++ {
		values = append(values, value)
	}
	values = append(values, slices.Repeat([]float64{150}, 10)...)

	result := follow(t, Defaults(), runsOf("a", values...))
	points := result.Histories[0].Points

	// The first and the last level each take in a little of the slope.
	want := fmt.Sprintf("there is a drift in time of name=a: it went from 100 ms to 150 ms (+49.6%%) step by step, "+
		"between %s and %s", points[0].At, points[len(points)-1].At)
	if !slices.Equal(result.Notes, []string{want}) {
		t.Errorf("the notes are %q, want %q", result.Notes, want)
	}
}

func TestFirmStepsAreNoDrift(t *testing.T) {
	var values []float64
	for _, level := range []float64{100, 110, 120, 130, 140} {
		values = append(values, slices.Repeat([]float64{level}, 15)...)
	}
	if h := historyOf(t, Defaults(), values...); len(h.Changes) != 4 || drifts(h) {
		t.Errorf("the changes are %+v, and the flags %+v", h.Changes, h.Flags)
	}
}

func TestSimulatedDrifts(t *testing.T) {
	for _, factor := range []float64{0.5, 1.1, 1.2, 1.5, 2, 10} {
		what := fmt.Sprintf("a drift or a firm change in 60 points that creep to %g times the first", factor)
		rate := percentOf(t, what, 500, func(random *rand.Rand) bool {
			values := noisy(random, 60, 0)
			for i := range values {
				values[i] *= math.Pow(factor, float64(i)/59)
			}
			h := historyOf(t, Defaults(), values...)
			return drifts(h) || slices.ContainsFunc(h.Changes, isFirmChange)
		})
		if rate < 95 {
			t.Errorf("%s: %.1f%%", what, rate)
		}
	}

	for _, correlation := range []float64{0, 0.5} {
		what := fmt.Sprintf("a drift in 100 unchanged points with a correlation of %g", correlation)
		rate := percentOf(t, what, 1000, func(random *rand.Rand) bool {
			return drifts(historyOf(t, Defaults(), noisy(random, 100, correlation)...))
		})
		if rate > 1 {
			t.Errorf("%s: %.1f%%", what, rate)
		}
	}
}
