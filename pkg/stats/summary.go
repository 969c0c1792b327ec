// Package stats holds bx's statistics, on plain floats.
//
// Functions never change their arguments, expect finite values, and return NaN
// for what is undefined. Coefficients of variation are fractions here, not
// percentages. docs/methods.md explains each method and where it fails.
package stats

import (
	"math"
	"slices"
)

// Mean returns the arithmetic mean.
func Mean(values []float64) float64 {
	scale := scaleOf(values)
	return scaledMean(values, 1/scale) * scale
}

// Std returns the standard deviation with divisor len(values) - ddof: 1 gives
// the sample's, 0 the population's. It takes two passes, because one-pass
// formulas lose digits on values with a large offset.
func Std(values []float64, ddof int) float64 {
	n := float64(len(values))
	if len(values) <= ddof || n == 0 {
		return math.NaN()
	}
	scale := scaleOf(values)
	inverse := 1 / scale
	mean := scaledMean(values, inverse)
	var squares, lost, residue float64
	for few := range slices.Chunk(values, 8) {
		var part, offset float64
		for _, x := range few {
			d := x*inverse - mean
			part, offset = part+d*d, offset+d
		}
		// Kahan's summation carries what each addition rounds away.
		sum := squares + (part - lost)
		squares, lost, residue = sum, (sum-squares)-(part-lost), residue+offset
	}
	return math.Sqrt(max(0, squares-residue*residue/n)/(n-float64(ddof))) * scale
}

// scaleOf returns a power of two near the largest value. Dividing by it is
// exact, and keeps sums and squares from overflowing or vanishing.
func scaleOf(values []float64) float64 {
	largest := 0.0
	for _, x := range values {
		if size := math.Abs(x); size > largest {
			largest = size
		}
	}
	_, exponent := math.Frexp(largest)
	return math.Ldexp(1, min(max(exponent, -1000), 1000))
}

func scaledMean(values []float64, factor float64) float64 {
	n := float64(len(values))
	var sum, residue float64
	for _, x := range values {
		sum += x * factor
	}
	mean := sum / n
	for _, x := range values {
		residue += x*factor - mean
	}
	return mean + residue/n
}

// Median returns the middle value, or the mean of the middle two.
func Median(values []float64) float64 { return Quantile(values, 0.5) }

// Quantile interpolates linearly at position q*(n-1) of the sorted values, as
// numpy does by default. q is from 0 to 1.
func Quantile(values []float64, q float64) float64 {
	if len(values) == 0 || !(q >= 0 && q <= 1) {
		return math.NaN()
	}
	work := slices.Clone(values)
	whole, fraction := math.Modf(q * float64(len(work)-1))
	k := int(whole)
	moveIntoPlace(work, k)
	if fraction == 0 {
		return work[k]
	}
	low, high := work[k], slices.Min(work[k+1:])
	if gap := high - low; !math.IsInf(gap, 0) {
		return low + gap*fraction
	}
	return low*(1-fraction) + high*fraction
}

// moveIntoPlace puts the k-th smallest value at k, with nothing smaller after
// it (Hoare's selection). It sorts instead if the pivots keep being poor.
func moveIntoPlace(values []float64, k int) {
	low, high := 0, len(values)-1
	for rounds := 0; high-low > 16 && rounds < 64; rounds++ {
		pivot, i, j := values[(low+high)/2], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case k <= j:
			high = j
		case k >= i:
			low = i
		default:
			return
		}
	}
	slices.Sort(values[low : high+1])
}
