package stats_test

import (
	"errors"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/stats"
)

func mustFitUSL(t *testing.T, load, throughput []float64) *stats.Regression {
	t.Helper()
	r, err := stats.USLFit(load, throughput)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestUSLAgreesWithSciPy(t *testing.T) {
	// The values are from scipy.optimize.curve_fit and its covariance. Both are searches.
	const tolerance = 1e-6
	r := mustFitUSL(t, []float64{1, 2, 4, 8, 16, 32, 64}, []float64{98, 195, 352, 590, 810, 880, 735})
	nearAll(t, "coefficients", r.Coefficients, []float64{103.43244794, 0.0500474566575, 0.00120869636506}, tolerance)
	nearAll(t, "standard errors", r.StdErr, []float64{1.34867492164, 0.00213038710915, 2.42528087264e-05}, tolerance)
	fixture.Near(t, "R2", r.R2, 0.999836902284, tolerance)
	fixture.Near(t, "residual deviation", r.ResidualStd, 4.84919046497, tolerance)

	y, halfWidth := r.At(20)
	fixture.Near(t, "value", y, 858.287094722, tolerance)
	fixture.Near(t, "band", halfWidth, 10.530307942, tolerance)
}

func TestUSLRecoversItsOwnLaw(t *testing.T) {
	for _, want := range [][]float64{{100, 0.03, 0.0004}, {2e6, 0.2, 0}, {0.5, 0, 0.01}, {7, 0, 0}} {
		gamma, alpha, beta := want[0], want[1], want[2]

		var load, throughput []float64
		for n := 1.0; n <= 128; n *= 2 {
			load = append(load, n)
			throughput = append(throughput, gamma*n/(1+alpha*(n-1)+beta*n*(n-1)))
		}

		r := mustFitUSL(t, load, throughput)
		nearAll(t, "coefficients", r.Coefficients, want, 1e-8)
		if _, peaks := stats.USLPeak(r.Coefficients[1], r.Coefficients[2]); peaks != (beta > 0) {
			t.Errorf("%v: has a peak is %v", want, peaks)
		}
	}
}

func TestUSLTakesSuperlinearScalingForALine(t *testing.T) {
	// The best line through the origin has the slope (1 + 8 + 27 + 64) / (1 + 4 + 9 + 16).
	r := mustFitUSL(t, []float64{1, 2, 3, 4}, []float64{1, 4, 9, 16})
	nearAll(t, "coefficients", r.Coefficients, []float64{100.0 / 30, 0, 0}, 1e-12)
}

func TestUSLPeakByHand(t *testing.T) {
	load, _ := stats.USLPeak(0.19, 0.0009)
	fixture.Near(t, "the root of 0.81 / 0.0009", load, 30, 1e-15)
}

func TestUSLRefusesImpossiblePoints(t *testing.T) {
	if _, err := stats.USLFit([]float64{1, 2, 2}, []float64{1, 2, 3}); !errors.Is(err, stats.ErrTooFewPoints) {
		t.Errorf("two different loads: got %v", err)
	}
	if _, err := stats.USLFit([]float64{0, 1, 2}, []float64{1, 2, 3}); err == nil {
		t.Error("a load of 0 was fitted")
	}
	if _, err := stats.USLFit([]float64{1, 2, 3}, []float64{0, 0, 0}); err == nil {
		t.Error("no throughput at all was fitted")
	}
}
