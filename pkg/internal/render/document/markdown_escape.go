package document

import (
	"strings"
	"unicode"

	"bx/pkg/internal/base/parse"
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

var (
	// word matches a name or an address, without the punctuation that may follow it in a sentence.
	word = parse.NewPattern(`[\w@#][\w./:@#%+=?&-]*[\w/]`)
	// autolink matches what GitHub turns into a mention, a reference to an issue, or a link.
	autolink = parse.NewPattern(`(?i)@\w|#\d|\bgh-\d|www\.|://`)
)

// escape makes one line of text, and keeps it from being read as markup or as a link.
func escape(text string) string {
	if isInert(text) {
		return text
	}

	text = phrase.OneLine(text)
	if !mayHoldAutolink(text) {
		return escapeMarkup(text)
	}

	// GitHub looks for mentions after it has read the Markdown, so backslashes do not stop them. Code does.
	var out strings.Builder
	done := 0
	for _, match := range word().FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		if autolink().MatchString(text[start:end]) {
			out.WriteString(escapeMarkup(text[done:start]))
			out.WriteString(codeSpan(text[start:end]))
			done = end
		}
	}
	out.WriteString(escapeMarkup(text[done:]))
	return out.String()
}

// isInert reports whether text has only characters that never need escaping, as a figure has.
// It spares most cells of a large table every other check.
func isInert(text string) bool {
	for _, r := range text {
		switch {
		case r >= '0' && r <= '9':
		case r == '.', r == ' ', r == '±', r == '%', r == '-', r == '+', r == '–':
		case r >= 'a' && r <= 'z' && r != 'w' && r != 'g':
			// Those two letters may start a link.
		default:
			return false
		}
	}
	return true
}

// mayHoldAutolink spares nearly every cell of a large table the patterns above.
func mayHoldAutolink(text string) bool {
	lower := strings.ToLower(text)
	hasClue := strings.ContainsAny(text, "@#:") || strings.Contains(lower, "www.") || strings.Contains(lower, "gh-")
	return hasClue && autolink().MatchString(text)
}

// escapeMarkup leaves alone what cannot be markup, such as the underscore in ttft_mean,
// since people read the source too.
func escapeMarkup(text string) string {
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
var entity = parse.NewPattern(`^&#?\w+;`)

// isMarkup reports whether the i-th character could be read as markup.
func isMarkup(runes []rune, i int) bool {
	switch runes[i] {
	case '_':
		// Underscores within a word never make emphasis.
		return !underscoresMeetWord(runes, i, -1) || !underscoresMeetWord(runes, i, +1)
	case '&':
		ahead := runes[i:min(len(runes), i+maxEntityLength)]
		return entity().MatchString(string(ahead))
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
var listNumber = parse.NewPattern(`^(\d+)[.)](?: |$)`)

// escapeLineStart keeps a line from being read as the start of another kind of block.
func escapeLineStart(line string) string {
	if line != "" && strings.Contains(blockMarks, line[:1]) {
		return `\` + line
	}

	if match := listNumber().FindStringSubmatch(line); match != nil {
		number := match[1]
		return number + `\` + line[len(number):]
	}
	return line
}
