package stats

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"
)

// MaxRuns is the largest number of runs that is ever advised.
const MaxRuns = 1_000_000_000

const (
	// upperEndOf95 is the probability below the upper end of a two-sided 95% interval.
	upperEndOf95 = 0.975
	// normal95 is the quantile of the normal distribution at upperEndOf95.
	normal95 = 1.959963984540054
	// unsafeShare is the chance that the true CV is above the one that a safe estimate assumes.
	unsafeShare = 0.2
	// testPower is the chance that a test with the advised number of runs finds the change.
	testPower = 0.8
)

// RunsForPrecision returns the fewest runs for which the 95% interval of the
// mean is within the fraction halfWidth of it, at the given CV.
func RunsForPrecision(cv, halfWidth float64) int {
	isEnough := func(n int) bool {
		t := cachedTQuantile(upperEndOf95, n-1)
		return t*cv/math.Sqrt(float64(n)) <= halfWidth
	}

	// The normal approximation is a lower bound, and Student's t asks for few more.
	return fewestRuns(square(normal95*cv/halfWidth), isEnough)
}

// SafeRunsForPrecision is RunsForPrecision at the 80% upper bound of a CV that
// was observed in n runs.
func SafeRunsForPrecision(cv float64, n int, halfWidth float64) int {
	if n < 2 {
		return MaxRuns
	}

	upperCV := cv * math.Sqrt(float64(n-1)/cachedChi2Quantile(unsafeShare, n-1))
	return RunsForPrecision(upperCV, halfWidth)
}

// RunsToDetect returns the fewest runs on each side with which a two-sided test
// at level alpha finds a relative change four times in five.
func RunsToDetect(cv, change, alpha float64) int {
	// The test works on logarithms, so the noise and the change are taken there.
	logStd := math.Sqrt(math.Log1p(cv * cv))
	noiseToChange := logStd / math.Abs(math.Log1p(change))

	isEnough := func(n int) bool {
		df := 2*n - 2
		t := cachedTQuantile(1-alpha/2, df) + cachedTQuantile(testPower, df)
		return t*noiseToChange*math.Sqrt(2/float64(n)) <= 1
	}

	z := distuv.UnitNormal.Quantile(1-alpha/2) + distuv.UnitNormal.Quantile(testPower)
	return fewestRuns(2*square(z*noiseToChange), isEnough)
}

// fewestRuns returns the least number of runs, from 2 to MaxRuns, that is enough.
// The search starts at lowerBound.
func fewestRuns(lowerBound float64, isEnough func(n int) bool) int {
	if math.IsNaN(lowerBound) || lowerBound >= MaxRuns {
		return MaxRuns
	}
	first := max(2, int(lowerBound))

	// Widen the range until it holds the answer, and then bisect it.
	span := 4
	for !isEnough(first+span) && span < MaxRuns {
		span *= 2
	}
	extra := sort.Search(span, func(i int) bool { return isEnough(first + i) })
	return min(MaxRuns, first+extra)
}
