package scan

import (
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
)

func headOf(text string) Head {
	return Head{File: source.OnDisk("a", source.DefaultLimits()), Bytes: []byte(text)}
}

func TestLogsInBracketsAreNotJSON(t *testing.T) {
	for text, want := range map[string]bool{
		`{"a": 1}`:            true,
		"\n [\n {\"a\": 1}]":  true,
		"{}":                  true,
		"[INFO] started":      false,
		"[2026-03-01] loaded": false,
		"{braces}":            false,
	} {
		if got := headOf(text).IsJSON(); got != want {
			t.Errorf("IsJSON(%q) = %v", text, got)
		}
	}
}

func TestFewZeroBytesAreStillText(t *testing.T) {
	if headOf("a\x00b").IsBinary() || !headOf(strings.Repeat("\x00", maxZerosInText+1)).IsBinary() {
		t.Error("one zero byte is binary, or many are text")
	}
}

func TestFirstLineIsDecoded(t *testing.T) {
	check(t, "line", headOf("\x1b[1mone\x1b[0m two\r\nthree").FirstLine(), "one two")
}

func TestContainsTakesAnyOfItsTexts(t *testing.T) {
	head := headOf("one two")
	check(t, "found", []bool{head.Contains("six", "two"), head.Contains("six", "ten")}, "[true false]")
}
