package source

import (
	"strings"
	"testing"
)

func TestUncleanTextIsFoundAtEveryPlace(t *testing.T) {
	const length = 400
	isCleanWith := map[string]bool{
		"\n": true, "\x00": true, "é": true,
		"\r": false, "\xe9": false, byteOrderMark: false,
	}

	for oddity, want := range isCleanWith {
		for at := range length + 1 {
			text := strings.Repeat("x", at) + oddity + strings.Repeat("x", length-at)
			if got := isClean([]byte(text)); got != want {
				t.Fatalf("%q after %d bytes: got %t", oddity, at, got)
			}
		}
	}
}
