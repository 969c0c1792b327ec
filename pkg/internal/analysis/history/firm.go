package history

import (
	"math"
	"slices"
	"sort"
)

// firmScore is the rank score that a change needs if there is only one series.
const firmScore = 3

// isFirm reports whether the values after a change stand clear of those before it, by their ranks alone. The bar
// rises with the number of series, so that a large report has a firm change by chance no more often than a small one.
func isFirm(before, after []float64, seriesCount int) bool {
	return rankScore(before, after) >= math.Sqrt(firmScore*firmScore+2*math.Log(float64(seriesCount)))
}

// rankScore is the size of Mann and Whitney's statistic, in standard deviations.
func rankScore(before, after []float64) float64 {
	sorted := slices.Sorted(slices.Values(before))

	// balance counts the pairs that rose, less those that fell.
	balance := 0
	for _, x := range after {
		below := sort.SearchFloat64s(sorted, x)
		notAbove := sort.Search(len(sorted), func(i int) bool { return sorted[i] > x })
		balance += below - (len(sorted) - notAbove)
	}

	m, n := float64(len(before)), float64(len(after))
	return math.Abs(float64(balance)) / math.Sqrt(m*n*(m+n+1)/3)
}
