package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// These quantile functions take whole degrees of freedom, and cache their results.
var (
	cachedTQuantile    = cached(tQuantile)
	cachedChi2Quantile = cached(chi2Quantile)
)

// cached wraps a quantile function in a cache. Quantiles are found by iteration,
// and a report asks for the same few again and again.
func cached(quantile func(p, df float64) float64) func(p float64, df int) float64 {
	type arguments struct {
		p  float64
		df int
	}

	var cache sync.Map
	return func(p float64, df int) float64 {
		key := arguments{p: p, df: df}
		if known, ok := cache.Load(key); ok {
			return known.(float64)
		}

		x := quantile(p, float64(df))
		cache.Store(key, x)
		return x
	}
}

// chi2Quantile returns the p-quantile of the chi-squared distribution.
func chi2Quantile(p, df float64) float64 {
	return distuv.ChiSquared{K: df}.Quantile(p)
}

// largeDF is the number of degrees of freedom above which the Cornish-Fisher series
// for Student's t is more accurate than iteration.
const largeDF = 1e4

// tQuantile returns the p-quantile of Student's t distribution.
func tQuantile(p, df float64) float64 {
	if df > largeDF {
		z := distuv.UnitNormal.Quantile(p)
		firstOrder := (z*z*z + z) / (4 * df)
		secondOrder := (5*math.Pow(z, 5) + 16*z*z*z + 3*z) / (96 * df * df)
		return z + firstOrder + secondOrder
	}
	return distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(p)
}

// tTail returns P(T > t) for Student's t. Unlike 1 - CDF, it is accurate far out in the tail.
func tTail(t, df float64) float64 {
	if math.IsNaN(t) || math.IsNaN(df) || df <= 0 {
		return math.NaN()
	}

	tail := 0.5 * mathext.RegIncBeta(df/2, 0.5, df/(df+t*t))
	if t < 0 {
		return 1 - tail
	}
	return tail
}
