package secret

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

// keyShape matches the keys that well-known services issue, and private keys in PEM form.
var keyShape = parse.NewPattern(`\b(?:` +
	`(?:gh[pousr]_|github_pat_|glpat-|xox[abpsr]-|nvapi-|sk_live_|sk_test_)[\w-]{8,}|` +
	`sk-(?:[\w-]*[A-Za-z0-9]{12}|[A-Za-z0-9]{8}|proj-|ant-)[\w-]*|` +
	`hf_(?:[A-Za-z0-9]{16,}|[a-z0-9]*[A-Z][A-Za-z0-9]{7,}\b)|gsk_[A-Za-z0-9]{16,}|` +
	`A[KS]IA[A-Z0-9]{8,}|AIza[\w-]{30,}|eyJ[\w.-]{8,})|` +
	`-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*-----)?`)

// keyStarts are the ways in which a match of keyShape can start, by their first byte.
var keyStarts = [256][]string{
	's': {"sk-", "sk_"},
	'h': {"hf_"},
	'g': {"gh", "github_", "glpat-", "gsk_"},
	'x': {"xox"},
	'n': {"nvapi-"},
	'A': {"AKIA", "ASIA", "AIza"},
	'e': {"eyJ"},
	'-': {"-----BEGIN"},
}

// minKeyLength is the length of the shortest match of keyShape.
const minKeyLength = 11

// MayHoldKey is a cheap test, which is true for any text that holds a key of a well-known shape.
func MayHoldKey(text string) bool {
	for i := 0; i+minKeyLength <= len(text); i++ {
		for _, start := range keyStarts[text[i]] {
			if text[i+1] == start[1] && strings.HasPrefix(text[i:], start) {
				return true
			}
		}
	}
	return false
}

// isKey reports whether the whole value has the shape of a key.
func isKey(value string) bool { return MayHoldKey(value) && keyShape().FindString(value) == value }

// randomRun matches as many letters and digits in a row as no word of a setting has.
var randomRun = parse.NewPattern(`[A-Za-z0-9+/]{16,}|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}`)

// isGenerated reports whether a machine made the value, so that it cannot be a setting.
func isGenerated(value string) bool {
	return isKey(value) || strings.ContainsAny(randomRun().FindString(value), "0123456789")
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
