package stats_test

import (
	"math"
	"testing"

	"bx/pkg/stats"
)

func TestMeanIntervalUsesStudentsT(t *testing.T) {
	// The quantiles are from scipy.stats.t.ppf.
	tests := []struct {
		n               int
		level, quantile float64
	}{
		{n: 5, level: 0.95, quantile: 2.7764451052},
		{n: 10, level: 0.99, quantile: 3.24983554159},
		{n: 20_001, level: 0.95, quantile: 1.96008260516},
	}
	for _, test := range tests {
		// This deviation makes the standard error 1.
		std := math.Sqrt(float64(test.n))
		low, high := stats.MeanInterval(1, std, test.n, test.level)
		nearAll(t, "interval", []float64{low, high}, []float64{1 - test.quantile, 1 + test.quantile}, scipyTolerance)
	}
}

func TestCVIntervalIsVangels(t *testing.T) {
	// The bounds are Vangel's formula with the quantiles of scipy.stats.chi2.
	tests := []struct {
		cv, level float64
		n         int
		want      []float64
	}{
		{cv: 0.05, n: 5, level: 0.95, want: []float64{0.0299347892104, 0.144429761837}},
		{cv: 0.2, n: 30, level: 0.9, want: []float64{0.164017594515, 0.258866084178}},
		{cv: 0.5, n: 2, level: 0.95, want: []float64{0.210316742719, 15.0425933766}},
	}
	for _, test := range tests {
		low, high := stats.CVInterval(test.cv, test.n, test.level)
		nearAll(t, "interval", []float64{low, high}, test.want, scipyTolerance)
	}
}

func TestCVIntervalCanBeUnbounded(t *testing.T) {
	// With u = 0.0506, the radicand is (2.0506/3 - 1) * 0.25 + 0.0253, which is negative.
	if _, high := stats.CVInterval(0.5, 3, 0.95); !math.IsInf(high, 1) {
		t.Errorf("the interval ends at %v", high)
	}
}

func TestOneValueHasNoInterval(t *testing.T) {
	low, high := stats.MeanInterval(1, 1, 1, 0.95)
	checkUndefined(t, "the mean's interval", low, high)

	low, high = stats.CVInterval(0.1, 1, 0.95)
	checkUndefined(t, "the CV's interval", low, high)
}
