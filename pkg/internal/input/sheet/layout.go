package sheet

import (
	"bytes"
	"slices"
	"strings"
)

// A Layout is what the start of a file shows of its table.
type Layout struct {
	Delimiter rune
	// Header holds the trimmed headings, which stand on line HeaderLine.
	Header     []string
	HeaderLine int
	// Sample holds the first rows that have the header's width, and Ragged counts the others among them.
	Sample [][]string
	Ragged int

	// allowsExtraCells lets rows go on beyond the header.
	allowsExtraCells bool
	// isMarkdown says that the table stands in a document, with other text around it.
	isMarkdown bool
	// cutMark is set by RefuseCutRow.
	cutMark Mark
	// shortcut and looksAhead are set by TakeShortcut.
	shortcut   Shortcut
	looksAhead bool
}

// RefuseCutRow makes [Layout.Rows] report a last row that seems cut short in its
// last cell, given the file's decimal mark.
func (l *Layout) RefuseCutRow(mark Mark) { l.cutMark = mark }

// IsDrawn reports whether the columns are parted by bars or spaces, as they also are in logs and documents.
func (l *Layout) IsDrawn() bool { return l.Delimiter == '|' || l.Delimiter == ' ' }

// Headless gives names to the columns of a file that has no header. Its first
// row, at start, says how many there are, and those beyond the names have none.
func Headless(head []byte, start int, names []string) *Layout {
	table := head[start:]
	delimiter := ','
	if i := bytes.IndexAny(table, ",;\t"); i >= 0 {
		delimiter = rune(table[i])
	}

	first, _ := newCSVReader(bytes.NewReader(table), delimiter).Read() // Rows reports what is wrong
	columns := max(1, min(len(first), len(names)))
	return &Layout{
		Delimiter:        delimiter,
		Header:           names[:columns],
		HeaderLine:       bytes.Count(head[:start], []byte("\n")),
		allowsExtraCells: true,
	}
}

// Column is [Find] in the header.
func (l *Layout) Column(names ...string) int { return Find(l.Header, names...) }

var wordJoiner = strings.NewReplacer(" ", "", "_", "")

// Find returns the index of the heading that has the first of the names, or else the
// next, or -1. It ignores case, spaces and underscores, so "Job ID" is "job_id".
func Find(headings []string, names ...string) int {
	for _, name := range names {
		wanted := wordJoiner.Replace(name)
		index := slices.IndexFunc(headings, func(heading string) bool {
			return strings.EqualFold(wordJoiner.Replace(heading), wanted)
		})
		if index >= 0 {
			return index
		}
	}
	return -1
}
