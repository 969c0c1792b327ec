package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// A part is a stretch of neighbouring columns.
type part uint8

// The parts, from left to right. Users choose the names in the first and last; bx chooses those between.
const (
	configPart part = iota
	ownPart
	metricPart
	partCount
)

// clashPrefixes go before a user's name for a column, where that name is already taken.
var clashPrefixes = [partCount]string{configPart: "config.", metricPart: "metric."}

// kindColumn comes first, in a table that holds several kinds of record.
const kindColumn = "kind"

// A table gathers rows whose columns are known only once the last has been added.
type table struct {
	columns [partCount]columnList
	rows    []*row
	// kinds are the kinds of record that the rows are of.
	kinds []string
	// filled counts the cells that are not empty.
	filled int
}

// A columnList is the columns of one part, in the order in which they were first set.
type columnList struct {
	names   []string
	indexes map[string]int
}

// indexOf returns the position of a column, which it adds if it is new.
func (c *columnList) indexOf(name string) int {
	index, known := c.indexes[name]
	if known {
		return index
	}

	if c.indexes == nil {
		c.indexes = map[string]int{}
	}
	index = len(c.names)
	c.indexes[name] = index
	c.names = append(c.names, name)
	return index
}

// addRow starts a row with a record's settings.
func (t *table) addRow(kind string, config record.Fields) *row {
	r := &row{table: t, kind: kind}
	if len(t.rows) > 0 {
		// Most rows have as many cells as the one before, so room is made for them all at once.
		r.cells = make([]cell, 0, len(t.rows[len(t.rows)-1].cells))
	}
	t.rows = append(t.rows, r)
	if !slices.Contains(t.kinds, kind) {
		t.kinds = append(t.kinds, kind)
	}

	for _, field := range config {
		r.set(configPart, field.Key, field.Value.String())
	}
	return r
}

func (t *table) hasSeveralKinds() bool {
	return len(t.kinds) > 1
}

// A table is refused if it has more than maxSparseCells cells, and less than one in minFilledOneIn is filled.
// The size of such a table is the square of its input's, and nearly all of it is commas.
const (
	maxSparseCells = 20_000_000
	minFilledOneIn = 10
)

// checkSize returns an error if the table is too large and too empty to be of use.
func (t *table) checkSize() error {
	columns := 0
	for _, list := range t.columns {
		columns += len(list.names)
	}

	cells := len(t.rows) * columns
	if cells <= maxSparseCells || cells <= minFilledOneIn*t.filled {
		return nil
	}
	return fmt.Errorf("a table of %d rows and %d columns would be nearly all empty, and over %d million cells",
		len(t.rows), columns, maxSparseCells/1_000_000)
}

// write writes the table as CSV. A table without rows gives no output, not even a header.
func (t *table) write(w io.Writer) error {
	if len(t.rows) == 0 {
		return nil
	}

	out := csv.NewWriter(w)
	header := t.header()
	if err := out.Write(header); err != nil {
		return err
	}

	line := make([]string, len(header))
	for _, r := range t.rows {
		t.fillLine(line, r)
		if err := out.Write(line); err != nil {
			return err
		}
	}

	out.Flush()
	return out.Error()
}

// header names every column once. bx's own columns always keep their names, since scripts rely on them.
func (t *table) header() []string {
	var header []string
	taken := map[string]bool{}
	if t.hasSeveralKinds() {
		header = append(header, kindColumn)
		taken[kindColumn] = true
	}
	for _, name := range t.columns[ownPart].names {
		taken[name] = true
	}

	for p := range partCount {
		for _, name := range t.columns[p].names {
			for p != ownPart && taken[name] {
				name = clashPrefixes[p] + name
			}
			taken[name] = true
			header = append(header, escapeFormula(name))
		}
	}
	return header
}

// fillLine sets a text for every column of the table, empty where the row has no cell.
func (t *table) fillLine(line []string, r *row) {
	clear(line)
	if t.hasSeveralKinds() {
		line[0] = r.kind
		line = line[1:]
	}

	var parts [partCount][]string
	for p := range partCount {
		width := len(t.columns[p].names)
		parts[p] = line[:width]
		line = line[width:]
	}
	for _, c := range r.cells {
		parts[c.part][c.index] = escapeFormula(c.text)
	}
}

// escapeFormula keeps a spreadsheet from running text as a formula, by putting
// an apostrophe before it. A negative number stays as it is.
func escapeFormula(text string) string {
	if !looksLikeFormula(text) {
		return text
	}

	_, isNumber := parse.Number(text)
	if isNumber && text[0] == '-' {
		return text
	}
	return "'" + text
}

// looksLikeFormula reports whether text starts with a character that some spreadsheet takes as the start of a formula.
func looksLikeFormula(text string) bool {
	visible := strings.TrimLeft(text, " \t\r\n")
	return startsWithAny(text, "\t\r") || startsWithAny(visible, "=+-@")
}

func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}
