package phrase

import (
	"strings"
	"unicode"
)

// Shorten cuts the middle out of text that has more than limit characters.
func Shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}

	// The ellipsis takes the place of one character.
	kept := max(limit-1, 0)
	tail := kept / 2
	head := kept - tail
	return string(runes[:head]) + "…" + string(runes[len(runes)-tail:])
}

// OneLine makes text safe to show on one line of a terminal, table or picture.
func OneLine(text string) string { return strings.Map(safeRune, text) }

// safeRune returns r, or what stands for it if it would disturb the text around it.
func safeRune(r rune) rune {
	switch r {
	case '\n', '\r', '\t', '\u2028', '\u2029':
		return ' '
	case '\ufffe', '\uffff':
		// XML forbids these two, so they would break an SVG.
		return unicode.ReplacementChar
	}

	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return unicode.ReplacementChar
	}
	return r
}

// shellSafe holds the characters that need no quotes in a POSIX shell.
const shellSafe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,/:=@%+"

// ShellWord quotes text so that a POSIX shell reads it as one word, unchanged.
func ShellWord(text string) string {
	isAllSafe := strings.Trim(text, shellSafe) == ""
	if isAllSafe && text != "" {
		return text
	}

	// Nothing can be escaped within single quotes, so a quote ends them and starts them again.
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
