package stats

import (
	"math"
	"slices"
)

// Median returns the middle value, or the mean of the middle two.
func Median(values []float64) float64 { return Quantile(values, 0.5) }

// Quantile interpolates linearly at position q*(n-1) of the sorted values, as
// numpy does by default. q is from 0 to 1.
func Quantile(values []float64, q float64) float64 {
	isShare := q >= 0 && q <= 1
	if len(values) == 0 || !isShare {
		return math.NaN()
	}

	whole, fraction := math.Modf(q * float64(len(values)-1))
	k := int(whole)

	arranged := slices.Clone(values)
	quickselect(arranged, k)
	if fraction == 0 {
		return arranged[k]
	}

	next := slices.Min(arranged[k+1:])
	return interpolate(arranged[k], next, fraction)
}

// interpolate returns the point at a fraction of the way from low to high.
func interpolate(low, high, fraction float64) float64 {
	gap := high - low
	if math.IsInf(gap, 0) {
		// This form rounds more often, but cannot overflow.
		return low*(1-fraction) + high*fraction
	}
	return low + gap*fraction
}

const (
	// shortRange is the length of a range that is sorted faster than it is partitioned.
	shortRange = 16
	// maxPartitions bounds the work on an input that keeps giving poor pivots.
	maxPartitions = 64
)

// quickselect puts the k-th smallest value at index k, with nothing smaller after it.
//
// Sorting would do the same, but makes bx-cv a third slower on groups of a thousand values.
func quickselect(values []float64, k int) {
	low := 0
	high := len(values) - 1

	for round := 0; round < maxPartitions && high-low > shortRange; round++ {
		pivot := middleOf(values[low], values[(low+high)/2], values[high])
		pivotStart := low + partition(values[low:high+1], pivot)
		switch {
		case k < pivotStart:
			high = pivotStart - 1
		case pivotStart > low:
			low = pivotStart
		default:
			// The pivot is the least value, so the range shrinks only if all that equal it are set apart.
			low += partition(values[low:high+1], math.Nextafter(pivot, math.Inf(1)))
			if k < low {
				return
			}
		}
	}
	slices.Sort(values[low : high+1])
}

// middleOf returns the median of three values.
func middleOf(a, b, c float64) float64 { return max(min(a, b), min(max(a, b), c)) }

// partition moves the values below a limit to the front, and returns how many they are.
func partition(values []float64, limit float64) (below int) {
	for i, x := range values {
		// Swapping every value is quicker than a branch, which the processor would foresee wrongly half the time.
		values[i] = values[below]
		values[below] = x

		step := 0
		if x < limit {
			step = 1
		}
		below += step
	}
	return below
}
