package document

import (
	"fmt"
	"strings"

	"bx/pkg/internal/base/parse"
)

// A Line is a sentence or more, without line breaks.
type Line []Span

// A Span is text in one style. It is never markup.
type Span struct {
	Text  string
	Style Style
}

// A Style is how a span of text stands out.
type Style string

// The styles.
const (
	Plain  Style = ""
	Strong Style = "strong"
	Code   Style = "code"
	// Break is a space at which a paragraph may be parted in two, so that a long one is easier to read.
	Break Style = "break"
)

// ThenApart continues a line with another, which starts a new paragraph in Markdown. Either may be empty.
func (l Line) ThenApart(next Line) Line {
	if len(l) > 0 && len(next) > 0 {
		l = append(l, Span{Text: " ", Style: Break})
	}
	return append(l, next...)
}

// Bold makes a line of strong text.
func Bold(text string) Line { return Line{{Text: text, Style: Strong}} }

// Say formats a line, in which bx's commands and flags are code if they stand between backquotes.
func Say(format string, args ...any) Line { return Line(nil).Then(format, args...) }

// quotedCommand matches a command or a flag between backquotes. Other backquotes may be part of a user's name,
// and so may one within a shell's single quotes in the command.
var quotedCommand = parse.NewPattern("`(?:bx-|--)(?:\\\\'|'[^']*'|[^`])*`")

// Then is [Say] at the end of a line. Like append, it may reuse the line's memory.
func (l Line) Then(format string, args ...any) Line {
	text := fmt.Sprintf(format, args...)

	done := 0
	for _, match := range quotedCommand().FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		l = append(l, Span{Text: text[done:start], Style: Plain})
		l = append(l, Span{Text: text[start+1 : end-1], Style: Code})
		done = end
	}
	return append(l, Span{Text: text[done:], Style: Plain})
}

// String returns the line's text without its styles.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}
