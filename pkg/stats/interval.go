package stats

import "math"

// MeanInterval returns Student's interval for the mean of n values with the
// given sample deviation. level is a fraction such as 0.95.
func MeanInterval(mean, std float64, n int, level float64) (low, high float64) {
	if n < 2 {
		return math.NaN(), math.NaN()
	}

	stdErr := std / math.Sqrt(float64(n))
	halfWidth := cachedTQuantile((1+level)/2, n-1) * stdErr
	return mean - halfWidth, mean + halfWidth
}

// CVInterval returns Vangel's interval for the sample CV of n normal values
// (The American Statistician 50, 1996). high is +Inf where it is unbounded.
func CVInterval(cv float64, n int, level float64) (low, high float64) {
	if n < 2 {
		return math.NaN(), math.NaN()
	}

	low = vangelBound(cv, n, (1+level)/2)
	high = vangelBound(cv, n, (1-level)/2)
	return low, high
}

// vangelBound returns the bound that the true CV exceeds with confidence p.
func vangelBound(cv float64, n int, p float64) float64 {
	u := cachedChi2Quantile(p, n-1)
	radicand := ((u+2)/float64(n)-1)*cv*cv + u/float64(n-1)
	if radicand <= 0 {
		return math.Inf(1)
	}
	return cv / math.Sqrt(radicand)
}
