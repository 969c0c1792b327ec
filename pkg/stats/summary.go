// Package stats holds bx's statistics. It takes plain floats and gives plain floats,
// so that a Go program can compute what the bx commands report.
//
// Start with [Mean], [Std] and [Quantile], which summarise one sample. [MeanInterval],
// [CVInterval] and [RunsForPrecision] tell how far a summary can be trusted. [Outlier],
// [Warmup] and [Drift] look for a cause of noise. [Welch] compares two samples, and
// [PolyFit] and [USLFit] fit curves.
//
// Functions never change their arguments, expect finite values, and return NaN
// for what is undefined. Coefficients of variation (CVs) are fractions here, not
// percentages. docs/methods.md explains each method and where it fails.
package stats

import (
	"math"
	"slices"
)

const (
	// maxScaleExponent keeps both a scale and its inverse well within the range of a float64.
	maxScaleExponent = 1000
	// blockSize is the number of squares that Std adds plainly, between two compensated additions.
	blockSize = 8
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
	if len(values) <= ddof || len(values) == 0 {
		return math.NaN()
	}

	scale := scaleOf(values)
	factor := 1 / scale
	mean := scaledMean(values, factor)

	var squares kahanSum
	var deviations float64
	for block := range slices.Chunk(values, blockSize) {
		var blockSquares, blockDeviations float64
		for _, x := range block {
			deviation := x*factor - mean
			blockSquares += deviation * deviation
			blockDeviations += deviation
		}
		squares.add(blockSquares)
		deviations += blockDeviations
	}

	// The deviations would add up to zero if the mean were exact. This corrects for its error.
	n := float64(len(values))
	corrected := max(0, squares.total-deviations*deviations/n)
	return math.Sqrt(corrected/(n-float64(ddof))) * scale
}

// A kahanSum is a sum that carries what each addition rounds away into the next.
type kahanSum struct {
	total float64
	// excess is by how much the last addition overshot.
	excess float64
}

func (s *kahanSum) add(x float64) {
	term := x - s.excess
	total := s.total + term
	s.excess = (total - s.total) - term
	s.total = total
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
	exponent = min(max(exponent, -maxScaleExponent), maxScaleExponent)
	return math.Ldexp(1, exponent)
}

// scaledMean returns the mean of the values, each multiplied by factor.
func scaledMean(values []float64, factor float64) float64 {
	n := float64(len(values))

	var sum float64
	for _, x := range values {
		sum += x * factor
	}
	estimate := sum / n

	// A second pass recovers most of what the first lost to rounding.
	var deviations float64
	for _, x := range values {
		deviations += x*factor - estimate
	}
	return estimate + deviations/n
}

// Logs returns the natural logarithms, or false if a value is not positive.
func Logs(values []float64) ([]float64, bool) {
	logs := make([]float64, len(values))
	for i, x := range values {
		if x <= 0 {
			return nil, false
		}
		logs[i] = math.Log(x)
	}
	return logs, true
}

func square(x float64) float64 { return x * x }
