package parse

import (
	"math"
	"testing"
)

func TestNumberReadsDecimals(t *testing.T) {
	for text, want := range map[string]float64{"0": 0, "007": 7, "+1.5": 1.5, "-.5": -0.5, "2.": 2, "1E-3": 0.001} {
		if got, ok := Number(text); !ok || got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, ok, want)
		}
	}
}

func TestNumberGivesNaNForNames(t *testing.T) {
	for _, text := range []string{"", " 1", "inf", "NaN", "0x10", "1_000", "1.2.3", "e5", "2026-03-01", "1e999"} {
		if got, ok := Number(text); ok || !math.IsNaN(got) {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
}
