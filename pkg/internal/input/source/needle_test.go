package source

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestLinesAgreeWithContains(t *testing.T) {
	needles, random := []string{"Dispatch", "aaaaaab", "-> end phase"}, rand.New(rand.NewPCG(1, 1))
	set := NewNeedles(needles...)
	for range 3000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString([]string{"\n", "x", "aaa", "b", "Dispatc", "h", "-> end phase", "\r\n"}[random.IntN(8)])
		}
		var got, want []int
		for number := range set.Lines([]byte(text.String()), 1) {
			got = append(got, number)
		}
		for i, line := range strings.Split(text.String(), "\n") {
			if slices.ContainsFunc(needles, func(needle string) bool { return strings.Contains(line, needle) }) {
				want = append(want, i+1)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q: got lines %v, want %v", text.String(), got, want)
		}
	}
}
