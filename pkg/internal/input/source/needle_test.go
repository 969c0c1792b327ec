package source

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestNeedlesAgreeWithContains(t *testing.T) {
	texts := []string{"Dispatch", "aaaaaab", "-> end phase"}
	parts := []string{"\n", "x", "aaa", "b", "Dispatc", "h", "-> end phase", "\r\n"}
	needles := NewNeedles(texts...)
	random := rand.New(rand.NewPCG(1, 1))

	for range 3000 {
		var block []byte
		for range random.IntN(12) {
			block = append(block, parts[random.IntN(len(parts))]...)
		}

		var want []int
		for i, line := range strings.Split(string(block), "\n") {
			if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(line, text) }) {
				want = append(want, i+1)
			}
		}

		var got []int
		for number := range needles.Lines(block, 1) {
			got = append(got, number)
		}
		if !slices.Equal(got, want) || needles.In(block) != (len(want) > 0) {
			t.Fatalf("%q: got lines %v, want %v", block, got, want)
		}
	}
}
