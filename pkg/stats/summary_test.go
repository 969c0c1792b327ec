package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/stats"
)

// scipyTolerance suits the values in these tests that SciPy 1.18 gave, to twelve digits.
const scipyTolerance = 1e-9

func nearAll(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
	for i := range want {
		fixture.Near(t, fmt.Sprintf("%s[%d]", what, i), got[i], want[i], tolerance)
	}
}

func checkCount(t *testing.T, what string, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %d, want %d", what, got, want)
	}
}

func checkUndefined(t *testing.T, what string, results ...float64) {
	t.Helper()
	for _, x := range results {
		if !math.IsNaN(x) {
			t.Errorf("%s gives %v, want NaN", what, x)
		}
	}
}

func TestSummariesByHand(t *testing.T) {
	// The squared deviations from 5 add up to 32.
	values := []float64{9, 4, 2, 4, 5, 7, 5, 4}
	fixture.Near(t, "mean", stats.Mean(values), 5, 0)
	fixture.Near(t, "population deviation", stats.Std(values, 0), 2, 0)
	fixture.Near(t, "sample deviation", stats.Std(values, 1), math.Sqrt(32.0/7), 1e-15)
	fixture.Near(t, "median", stats.Median(values), 4.5, 0)
	fixture.Near(t, "90th percentile", stats.Quantile(values, 0.9), 7.6, 1e-15)
	fixture.Near(t, "least", stats.Quantile(values, 0), 2, 0)
	fixture.Near(t, "greatest", stats.Quantile(values, 1), 9, 0)

	if !slices.Equal(values, []float64{9, 4, 2, 4, 5, 7, 5, 4}) {
		t.Errorf("the values were changed to %v", values)
	}
}

func TestSummariesOfExtremeValues(t *testing.T) {
	huge := []float64{1e308, 1.2e308, 1.4e308}
	fixture.Near(t, "mean of huge values", stats.Mean(huge), 1.2e308, 1e-15)
	fixture.Near(t, "deviation of huge values", stats.Std(huge, 1), 2e307, 1e-14)
	fixture.Near(t, "deviation of tiny values", stats.Std([]float64{1e-300, 2e-300, 3e-300}, 1), 1e-300, 1e-14)
	fixture.Near(t, "deviation at an offset", stats.Std([]float64{1e15 + 1, 1e15 + 2, 1e15 + 3}, 1), 1, 0)
	fixture.Near(t, "median across the whole range", stats.Median([]float64{-1e308, 1.4e308}), 2e307, 1e-14)
}

func TestUndefinedSummariesAreNaN(t *testing.T) {
	one := []float64{1}
	checkUndefined(t, "no values", stats.Mean(nil), stats.Std(nil, 0), stats.Median(nil))
	checkUndefined(t, "the deviation of one value", stats.Std(one, 1))
	checkUndefined(t, "a q out of range", stats.Quantile(one, -0.1), stats.Quantile(one, 1.1))
	checkUndefined(t, "a q of NaN", stats.Quantile(one, math.NaN()))
}

func TestQuantileAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		values := make([]float64, 2+random.IntN(200))
		for i := range values {
			values[i] = float64(1 + random.IntN(40))
		}
		sorted := slices.Sorted(slices.Values(values))

		// The quantile lies halfway between two neighbours.
		k := random.IntN(len(values) - 1)
		q := (float64(k) + 0.5) / float64(len(values)-1)
		fixture.Near(t, "quantile", stats.Quantile(values, q), (sorted[k]+sorted[k+1])/2, 1e-12)
	}
}

func TestLogsNeedPositiveValues(t *testing.T) {
	logs, _ := stats.Logs([]float64{1, math.E, 0.5})
	nearAll(t, "logarithms", logs, []float64{0, 1, -math.Ln2}, 1e-15)

	if logs, ok := stats.Logs([]float64{1, 0}); ok {
		t.Errorf("got %v for a zero", logs)
	}
}
