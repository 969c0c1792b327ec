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
		leftEnd, rightStart := partition(values, low, high)
		switch {
		case k <= leftEnd:
			high = leftEnd
		case k >= rightStart:
			low = rightStart
		default:
			// All that lies between the two parts equals the pivot, and is in its place.
			return
		}
	}
	slices.Sort(values[low : high+1])
}

// partition is Hoare's partition of values[low] to values[high] around the middle one.
// Afterwards none up to leftEnd is above that pivot, and none from rightStart is below it.
func partition(values []float64, low, high int) (leftEnd, rightStart int) {
	pivot := values[(low+high)/2]
	for low <= high {
		for values[low] < pivot {
			low++
		}
		for values[high] > pivot {
			high--
		}

		if low <= high {
			values[low], values[high] = values[high], values[low]
			low++
			high--
		}
	}
	return high, low
}
