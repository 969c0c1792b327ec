package generic

import (
	"fmt"
	"regexp"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// readRow emits the run of one row. A cell that should be a number and is not costs that cell alone.
func (t *table) readRow(texts []string, line int) error {
	if t.isSummaryRow(texts) {
		const message = "%s:%d: the row %q sums up others, and is left out"
		t.in.Sink.Note(fmt.Sprintf(message, t.in.File.Name, line, texts[0]))
		return nil
	}

	t.cells = t.cells[:0]
	hasBadCell := false
	for i, c := range t.columns {
		cell, ok := t.readCell(c, texts[i])
		if ok {
			t.cells = append(t.cells, cell)
			continue
		}

		hasBadCell = true
		const message = "%s is %.60q, not a number; if the column is a setting, give --config %s"
		t.in.Problem(line, message, c.name(), texts[i], c.name())
	}

	var run record.Run
	err := t.converter.Row(t.cells, &run)
	switch {
	case err == nil || t.perRequest:
		// A request without numbers counts among those that failed.
		t.in.Emit(&run)
	case !hasBadCell:
		t.in.BadLine(line, "the row has no number to take as a metric")
	}
	return nil
}

// readCell reads a cell, in its column's unit. It reports false for a word among a metric's numbers.
func (t *table) readCell(c column, text string) (plain.Cell, bool) {
	cell := plain.Cell{Key: c.key, Text: text}
	if !c.numeric || plain.IsMissing(text) {
		return cell, true
	}

	number, cellUnit, isNumber := t.mark.Quantity(text)
	if isNumber && cellUnit != "" {
		number, isNumber = unit.Convert(number, cellUnit, c.unit)
	}
	if !isNumber {
		_, isTime := parse.Time(text)
		return cell, isTime || !t.isMetric(c)
	}

	cell.Number = number
	cell.IsNumber = true
	// A number that becomes a setting keeps its text, which must not depend on how the file spells numbers.
	if t.mark == ',' || cellUnit != "" || strings.Contains(text, ",") {
		cell.Text = record.Number(number).String()
	}
	return cell, true
}

// summaryLabel matches what a spreadsheet may have in the first cell of a row that sums up others.
var summaryLabel = regexp.MustCompile(`(?i)^(?:(?:grand |sub)?totals?|sum|average|avg|mean|median|std(?:dev)?):?$`)

// isSummaryRow tells a spreadsheet's total from the run of a benchmark that is named "sum".
func (t *table) isSummaryRow(texts []string) bool {
	label := texts[0]
	if !summaryLabel.MatchString(label) {
		return false
	}

	// No run has a word in a column of numbers, or leaves its settings blank.
	if t.columns[0].numeric {
		return true
	}
	for i, c := range t.columns {
		if texts[i] == "" && !t.isMetric(c) {
			return true
		}
	}

	// A benchmark that is named "total" would be repeated.
	uses := 0
	for _, row := range t.layout.Sample {
		if row[0] == label {
			uses++
		}
	}
	return uses <= 1 && strings.Contains(strings.ToLower(label), "total")
}
