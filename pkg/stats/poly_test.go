package stats_test

import (
	"errors"
	"math"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/stats"
)

func mustFitPoly(t testing.TB, x, y []float64, degree int) *stats.Regression {
	t.Helper()
	r, err := stats.PolyFit(x, y, degree)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestLineByHand(t *testing.T) {
	// Sxx is 5, Sxy is 11 and Syy is 26, which leaves a residual variance of 1.8 / 2.
	r := mustFitPoly(t, []float64{0, 1, 2, 3}, []float64{1, 3, 4, 8}, 1)
	nearAll(t, "coefficients", r.Coefficients, []float64{0.7, 2.2}, 1e-15)
	fixture.Near(t, "standard error of the slope", r.StdErr[1], math.Sqrt(0.9/5), 1e-15)
	fixture.Near(t, "R2", r.R2, 1-1.8/26, 1e-15)
	fixture.Near(t, "residual deviation", r.ResidualStd, math.Sqrt(0.9), 1e-15)

	const t975WithTwoDF = 4.302652729749
	y, halfWidth := r.At(1.5)
	fixture.Near(t, "value", y, 4, 1e-15)
	fixture.Near(t, "band", halfWidth, t975WithTwoDF*math.Sqrt(0.9/4), 1e-11)
}

func TestQuadraticAgreesWithNumPy(t *testing.T) {
	// The values are from numpy.polyfit and its covariance.
	r := mustFitPoly(t, []float64{1, 2, 3, 5, 8, 13}, []float64{2.1, 3.9, 8.2, 20.5, 55.1, 150.3}, 2)
	nearAll(t, "coefficients", r.Coefficients, []float64{2.3455642575, -1.09264254127, 0.959526381528}, scipyTolerance)
	nearAll(t, "standard errors", r.StdErr, []float64{0.404197454872, 0.156499778663, 0.0108585220932}, scipyTolerance)
	fixture.Near(t, "R2", r.R2, 0.999974970484, scipyTolerance)
	fixture.Near(t, "residual deviation", r.ResidualStd, 0.371312072597, scipyTolerance)

	y, halfWidth := r.At(10)
	fixture.Near(t, "value", y, 87.3717769976, scipyTolerance)
	fixture.Near(t, "band", halfWidth, 0.818216125582, scipyTolerance)
}

func TestPolyFitIsExactFarFromTheOrigin(t *testing.T) {
	// y is (x - 1e6)^3, whose expansion a fit in float64 would lose entirely.
	var x, y []float64
	for i := range 20 {
		x = append(x, 1e6+float64(i))
		y = append(y, float64(i*i*i))
	}

	r := mustFitPoly(t, x, y, 3)
	nearAll(t, "coefficients", r.Coefficients, []float64{-1e18, 3e12, -3e6, 1}, 0)
	fixture.Near(t, "residual deviation", r.ResidualStd, 0, 0)
	fixture.Near(t, "R2", r.R2, 1, 0)
}

func TestPolyFitLeavesUndefinedWhatThePointsCannotShow(t *testing.T) {
	throughBoth := mustFitPoly(t, []float64{1, 2}, []float64{3, 5}, 1)
	_, halfWidth := throughBoth.At(1)
	checkUndefined(t, "a line through two points", throughBoth.ResidualStd, throughBoth.StdErr[1], halfWidth)

	level := mustFitPoly(t, []float64{1, 2, 3}, []float64{4, 4, 4}, 1)
	checkUndefined(t, "R2 of a constant", level.R2)
}

func TestQuadraticNeedsThreeDifferentX(t *testing.T) {
	_, err := stats.PolyFit([]float64{1, 1, 2}, []float64{1, 2, 3}, 2)
	if !errors.Is(err, stats.ErrTooFewPoints) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPolyFitMillion(b *testing.B) {
	x := make([]float64, 1e6)
	y := make([]float64, len(x))
	for i := range x {
		x[i] = float64(i) / 7
		y[i] = math.Sin(float64(i))
	}

	for b.Loop() {
		mustFitPoly(b, x, y, 3)
	}
}
