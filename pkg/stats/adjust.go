package stats

import (
	"cmp"
	"slices"

	"bx/pkg/internal/base/lists"
)

// Holm adjusts p-values so that the chance of any false alarm among them stays
// at the level used. The results are in the order of p.
func Holm(p []float64) []float64 {
	adjusted := make([]float64, len(p))

	// Going from the smallest p-value up, no result may be below an earlier one.
	highest := 0.0
	for rank, i := range ascendingOrder(p) {
		remaining := float64(len(p) - rank)
		highest = max(highest, min(1, remaining*p[i]))
		adjusted[i] = highest
	}
	return adjusted
}

// BenjaminiHochberg adjusts p-values so that the expected share of false alarms
// among the alarms stays at the level used. The results are in the order of p.
func BenjaminiHochberg(p []float64) []float64 {
	adjusted := make([]float64, len(p))

	// Going from the largest p-value down, no result may be above an earlier one.
	lowest := 1.0
	for rank, i := range slices.Backward(ascendingOrder(p)) {
		lowest = min(lowest, float64(len(p))*p[i]/float64(rank+1))
		adjusted[i] = lowest
	}
	return adjusted
}

// ascendingOrder returns the indexes of the values, from the smallest value to the largest.
func ascendingOrder(values []float64) []int {
	order := lists.Indexes(values)
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	return order
}
