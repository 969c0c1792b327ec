package generic

import (
	"fmt"
	"math"
	"strings"

	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// chooseMark takes the decimal mark that the user gave, or else infers it from the first rows.
func (t *table) chooseMark(given string) error {
	switch given {
	case "point":
		t.mark = '.'
		return nil
	case "comma":
		t.mark = ','
		return nil
	}

	// Where commas part the cells, the mark is a point unless the first rows show otherwise.
	t.awaitsMark = t.layout.Delimiter != ',' && !sheet.ShowsMark(t.layout.Sample...)
	return t.inferMark(t.layout.Sample...)
}

// watchForMark infers the mark from a later row, if that is the first to show one.
func (t *table) watchForMark(texts []string, line int) error {
	if !t.awaitsMark || !sheet.ShowsMark(texts) {
		return nil
	}

	t.awaitsMark = false
	if err := t.inferMark(texts); err != nil {
		return &source.LineError{Line: line, Message: err.Error()}
	}
	return nil
}

func (t *table) inferMark(rows ...[]string) error {
	mark, doubt, err := t.layout.DecimalIn(rows...)
	if doubt != "" {
		t.in.Sink.Note(t.in.File.Name + ": " + doubt)
	}
	t.mark = mark
	return err
}

// noteStrayMark tells the user, once for a column, of a cell such as 100.123 among ones such as 100,12.
// It is a sound number with a thousands separator, but a row from another source is likelier.
func (t *table) noteStrayMark(c *column, text string, number float64, line int) {
	// With the other mark the number would be a thousandth as large, and so near the others.
	const minRatio, maxRatio = 300, 3000

	size := math.Abs(number)
	if size <= minRatio*c.largestFraction || size >= maxRatio*c.largestFraction {
		return
	}
	mark := string(rune(t.mark))
	if !sheet.FitsBothMarks(text) || strings.Contains(text, mark) {
		return
	}

	const message = "%s:%d: %s is %q, which is read as %v because the table's decimal mark is %q; " +
		"if that is wrong, make the marks alike"
	t.in.Sink.Note(fmt.Sprintf(message, t.in.File.Name, line, c.heading, text, record.Number(number), mark))
	c.largestFraction = 0
}
