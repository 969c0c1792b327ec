package jsondoc

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestLongStringsAreValidWhenEncodingJSONSaysSo(t *testing.T) {
	const length = 300
	oddities := []string{
		"\x00", "\n", "\x1f", " ", "\x7f", "é", "\u2020",
		`\n`, `\"`, `\\`, `\/`, `\x`, `\\\q`, `\u00e9`, `\u00g9`,
	}

	for _, oddity := range oddities {
		for at := range length + 1 {
			raw := []byte(`"` + strings.Repeat("x", at) + oddity + strings.Repeat("x", length-at) + `"`)
			if got := isValid(raw); got != json.Valid(raw) {
				t.Fatalf("%q after %d bytes: got %t", oddity, at, got)
			}
		}
	}
}
