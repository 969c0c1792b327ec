package document

import (
	"bytes"
	"slices"
	"strings"

	"bx/pkg/internal/base/phrase"
)

// Markdown writes the document as GitHub reads it, with columns that also align in a terminal.
func (d Document) Markdown() []byte {
	var out bytes.Buffer
	for i, block := range d {
		if i > 0 {
			out.WriteByte('\n')
		}
		block.writeMarkdown(&out)
	}
	return out.Bytes()
}

func (b Block) writeMarkdown(out *bytes.Buffer) {
	switch {
	case b.Level > 0:
		// At the end of a heading, # would be taken for a closing mark.
		text := strings.TrimSpace(escape(b.Heading))
		if strings.HasSuffix(text, "#") {
			text = strings.TrimSuffix(text, "#") + `\#`
		}
		out.WriteString(strings.Repeat("#", b.Level) + " " + text + "\n")
	case b.Table != nil:
		b.Table.writeMarkdown(out)
	case b.Paragraph != nil:
		out.WriteString(b.Paragraph.markdown() + "\n")
	default:
		for _, item := range b.List {
			out.WriteString("- " + item.markdown() + "\n")
		}
	}
}

func (l Line) markdown() string {
	end := slices.IndexFunc(l, func(span Span) bool { return span.Style == Break })
	if end >= 0 {
		return l[:end].markdown() + "\n\n" + l[end+1:].markdown()
	}

	var out strings.Builder
	for _, span := range l {
		switch span.Style {
		case Strong:
			out.WriteString(strongSpan(span.Text))
		case Code:
			out.WriteString(codeSpan(span.Text))
		default:
			out.WriteString(escape(span.Text))
		}
	}

	// Leading spaces would start a block of code.
	return escapeLineStart(strings.TrimSpace(out.String()))
}

// strongSpan returns strong text. Markdown allows no space just inside the asterisks, and no empty span.
func strongSpan(text string) string {
	text = strings.TrimSpace(escape(text))
	if text == "" {
		return ""
	}
	return "**" + text + "**"
}

// codeSpan returns text as code. Nothing can be escaped there, so it gets more backquotes than it has in a row.
func codeSpan(text string) string {
	text = phrase.OneLine(text)

	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}

	// The spaces, which Markdown drops, keep a backquote at either end apart from the fence.
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
