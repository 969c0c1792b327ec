package stats

import "math"

// A Difference is the mean of one sample less that of another, with Welch's
// standard error and degrees of freedom. StdErr is 0 if both samples are
// constant, and NaN if either has fewer than two values.
type Difference struct{ Estimate, StdErr, DF float64 }

// Welch returns mean(b) - mean(a), without assuming equal variances.
func Welch(a, b []float64) Difference {
	countA := float64(len(a))
	countB := float64(len(b))
	stdErrA := Std(a, 1) / math.Sqrt(countA)
	stdErrB := Std(b, 1) / math.Sqrt(countB)
	stdErr := math.Hypot(stdErrA, stdErrB)

	// The Welch-Satterthwaite equation is written in each side's share of the
	// variance, so that no fourth power overflows.
	shareA := square(stdErrA / stdErr)
	shareB := square(stdErrB / stdErr)
	df := 1 / (square(shareA)/(countA-1) + square(shareB)/(countB-1))

	return Difference{Estimate: Mean(b) - Mean(a), StdErr: stdErr, DF: df}
}

// P returns the two-sided p-value for there being no difference.
func (d Difference) P() float64 {
	t := math.Abs(d.Estimate) / d.StdErr
	return min(1, 2*tTail(t, d.DF))
}

// PAbove returns the one-sided p-value for the difference being above a bound.
func (d Difference) PAbove(bound float64) float64 {
	return tTail((d.Estimate-bound)/d.StdErr, d.DF)
}

// PBelow returns the one-sided p-value for the difference being below a bound.
func (d Difference) PBelow(bound float64) float64 {
	return tTail((bound-d.Estimate)/d.StdErr, d.DF)
}

// Interval returns the confidence interval at a level such as 0.95.
func (d Difference) Interval(level float64) (low, high float64) {
	if math.IsNaN(d.DF) || d.DF <= 0 {
		return math.NaN(), math.NaN()
	}

	halfWidth := tQuantile((1+level)/2, d.DF) * d.StdErr
	return d.Estimate - halfWidth, d.Estimate + halfWidth
}
