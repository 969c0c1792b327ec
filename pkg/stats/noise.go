package stats

import "math"

// Outlier is Grubbs' two-sided test. It returns the index of the value farthest
// from the mean and its p-value, which is NaN under three values or without spread.
func Outlier(values []float64) (index int, p float64) {
	n := float64(len(values))
	mean, std := Mean(values), Std(values, 1)
	farthest := 0.0
	for i, x := range values {
		if distance := math.Abs(x - mean); distance > farthest {
			index, farthest = i, distance
		}
	}
	if n < 3 || std == 0 {
		return index, math.NaN()
	}
	g := farthest / std
	t := math.Sqrt(n * (n - 2) * g * g / max(0, (n-1)*(n-1)-n*g*g))
	return index, min(1, 2*n*tTail(t, n-2))
}

// Drift fits a line through values in run order. It returns the slope per run,
// its two-sided p-value and the deviation about the line; all are NaN under three values.
func Drift(values []float64) (slope, p, residual float64) {
	n := float64(len(values))
	if n < 3 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	mean, middle, sxx := Mean(values), (n-1)/2, n*(n*n-1)/12
	for i, y := range values {
		slope += (float64(i) - middle) * (y - mean) / sxx
	}
	residuals := make([]float64, len(values))
	for i, y := range values {
		residuals[i] = y - mean - slope*(float64(i)-middle)
	}
	residual = Std(residuals, 2)
	return slope, 2 * tTail(math.Abs(slope)*math.Sqrt(sxx)/residual, n-2), residual
}

// Warmup returns the two-sided p-value for the first value being like the rest,
// NaN under three values or without spread.
func Warmup(values []float64) float64 {
	n := float64(len(values))
	if n < 3 {
		return math.NaN()
	}
	rest := values[1:]
	return 2 * tTail(math.Abs(values[0]-Mean(rest))/(Std(rest, 1)*math.Sqrt(1+1/(n-1))), n-2)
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
