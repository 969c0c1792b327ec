package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
	"bx/pkg/stats"
)

const (
	// minPolyValues and minUSLValues are how many different values of x each model needs.
	minPolyValues = 2
	minUSLValues  = 3
	// poorR2 is the share of the variation that a curve should explain.
	poorR2 = 0.8
	// curveSamples is at how many values of x a curve is written out.
	curveSamples = 101
	// maxPeakReach is how many times the highest measured load a peak may be, and still be drawn.
	maxPeakReach = 3
	// pastPeak is how many times its peak's load a curve is then drawn to, so that it is seen to turn.
	pastPeak = 1.1
	// percentSlack keeps rounding from putting a curve that touches 0% or 100% beyond it.
	percentSlack = 1e-6
)

// solve fits a curve through the points of f, which are in order of x, and flags what is doubtful about it.
func solve(f *record.Fit, options *Options) error {
	x, y := coordinates(f.Points)
	distinct := len(slices.Compact(slices.Clone(x)))

	var regression *stats.Regression
	var err error
	needed := minPolyValues
	if f.Model == record.ModelUSL {
		needed = minUSLValues
		regression, err = stats.USLFit(x, y)
	} else {
		f.Degree = max(1, min(options.Degree, distinct-1))
		regression, err = stats.PolyFit(x, y, f.Degree)
	}
	if errors.Is(err, stats.ErrTooFewPoints) {
		return fmt.Errorf("it has %s of %s, and needs at least %d", phrase.Count(distinct, "value"), f.X, needed)
	}
	if err != nil {
		return err
	}

	f.Coefficients = regression.Coefficients
	f.StdErr = regression.StdErr
	f.R2 = record.Finite(regression.R2)
	f.ResidualStd = record.Finite(regression.ResidualStd)

	low, high := x[0], x[len(x)-1]
	if f.Model == record.ModelUSL {
		setPeak(f, regression, low, high)
	} else if f.Degree < options.Degree {
		raise(f, record.FlagNote, "the degree is %d, not %d, as there are only %d values of %s",
			f.Degree, options.Degree, distinct, f.X)
	}
	f.Curve = sampleCurve(regression, low, curveEnd(f.Peak, high))

	flagWeakFit(f, regression.R2, distinct)
	flagImpossibleShare(f, y)
	flagExcluded(f)
	return nil
}

// raise adds a flag to a fit.
func raise(f *record.Fit, flagType, format string, args ...any) {
	f.Flags = append(f.Flags, record.Flag{Type: flagType, Message: fmt.Sprintf(format, args...)})
}

// setPeak finds where a USL curve is highest, if it turns down at all. low and high bound the measured loads.
func setPeak(f *record.Fit, regression *stats.Regression, low, high float64) {
	alpha, beta := regression.Coefficients[1], regression.Coefficients[2]
	load, turnsDown := stats.USLPeak(alpha, beta)
	if !turnsDown {
		return
	}

	// A curve that falls from the start peaks at a load of 1, unless a lower one was measured.
	load = max(load, min(low, 1))
	throughput, _ := regression.At(load)
	if record.Finite(load) == nil || record.Finite(throughput) == nil {
		return
	}

	f.Peak = &record.Peak{Load: load, Throughput: throughput}
	if load < low || load > high {
		raise(f, record.FlagExtrapolated,
			"the peak lies outside the measured loads, %g to %g, so it is an extrapolation", low, high)
	}
}

// curveEnd returns the x up to which a curve is drawn: the highest measured, or past a peak not far beyond.
func curveEnd(peak *record.Peak, high float64) float64 {
	if peak != nil && peak.Load > high && peak.Load <= maxPeakReach*high {
		return pastPeak * peak.Load
	}
	return high
}

// sampleCurve evaluates a curve at even steps, with its confidence band if it has one throughout.
func sampleCurve(regression *stats.Regression, low, high float64) *record.Curve {
	curve := &record.Curve{}
	hasBand := true
	for i := range curveSamples {
		share := float64(i) / (curveSamples - 1)
		x := low*(1-share) + high*share
		y, halfWidth := regression.At(x)

		curve.X = append(curve.X, x)
		curve.Y = append(curve.Y, y)
		curve.Low = append(curve.Low, y-halfWidth)
		curve.High = append(curve.High, y+halfWidth)
		hasBand = hasBand && !math.IsNaN(halfWidth)
	}

	if !hasBand {
		curve.Low, curve.High = nil, nil
	}
	return curve
}

// flagWeakFit flags a curve that misses its points, or that has too few to miss.
func flagWeakFit(f *record.Fit, r2 float64, distinct int) {
	if distinct == len(f.Coefficients) {
		raise(f, record.FlagInterpolates, "with %d coefficients for %d values of %s the curve merely interpolates, "+
			"and its R² means little; measure more values", distinct, distinct, f.X)
	} else if r2 < poorR2 {
		raise(f, record.FlagPoorFit, "the curve explains only %.0f%% of the variation", 100*max(0, r2))
	}
}

// flagImpossibleShare flags a curve that leaves the range of 0% to 100%, if all
// its points lie in that range. Other percentages, such as changes, have no bounds.
func flagImpossibleShare(f *record.Fit, y []float64) {
	if f.YUnit != "%" || slices.Min(y) < 0 || slices.Max(y) > 100 {
		return
	}

	const advice = "which a share cannot; try a lower --degree"
	bottom, top := slices.Min(f.Curve.Y), slices.Max(f.Curve.Y)
	if top > 100+percentSlack {
		// A fourth digit keeps 100.4 from being shown as 100.
		raise(f, record.FlagOutOfRange, "the curve reaches %s%%, %s", phrase.Digits(top, 4), advice)
	} else if bottom < -percentSlack {
		raise(f, record.FlagOutOfRange, "the curve falls to %s%%, %s", phrase.Number(bottom), advice)
	}
}
