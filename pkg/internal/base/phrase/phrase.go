// Package phrase words counts, lists and numbers for people.
package phrase

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xrash/smetrics"

	"bx/pkg/internal/base/natural"
)

// Count gives "1 run" or "3 runs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Verb picks the form that goes with a count.
func Verb(n int, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}

// List joins items with commas and "and", naming at most limit of them.
func List(items []string, limit int) string {
	switch {
	case len(items) > limit:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
	case len(items) < 2:
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Unknown is the error for a name that is not among the known ones.
func Unknown(what, name string, known []string) error {
	known = slices.Clone(known)
	slices.SortFunc(known, natural.Compare)
	known = slices.Compact(known)
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q; the input has none", what, name)
	}
	return fmt.Errorf("unknown %s %q%s; known: %s", what, name, Suggest(name, known), List(known, 60))
}

// Suggest returns " (did you mean X?)" for the choice that name nearly is, or "".
func Suggest(name string, choices []string) string {
	best, nearest := "", min(3, len(name)/2+1)
	for _, choice := range choices {
		if distance := smetrics.WagnerFischer(name, choice, 1, 1, 1); distance < nearest {
			best, nearest = choice, distance
		}
	}
	if best == "" {
		return ""
	}
	return " (did you mean " + best + "?)"
}

// Number gives x with three significant digits, or all of its whole digits.
func Number(x float64) string { return Digits(x, 3) }

// Digits is Number with a choice of significant digits.
func Digits(x float64, significant int) string {
	size := math.Abs(x)
	switch {
	case x == 0:
		return "0"
	case !(size >= 1e-4 && size < 1e12):
		return strconv.FormatFloat(x, 'g', significant, 64)
	}
	// Rounding first keeps 99.97 from becoming 100.0.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(size, 'e', significant-1, 64), 64)
	return strconv.FormatFloat(x, 'f', max(0, significant-1-int(math.Floor(math.Log10(rounded)+1e-12))), 64)
}

// Percent gives a percentage with two decimals under 10, and fewer above.
func Percent(x float64) string {
	if math.Abs(x) < 9.995 {
		return strconv.FormatFloat(x, 'f', 2, 64) + "%"
	}
	return Number(x) + "%"
}

// Signed is Percent with a sign on positive values too.
func Signed(x float64) string {
	if x > 0 {
		return "+" + Percent(x)
	}
	return Percent(x)
}

// Shorten cuts the middle out of text that has more than limit characters.
func Shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	head := max(limit, 1) / 2
	return string(runes[:head]) + "…" + string(runes[len(runes)-(max(limit, 1)-1-head):])
}

// OneLine makes text safe to show on one line of a terminal, table or picture.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Sentence makes a message end with a full stop.
func Sentence(message string) string { return strings.TrimSuffix(message, ".") + "." }

// ShellWord quotes text so that a POSIX shell reads it as one word, unchanged.
func ShellWord(text string) string {
	if text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,/:=@%+") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
