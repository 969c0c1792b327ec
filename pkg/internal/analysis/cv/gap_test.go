package cv

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func hasGap(values []float64) bool {
	sorted := slices.Sorted(slices.Values(values))
	for i := 1; i < len(sorted); i++ {
		if sorted[i]-sorted[i-1] > minClusterOffset*math.Abs(sorted[i-1]) {
			return true
		}
	}
	return false
}

func TestNoGapIsOverlooked(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	ruledOut := 0
	for range 20000 {
		spread := random.Float64() * 0.3
		values := make([]float64, 6+random.IntN(30))
		for i := range values {
			values[i] = 100 * math.Exp(spread*random.NormFloat64())
		}

		if !mayHaveGap(values) {
			ruledOut++
			if hasGap(values) {
				t.Fatalf("%v has a gap", values)
			}
		}
	}
	if ruledOut < 4000 {
		t.Errorf("only %d series were spared the sorting", ruledOut)
	}
}
