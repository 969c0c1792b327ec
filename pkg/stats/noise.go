package stats

import "math"

// minTestedValues is the fewest values that leave the tests in this file a degree of freedom.
const minTestedValues = 3

// Outlier is Grubbs' two-sided test. It returns the index of the value farthest
// from the mean and its p-value, which is NaN under three values or without spread.
func Outlier(values []float64) (index int, p float64) {
	mean := Mean(values)
	farthest := 0.0
	for i, x := range values {
		if distance := math.Abs(x - mean); distance > farthest {
			index = i
			farthest = distance
		}
	}

	std := Std(values, 1)
	if len(values) < minTestedValues || std == 0 {
		return index, math.NaN()
	}

	// Grubbs' G is turned into the t of that value against all the others.
	n := float64(len(values))
	g := farthest / std
	t := math.Sqrt(n * (n - 2) * g * g / max(0, (n-1)*(n-1)-n*g*g))

	// Any of the n values could have been the farthest, in either direction.
	return index, min(1, 2*n*tTail(t, n-2))
}

// Drift fits a line through values in run order. It returns the slope per run,
// its two-sided p-value and the deviation about the line; all are NaN under three values.
func Drift(values []float64) (slope, p, residual float64) {
	if len(values) < minTestedValues {
		return math.NaN(), math.NaN(), math.NaN()
	}

	// The positions are 0 to n-1, whose mean and sum of squared deviations have closed forms.
	n := float64(len(values))
	middle := (n - 1) / 2
	positionSquares := n * (n*n - 1) / 12

	mean := Mean(values)
	for i, y := range values {
		slope += (float64(i) - middle) * (y - mean) / positionSquares
	}

	residuals := make([]float64, len(values))
	for i, y := range values {
		residuals[i] = y - mean - slope*(float64(i)-middle)
	}
	residual = Std(residuals, 2)

	t := math.Abs(slope) * math.Sqrt(positionSquares) / residual
	return slope, 2 * tTail(t, n-2), residual
}

// Warmup returns the two-sided p-value for the first value being like the rest,
// NaN under three values or without spread.
func Warmup(values []float64) float64 {
	if len(values) < minTestedValues {
		return math.NaN()
	}

	// One more value would differ from the mean of the rest by its own noise and by that mean's.
	rest := values[1:]
	restCount := float64(len(rest))
	expectedSpread := Std(rest, 1) * math.Sqrt(1+1/restCount)

	t := math.Abs(values[0]-Mean(rest)) / expectedSpread
	return 2 * tTail(t, restCount-1)
}
