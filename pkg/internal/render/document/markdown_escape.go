package document

import (
	"regexp"
	"strings"
	"unicode"

	"bx/pkg/internal/base/phrase"
)

// The characters that can be markup anywhere in a line. For the last two, that depends on their neighbours.
const (
	alwaysMarkup   = "\\`*[]<>|~$"
	possibleMarkup = alwaysMarkup + "_&"
)

// These bound how far escape looks around a character, so that its time is linear in the length of any text.
const (
	maxUnderscores  = 8
	maxEntityLength = 40
)

// escape makes one line of text, and keeps it from being read as markup. It leaves alone what cannot be markup,
// such as the underscore in ttft_mean, since people read the source too.
func escape(text string) string {
	text = phrase.OneLine(text)
	if !strings.ContainsAny(text, possibleMarkup) {
		return text
	}

	var out strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		if isMarkup(runes, i) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// entity matches a character reference, such as &amp; or &#35;.
var entity = regexp.MustCompile(`^&#?\w+;`)

// isMarkup reports whether the i-th character could be read as markup.
func isMarkup(runes []rune, i int) bool {
	switch runes[i] {
	case '_':
		// Underscores within a word never make emphasis.
		return !underscoresMeetWord(runes, i, -1) || !underscoresMeetWord(runes, i, +1)
	case '&':
		ahead := runes[i:min(len(runes), i+maxEntityLength)]
		return entity.MatchString(string(ahead))
	}
	return strings.ContainsRune(alwaysMarkup, runes[i])
}

// underscoresMeetWord reports whether the underscores at i lead to a letter or a digit, in the direction -1 or +1.
func underscoresMeetWord(runes []rune, i, direction int) bool {
	for range maxUnderscores {
		i += direction
		if i < 0 || i >= len(runes) {
			return false
		}
		if runes[i] != '_' {
			return unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i])
		}
	}
	return false
}

// blockMarks begin a list, a heading or a rule at the start of a line.
const blockMarks = "-+#="

// listNumber matches the start of an item in a numbered list, such as "1. " or "2) ". Its group is the number.
var listNumber = regexp.MustCompile(`^(\d+)[.)](?: |$)`)

// escapeLineStart keeps a line from being read as the start of another kind of block.
func escapeLineStart(line string) string {
	if line != "" && strings.Contains(blockMarks, line[:1]) {
		return `\` + line
	}

	if match := listNumber.FindStringSubmatch(line); match != nil {
		number := match[1]
		return number + `\` + line[len(number):]
	}
	return line
}
