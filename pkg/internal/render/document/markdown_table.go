package document

import (
	"bytes"
	"strings"

	"github.com/mattn/go-runewidth"

	"bx/pkg/internal/base/lists"
)

// The range of a column's width, in terminal columns.
const (
	// minColumnWidth leaves room for the three characters that some readers want in the rule below a heading.
	minColumnWidth = 3
	// maxColumnWidth keeps one huge cell from widening every row. Such a cell is not cut; it sticks out.
	maxColumnWidth = 120
)

func (t *Table) writeMarkdown(out *bytes.Buffer) {
	headings := lists.Map(t.Columns, func(column Column) string { return escape(column.Name) })
	rows := lists.Map(t.Rows, func(row []Cell) []string { return lists.Map(row, Cell.markdown) })

	widths := make([]int, len(t.Columns))
	widenColumns(widths, headings)
	for _, row := range rows {
		widenColumns(widths, row)
	}

	t.writeRow(out, headings, widths)
	t.writeRow(out, t.rules(widths), widths)
	for _, row := range rows {
		t.writeRow(out, row, widths)
	}
}

func (c Cell) markdown() string {
	if c.Strong {
		return strongSpan(c.Text)
	}
	return escape(c.Text)
}

// widenColumns makes each column wide enough for its text in one row.
func widenColumns(widths []int, row []string) {
	for i, text := range row {
		needed := min(Width(text), maxColumnWidth)
		widths[i] = max(widths[i], needed, minColumnWidth)
	}
}

// rules returns the row below the headings, in which a closing colon aligns a column to the right.
func (t *Table) rules(widths []int) []string {
	rules := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		if column.Numeric {
			rules[i] = strings.Repeat("-", widths[i]-1) + ":"
		} else {
			rules[i] = strings.Repeat("-", widths[i])
		}
	}
	return rules
}

func (t *Table) writeRow(out *bytes.Buffer, row []string, widths []int) {
	for i, text := range row {
		padding := strings.Repeat(" ", max(0, widths[i]-Width(text)))
		left, right := text, padding
		if t.Columns[i].Numeric {
			left, right = padding, text
		}

		out.WriteString("| ")
		out.WriteString(left)
		out.WriteString(right)
		out.WriteByte(' ')
	}
	out.WriteString("|\n")
}

// fixedWidths measures text alike in every locale. By default, ± and µ would be wider in an East Asian one.
var fixedWidths = &runewidth.Condition{StrictEmojiNeutral: true}

// firstCombiningMark is where the characters begin that may take no column, or two.
const firstCombiningMark = 0x300

// Width is the number of terminal columns that text takes.
func Width(text string) int {
	// Counting is far quicker than the library, and is right for nearly every cell.
	width := 0
	for _, r := range text {
		// The dash stands for every absent value.
		if r >= firstCombiningMark && r != '–' {
			return fixedWidths.StringWidth(text)
		}
		width++
	}
	return width
}
