package stats

import (
	"cmp"
	"math"
	"slices"
)

// A Difference is the mean of one sample less that of another, with Welch's
// standard error and degrees of freedom. StdErr is 0 if both samples are
// constant, and NaN if either has fewer than two values.
type Difference struct{ Estimate, StdErr, DF float64 }

// Welch returns mean(b) - mean(a), without assuming equal variances.
func Welch(a, b []float64) Difference {
	na, nb := float64(len(a)), float64(len(b))
	ea, eb := Std(a, 1)/math.Sqrt(na), Std(b, 1)/math.Sqrt(nb)
	stdErr := math.Hypot(ea, eb)
	shareA, shareB := square(ea/stdErr), square(eb/stdErr)
	return Difference{Mean(b) - Mean(a), stdErr, 1 / (shareA*shareA/(na-1) + shareB*shareB/(nb-1))}
}

func square(x float64) float64 { return x * x }

// P returns the two-sided p-value for there being no difference.
func (d Difference) P() float64 { return min(1, 2*tTail(math.Abs(d.Estimate)/d.StdErr, d.DF)) }

// PAbove returns the one-sided p-value for the difference being above a bound.
func (d Difference) PAbove(bound float64) float64 { return tTail((d.Estimate-bound)/d.StdErr, d.DF) }

// PBelow returns the one-sided p-value for the difference being below a bound.
func (d Difference) PBelow(bound float64) float64 { return tTail((bound-d.Estimate)/d.StdErr, d.DF) }

// Interval returns the confidence interval at a level such as 0.95.
func (d Difference) Interval(level float64) (low, high float64) {
	if !(d.DF > 0) {
		return math.NaN(), math.NaN()
	}
	half := tQuantile((1+level)/2, d.DF) * d.StdErr
	return d.Estimate - half, d.Estimate + half
}

func ascending(p []float64) []int {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	return order
}

// Holm adjusts p-values so that the chance of any false alarm among them stays at the level used.
func Holm(p []float64) []float64 {
	adjusted, highest := make([]float64, len(p)), 0.0
	for rank, i := range ascending(p) {
		highest = max(highest, min(1, float64(len(p)-rank)*p[i]))
		adjusted[i] = highest
	}
	return adjusted
}

// BenjaminiHochberg adjusts p-values so that the expected share of false alarms among the alarms stays at the level used.
func BenjaminiHochberg(p []float64) []float64 {
	adjusted, lowest := make([]float64, len(p)), 1.0
	for rank, i := range slices.Backward(ascending(p)) {
		lowest = min(lowest, float64(len(p))*p[i]/float64(rank+1))
		adjusted[i] = lowest
	}
	return adjusted
}
