package group

import (
	"math/rand/v2"
	"testing"

	"bx/pkg/internal/base/lists"
)

func TestAllDifferAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 2000 {
		// These hashes crowd at the end of the table, so that a search has to go round.
		hashes := make([]uint64, random.IntN(20))
		for i := range hashes {
			hashes[i] = ^(2 * random.Uint64N(100))
		}

		got := allDiffer(lists.Indexes(hashes), func(row int) uint64 { return hashes[row] })
		if want := len(lists.Distinct(hashes)) == len(hashes); got != want {
			t.Fatalf("got %t for %x", got, hashes)
		}
	}
}
