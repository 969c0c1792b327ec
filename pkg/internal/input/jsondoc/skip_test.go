package jsondoc

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestShortcutsLeaveTheSkipperWhereThePlainWayDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	longStrings := `"` + strings.Repeat(`\\]xxxxxxx`, 25)
	alphabets := []string{`"\{}[]x`, `\\\\"x`, `"\[{]xxxxxxxxxxxxxxxxxxxxxxxx;=`, longStrings}
	shortcuts := []func(*skipper, []byte) int{(*skipper).skipAhead, (*skipper).skipStringText, (*skipper).skip}

	for range 20000 {
		alphabet := []byte(pick(random, alphabets))
		text := make([]byte, random.IntN(800))
		for i := range text {
			text[i] = pick(random, alphabet)
		}
		start := skipper{
			depth:    1 + random.IntN(30),
			maxDepth: 40,
			inString: random.IntN(2) == 0,
			escaped:  random.IntN(4) == 0,
		}

		for _, shortcut := range shortcuts {
			got, want := start, start
			skipped := text[:shortcut(&got, text)]
			consumed := want.skipBytes(skipped)
			if consumed != len(skipped) || got != want {
				t.Fatalf("after %q from %+v: got %+v, want %+v", skipped, start, got, want)
			}
		}
	}
}
