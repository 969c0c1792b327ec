package natural

import (
	"cmp"
	"testing"
)

// checkOrder compares every pair of a list that is in the right order.
func checkOrder(t *testing.T, compare func(a, b string) int, ordered []string) {
	t.Helper()
	for i, a := range ordered {
		for j, b := range ordered {
			if got, want := compare(a, b), cmp.Compare(i, j); got != want {
				t.Errorf("%q against %q gives %d, want %d", a, b, got, want)
			}
		}
	}
}

func TestDigitsCountAsWholeNumbers(t *testing.T) {
	checkOrder(t, Compare, []string{
		"", "2", "10", "run", "run-02", "run-2", "run-2a", "run-10",
		"run-99999999999999999999", "run-100000000000000000000", "run-a", "v1.9", "v1.10",
	})
}

func TestNumericValuesComeFirstBySize(t *testing.T) {
	checkOrder(t, CompareValues, []string{"-10", "-2", "0.25", "0.5", "1", "1.0", "1e3", "2x", "10x", "inf"})
}
