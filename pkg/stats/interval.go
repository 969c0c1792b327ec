package stats

import (
	"math"
	"sort"
	"sync"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// MaxRuns is the largest number of runs that is ever advised.
const MaxRuns = 1_000_000_000

// remembered caches a quantile function. Quantiles are found by iteration, and
// a report asks for the same few again and again.
func remembered(quantile func(p, df float64) float64) func(p float64, df int) float64 {
	var cache sync.Map
	return func(p float64, df int) float64 {
		key := [2]float64{p, float64(df)}
		if x, ok := cache.Load(key); ok {
			return x.(float64)
		}
		x := quantile(p, key[1])
		cache.Store(key, x)
		return x
	}
}

var (
	wholeTQuantile = remembered(tQuantile)
	chi2Quantile   = remembered(func(p, df float64) float64 { return distuv.ChiSquared{K: df}.Quantile(p) })
)

func tQuantile(p, df float64) float64 {
	if df > 1e4 {
		// The Cornish-Fisher series is exact to a float here, where iteration is not.
		z := distuv.UnitNormal.Quantile(p)
		return z + (z*z*z+z)/(4*df) + (5*math.Pow(z, 5)+16*z*z*z+3*z)/(96*df*df)
	}
	return distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(p)
}

// tTail returns P(T > t), accurately far out in the tail.
func tTail(t, df float64) float64 {
	if math.IsNaN(t) || !(df > 0) {
		return math.NaN()
	}
	tail := 0.5 * mathext.RegIncBeta(df/2, 0.5, df/(df+t*t))
	if t < 0 {
		return 1 - tail
	}
	return tail
}

// MeanInterval returns Student's interval for the mean of n values with the
// given sample deviation. level is a fraction such as 0.95.
func MeanInterval(mean, std float64, n int, level float64) (low, high float64) {
	if n < 2 {
		return math.NaN(), math.NaN()
	}
	half := wholeTQuantile((1+level)/2, n-1) * (std / math.Sqrt(float64(n)))
	return mean - half, mean + half
}

// CVInterval returns Vangel's interval for the sample CV of n normal values
// (The American Statistician 50, 1996). high is +Inf where it is unbounded.
func CVInterval(cv float64, n int, level float64) (low, high float64) {
	if n < 2 {
		return math.NaN(), math.NaN()
	}
	bound := func(p float64) float64 {
		u := chi2Quantile(p, n-1)
		radicand := ((u+2)/float64(n)-1)*cv*cv + u/float64(n-1)
		if radicand <= 0 {
			return math.Inf(1)
		}
		return cv / math.Sqrt(radicand)
	}
	return bound((1 + level) / 2), bound((1 - level) / 2)
}

// RunsForPrecision returns the fewest runs for which the 95% interval of the
// mean is within the fraction halfWidth of it, at the given CV.
func RunsForPrecision(cv, halfWidth float64) int {
	// The normal approximation is a lower bound, and Student's t asks for few more.
	return fewestRuns(square(1.959963984540054*cv/halfWidth), func(n int) bool {
		return wholeTQuantile(0.975, n-1)*cv/math.Sqrt(float64(n)) <= halfWidth
	})
}

// SafeRunsForPrecision is RunsForPrecision at the 80% upper bound of a CV that
// was observed in n runs.
func SafeRunsForPrecision(cv float64, n int, halfWidth float64) int {
	if n < 2 {
		return MaxRuns
	}
	return RunsForPrecision(cv*math.Sqrt(float64(n-1)/chi2Quantile(0.2, n-1)), halfWidth)
}

// RunsToDetect returns the fewest runs on each side with which a two-sided test
// at level alpha finds a relative change four times in five.
func RunsToDetect(cv, change, alpha float64) int {
	ratio := math.Sqrt(math.Log1p(cv*cv)) / math.Abs(math.Log1p(change))
	normal := distuv.UnitNormal.Quantile(1-alpha/2) + distuv.UnitNormal.Quantile(0.8)
	return fewestRuns(2*square(normal*ratio), func(n int) bool {
		return (wholeTQuantile(1-alpha/2, 2*n-2)+wholeTQuantile(0.8, 2*n-2))*ratio*math.Sqrt(2/float64(n)) <= 1
	})
}

func fewestRuns(atLeast float64, enough func(n int) bool) int {
	if !(atLeast < MaxRuns) {
		return MaxRuns
	}
	first, span := max(2, int(atLeast)), 4
	for !enough(first+span) && span < MaxRuns {
		span *= 2
	}
	return min(MaxRuns, first+sort.Search(span, func(i int) bool { return enough(first + i) }))
}
