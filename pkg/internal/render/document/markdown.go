package document

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"bx/pkg/internal/base/phrase"
)

// Markdown writes the document as GitHub reads it, with columns that also align in a terminal.
func (d Document) Markdown() []byte {
	var out bytes.Buffer
	for i, block := range d {
		if i > 0 {
			out.WriteByte('\n')
		}
		switch {
		case block.Level > 0:
			out.WriteString(strings.Repeat("#", block.Level) + " " + strings.ReplaceAll(escape(block.Heading), "#", `\#`) + "\n")
		case block.Table != nil:
			block.Table.markdown(&out)
		case block.Paragraph != nil:
			out.WriteString(block.Paragraph.markdown() + "\n")
		}
		for _, item := range block.List {
			out.WriteString("- " + item.markdown() + "\n")
		}
	}
	return out.Bytes()
}

var (
	entity = regexp.MustCompile(`^&#?\w+;`)
	// blockStart matches what would begin a heading, a list or a rule at the start of a line.
	blockStart = regexp.MustCompile(`^(\d*)([-+#=.)])`)
)

// escape keeps text from being read as markup. It leaves alone what cannot be,
// such as the underscore in ttft_mean, since people read the source too.
func escape(text string) string {
	text = phrase.OneLine(text)
	if !strings.ContainsAny(text, "\\`*_[]<>|~&$") {
		return text
	}
	var out strings.Builder
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		special := strings.ContainsRune("\\`*[]<>|~$", r)
		switch r {
		case '_':
			start, end := i, i
			for start >= 0 && runes[start] == '_' && i-start < 8 {
				start--
			}
			for end < len(runes) && runes[end] == '_' && end-i < 8 {
				end++
			}
			special = !inWord(start) || !inWord(end)
		case '&':
			special = entity.MatchString(string(runes[i:min(len(runes), i+40)]))
		}
		if special {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func strong(text string) string {
	if text = strings.TrimSpace(escape(text)); text == "" {
		return ""
	}
	return "**" + text + "**"
}

func (l Line) markdown() string {
	var out strings.Builder
	for _, span := range l {
		switch span.Style {
		case Strong:
			out.WriteString(strong(span.Text))
		case Code:
			fence, text := "`", phrase.OneLine(span.Text)
			for strings.Contains(text, fence) {
				fence += "`"
			}
			if len(fence) > 1 {
				text = " " + text + " "
			}
			out.WriteString(fence + text + fence)
		default:
			out.WriteString(escape(span.Text))
		}
	}
	line := strings.TrimSpace(out.String())
	if parts := blockStart.FindStringSubmatch(line); parts != nil {
		numbered := parts[2] == "." || parts[2] == ")"
		if rest := line[len(parts[0]):]; numbered && parts[1] != "" && (rest == "" || rest[0] == ' ') || !numbered && parts[1] == "" {
			return parts[1] + `\` + parts[2] + rest
		}
	}
	return line
}

// A fixed condition keeps the locale from changing the width of ± and µ.
var narrow = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of terminal columns that text takes.
func Width(text string) int {
	width := 0
	for _, r := range text {
		if r >= 0x300 {
			return narrow.StringWidth(text)
		}
		width++
	}
	return width
}

// maxPadding keeps one huge cell from widening every row.
const maxPadding = 120

func (t *Table) markdown(out *bytes.Buffer) {
	texts, widths := make([][]string, len(t.Rows)+1), make([]int, len(t.Columns))
	for _, column := range t.Columns {
		texts[0] = append(texts[0], escape(column.Name))
	}
	for i, row := range t.Rows {
		texts[i+1] = make([]string, len(row))
		for j, cell := range row {
			if texts[i+1][j] = escape(cell.Text); cell.Strong {
				texts[i+1][j] = strong(cell.Text)
			}
		}
	}
	for _, row := range texts {
		for j, text := range row {
			widths[j] = max(widths[j], min(Width(text), maxPadding), 3)
		}
	}
	for i, row := range texts {
		for j, text := range row {
			padding := strings.Repeat(" ", max(0, widths[j]-Width(text)))
			if t.Columns[j].Numeric {
				text, padding = padding, text
			}
			out.WriteString("| " + text + padding + " ")
		}
		out.WriteString("|\n")
		if i > 0 {
			continue
		}
		for j, column := range t.Columns {
			rule := strings.Repeat("-", widths[j])
			if column.Numeric {
				rule = rule[1:] + ":"
			}
			out.WriteString("| " + rule + " ")
		}
		out.WriteString("|\n")
	}
}
