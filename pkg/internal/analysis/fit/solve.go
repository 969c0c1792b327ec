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
	// poorR2 is the share of the variation that a curve should explain.
	poorR2      = 0.8
	curvePoints = 101
	// maxReach is how many times the highest load a curve is extended, to show its peak.
	maxReach = 3
)

func raise(f *record.Fit, kind, format string, args ...any) {
	f.Flags = append(f.Flags, record.Flag{Type: kind, Message: fmt.Sprintf(format, args...)})
}

// solve fits the points of f, which are in order of x.
func solve(f *record.Fit, options *Options) (err error) {
	x, y := coordinates(f.Points)
	distinct := len(slices.Compact(slices.Clone(x)))
	var r *stats.Regression
	needed := 3
	if f.Model == record.ModelUSL {
		r, err = stats.USLFit(x, y)
	} else {
		needed, f.Degree = 2, max(1, min(options.Degree, distinct-1))
		r, err = stats.PolyFit(x, y, f.Degree)
	}
	if errors.Is(err, stats.ErrTooFewPoints) {
		return fmt.Errorf("it has %s of %s, and needs at least %d", phrase.Count(distinct, "value"), f.X, needed)
	} else if err != nil {
		return err
	}
	f.Coefficients, f.StdErr, f.R2, f.ResidualStd = r.Coefficients, r.StdErr, record.Finite(r.R2), record.Finite(r.ResidualStd)
	f.Curve = sampleCurve(r, x[0], x[len(x)-1])
	if f.Model == record.ModelUSL {
		if setPeak(f, r, x[0], x[len(x)-1]); f.Peak != nil && f.Peak.Load > x[len(x)-1] && f.Peak.Load <= maxReach*x[len(x)-1] {
			f.Curve = sampleCurve(r, x[0], 1.1*f.Peak.Load)
		}
	} else if f.Degree < options.Degree {
		raise(f, record.FlagNote, "the degree is %d, not %d, as there are only %d values of %s", f.Degree, options.Degree, distinct, f.X)
	}
	if distinct == len(f.Coefficients) {
		raise(f, record.FlagInterpolates, "with %d coefficients for %d values of %s the curve merely interpolates, and its R² means little; measure more values", distinct, distinct, f.X)
	} else if r.R2 < poorR2 {
		raise(f, record.FlagPoorFit, "the curve explains only %.0f%% of the variation", 100*max(0, r.R2))
	}
	flagRange(f, y)
	if n := len(f.Excluded); n > 0 {
		raise(f, record.FlagExcluded, "%s %s not fitted: %s", phrase.Count(n, "point"), phrase.Verb(n, "is", "are"), describeExcluded(f))
	}
	return nil
}

func describeExcluded(f *record.Fit) string {
	var parts []string
	for _, p := range f.Excluded {
		switch {
		case p.X == nil:
			parts = append(parts, "one without a number for "+f.X+" or "+f.Y)
		case p.Verdict == record.StepCompleted:
			parts = append(parts, fmt.Sprintf("%s %g (unexplained)", f.X, *p.X))
		case p.Verdict != "":
			parts = append(parts, fmt.Sprintf("%s %g (%s: %s)", f.X, *p.X, p.Verdict, p.Reason))
		default:
			parts = append(parts, fmt.Sprintf("%s %g (failed)", f.X, *p.X))
		}
	}
	return phrase.List(slices.Compact(parts), 4)
}

func sampleCurve(r *stats.Regression, low, high float64) *record.Curve {
	c := &record.Curve{}
	for i := range curvePoints {
		share := float64(i) / (curvePoints - 1)
		x := low*(1-share) + high*share
		y, half := r.At(x)
		if c.X, c.Y = append(c.X, x), append(c.Y, y); !math.IsNaN(half) {
			c.Low, c.High = append(c.Low, y-half), append(c.High, y+half)
		}
	}
	if len(c.Low) < len(c.X) {
		c.Low, c.High = nil, nil
	}
	return c
}

func setPeak(f *record.Fit, r *stats.Regression, low, high float64) {
	load, ok := stats.USLPeak(r.Coefficients[1], r.Coefficients[2])
	if !ok {
		return
	}
	load = max(load, min(low, 1))
	throughput, _ := r.At(load)
	if record.Finite(throughput) == nil || record.Finite(load) == nil {
		return
	}
	if f.Peak = (&record.Peak{Load: load, Throughput: throughput}); load < low || load > high {
		raise(f, record.FlagExtrapolated, "the peak lies outside the measured loads, %g to %g, so it is an extrapolation", low, high)
	}
}

// flagRange checks a percentage whose own values show it to be a share.
func flagRange(f *record.Fit, y []float64) {
	if f.YUnit != "%" || slices.Min(y) < 0 || slices.Max(y) > 100 {
		return
	}
	if top := slices.Max(f.Curve.Y); top > 100+1e-6 {
		raise(f, record.FlagOutOfRange, "the curve reaches %s%%, which a share cannot; try a lower --degree", phrase.Digits(top, 4))
	} else if bottom := slices.Min(f.Curve.Y); bottom < -1e-6 {
		raise(f, record.FlagOutOfRange, "the curve falls to %s%%, which a share cannot; try a lower --degree", phrase.Number(bottom))
	}
}
