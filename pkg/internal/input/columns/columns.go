// Package columns reads the tables that programs print as text. It takes a table's
// heading and its lines, and gives each line's cells by the names of their columns,
// so that a reader goes on working when a version or an option adds or moves a
// column. Start with [Phrases] and [Header.Row].
package columns

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
)

// A Header holds the names of a table's columns. A name may occur more than once.
type Header []string

// phraseEnd is what parts names that may hold single spaces.
var phraseEnd = regexp.MustCompile(`\s{2,}|\t`)

// Words reads a heading in which each name is one word.
func Words(heading string) Header { return strings.Fields(heading) }

// Phrases reads a heading with names such as "Avg Lat. (us)". A name ends at a
// wider gap than one space, or with its unit.
func Phrases(heading string) Header {
	heading = strings.ReplaceAll(heading, ")", ")\t")
	return phraseEnd.Split(strings.TrimSpace(heading), -1)
}

// SplitUnit parts a name such as "Avg Lat. (us)" into "Avg Lat." and "us".
func SplitUnit(name string) (label, unit string) {
	label, unit, _ = strings.Cut(name, "(")
	return strings.TrimSpace(label), strings.TrimSuffix(unit, ")")
}

// StartsWithNumber tells a table's rows from the messages between them.
func StartsWithNumber(cells []string) bool {
	if len(cells) == 0 {
		return false
	}
	_, isNumber := parse.Number(cells[0])
	return isNumber
}

// A Row is one line of a table.
type Row struct {
	Header Header
	Cells  []string
}

// Row names the cells of a line. It fails unless there is one for each column.
func (h Header) Row(cells []string) (Row, error) {
	if len(cells) != len(h) {
		return Row{}, fmt.Errorf("the row has %d cells, but its header has %d", len(cells), len(h))
	}
	return Row{Header: h, Cells: cells}, nil
}

// Text returns the cell in the first column of that name, or "".
func (r Row) Text(name string) string {
	i := slices.Index(r.Header, name)
	if i < 0 {
		return ""
	}
	return r.Cells[i]
}

// Number is [Row.Text] for a number. It returns NaN for a cell that is missing or holds anything else.
func (r Row) Number(name string) float64 {
	x, _ := parse.Number(r.Text(name))
	return x
}

// After returns the part of the row that follows the first column of that name.
// It is how the second of two columns with one name is reached.
func (r Row) After(name string) Row {
	i := slices.Index(r.Header, name)
	if i < 0 {
		return Row{}
	}
	return Row{Header: r.Header[i+1:], Cells: r.Cells[i+1:]}
}
