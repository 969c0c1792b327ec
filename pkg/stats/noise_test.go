package stats_test

import (
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/stats"
)

func TestOutlierAgreesWithSciPy(t *testing.T) {
	// The p-value is 8 times that of scipy.stats.ttest_ind for the last value against the rest.
	index, p := stats.Outlier([]float64{199.31, 199.53, 200.19, 200.82, 201.92, 201.95, 202.18, 245.57})
	checkCount(t, "index", index, 7)
	fixture.Near(t, "p", p, 3.00263868207e-07, scipyTolerance)

	_, p = stats.Outlier([]float64{1, 1, 2, 2})
	fixture.Near(t, "p without an outlier", p, 1, 0)
}

func TestDriftAgreesWithSciPy(t *testing.T) {
	// The values are from scipy.stats.linregress.
	slope, p, residual := stats.Drift([]float64{10.0, 10.3, 10.1, 10.6, 10.5, 10.9, 11.0})
	fixture.Near(t, "slope", slope, 0.164285714286, scipyTolerance)
	fixture.Near(t, "p", p, 0.0021701386541, scipyTolerance)
	fixture.Near(t, "residual", residual, 0.150237906573, scipyTolerance)
}

func TestWarmupAgreesWithSciPy(t *testing.T) {
	// The value is from scipy.stats.ttest_ind for the first value against the rest.
	p := stats.Warmup([]float64{12, 10.2, 9.8, 10.5, 10.1, 9.9})
	fixture.Near(t, "p", p, 0.00318184878925, scipyTolerance)
}

func TestCausesOfNoiseNeedThreeValuesThatVary(t *testing.T) {
	for _, values := range [][]float64{nil, {1, 2}, {5, 5, 5, 5}} {
		_, outlierP := stats.Outlier(values)
		_, driftP, _ := stats.Drift(values)
		checkUndefined(t, "a test of noise", outlierP, driftP, stats.Warmup(values))
	}
}
