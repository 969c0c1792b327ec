package fit

import (
	"math"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// The points lie on y = 1 + 2n².
func TestDegreeFallsToWhatThePointsAllow(t *testing.T) {
	f := onlyFit(t, Defaults(), along("y", 3, 9, 19))

	wantCoefficients(t, f, 1, 0, 2)
	fixture.Near(t, "the curve's middle", f.Curve.Y[len(f.Curve.Y)/2], 9, 1e-12)
	wantEqual(t, "band", f.Curve.Low, nil)
	wantEqual(t, "flags", messages(f), []string{
		"the degree is 2, not 3, as there are only 3 values of n",
		"with 3 coefficients for 3 values of n the curve merely interpolates, " +
			"and its R² means little; measure more values",
	})
}

// The best line through 1, 3, 2 is y = 1 + n/2. It leaves 1.5 of a sum of squares of 2.
func TestLineThatMissesItsPointsIsFlagged(t *testing.T) {
	f := onlyFit(t, polynomial(1, ""), along("y", 1, 3, 2))

	wantCoefficients(t, f, 1, 0.5)
	wantEqual(t, "flags", messages(f), []string{"the curve explains only 25% of the variation"})
	wantEqual(t, "samples of the band", len(f.Curve.Low), len(f.Curve.X))
}

// The best line through 40, 80, 100 has a slope of 30 and passes 73.3 at n = 2.
func TestShareMayNotLeaveItsRange(t *testing.T) {
	flagsOf := func(percentages ...float64) []string {
		stats := along("y", percentages...)
		for _, s := range stats {
			s.Unit = "%"
		}
		return messages(onlyFit(t, polynomial(1, ""), stats))
	}

	const advice = ", which a share cannot; try a lower --degree"
	wantEqual(t, "above", flagsOf(40, 80, 100), []string{"the curve reaches 103.3%" + advice})
	wantEqual(t, "below", flagsOf(60, 20, 0), []string{"the curve falls to -3.33%" + advice})
	wantEqual(t, "no share", flagsOf(50, 90, 110), []string{})
}

// With gamma 100, alpha 0.1 and beta 0.009, the law peaks at a load of √(0.9/0.009) = 10.
func TestUSLCurveIsDrawnToAPeakNotFarBeyond(t *testing.T) {
	law := func(n float64) float64 { return 100 * n / (1 + 0.1*(n-1) + 0.009*n*(n-1)) }
	tests := []struct {
		name         string
		loads        []float64
		curveEnd     float64
		extrapolated bool
	}{
		{name: "measured", loads: []float64{1, 4, 8, 16}, curveEnd: 16},
		{name: "not far beyond", loads: []float64{1, 2, 4, 8}, curveEnd: 11, extrapolated: true},
		{name: "far beyond", loads: []float64{1, 1.5, 2, 3}, curveEnd: 3, extrapolated: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			f := onlyFit(t, Options{Model: record.ModelUSL}, []*record.Stat{
				{Metric: "load", Values: test.loads},
				{Metric: "latency", Values: lists.Map(test.loads, math.Sqrt)},
				{Metric: "throughput", Values: lists.Map(test.loads, law)},
			})

			wantCoefficients(t, f, 100, 0.1, 0.009)
			fixture.Near(t, "the peak's load", f.Peak.Load, 10, 1e-6)
			fixture.Near(t, "the curve's end", f.Curve.X[len(f.Curve.X)-1], test.curveEnd, 1e-6)
			wantEqual(t, "flagged", len(f.Flags) > 0, test.extrapolated)
		})
	}
}
