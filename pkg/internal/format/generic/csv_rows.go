package generic

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// readRow emits the runs of one row. A cell that should be a number and is not costs that cell alone.
func (t *table) readRow(texts []string, line int) error {
	t.rows++
	if err := t.watchForMark(texts, line); err != nil {
		return err
	}

	isSummary := t.summaries.take(texts, line)
	if isSummary {
		return nil
	}
	if t.isHeader(texts) {
		return t.explainHeader(line)
	}

	hasBadCell := false
	for i := range t.columns {
		fault := t.readCell(&t.cells[i], &t.columns[i], texts[i])
		if fault != "" {
			t.in.BadLine(line, fault+t.titleHint(texts))
			hasBadCell = true
		}
		if t.cells[i].IsNumber {
			t.noteStrayMark(&t.columns[i], texts[i], t.cells[i].Number, line)
		}
	}

	if len(t.runColumns) > 0 {
		t.emitRuns(t.cells, line)
		return nil
	}
	emitted := t.emit(t.cells)
	if !emitted && !hasBadCell {
		t.in.BadLine(line, "the row has no number to take as a metric")
	}

	// A bad cell has been emptied, but it must be reported again in each row that has it.
	if hasBadCell && t.shortcut != nil {
		t.shortcut.forgetRow()
	}
	return nil
}

// isHeader reports whether a row is another header: it has a word in every column of
// numbers, and either starts as the header does or stands right below it.
func (t *table) isHeader(texts []string) bool {
	startsAlike := texts[t.first] == t.layout.Header[t.first]
	if t.rows > 1 && (!startsAlike || texts[t.first] == "") {
		return false
	}

	words := 0
	for i, c := range t.columns {
		if !t.isMetric(c) || c.numbers == 0 {
			continue
		}
		if sheet.LooksNumeric(texts[i]) || plain.IsMissing(texts[i]) || isNoNumber(texts[i]) {
			return false
		}
		words++
	}
	return words > 0 && (startsAlike || (words > 1 && !t.recurs(texts)))
}

// recurs reports whether the first row's first cell comes again, which shows that the row is a run.
func (t *table) recurs(texts []string) bool {
	return len(lists.Filter(t.layout.Sample, func(row []string) bool { return row[t.first] == texts[t.first] })) > 1
}

func (t *table) explainHeader(line int) error {
	if t.rows > 1 {
		return &source.LineError{Line: line, Message: sheet.SecondTable}
	}

	const message = "this row and line %d both look like the header; keep one header row, with a name for each column"
	return &source.LineError{Line: line, Message: fmt.Sprintf(message, t.layout.HeaderLine)}
}

// titleHint adds to the fault of a cell in the first row, which may be the true header.
func (t *table) titleHint(texts []string) string {
	mayBeHeader := t.rows == 1 && !slices.ContainsFunc(texts, sheet.LooksNumeric) && !t.recurs(texts)
	if !mayBeHeader {
		return ""
	}
	return fmt.Sprintf("; if line %d is a title, put a blank line below it", t.layout.HeaderLine)
}

// emit makes a run of cells, and reports whether they held one.
func (t *table) emit(cells []plain.Cell) bool {
	err := t.converter.Row(cells, &t.converter.row)

	// A request without numbers counts among those that failed.
	if err != nil && !t.perRequest {
		return false
	}

	lent := t.in.EmitRow(&t.converter.row)
	if t.shortcut != nil {
		t.shortcut.note(cells, lent)
	}
	return true
}

// readCell fills a cell, in its column's unit. If a metric's cell cannot be read, it empties it, and says why.
func (t *table) readCell(cell *plain.Cell, c *column, text string) (fault string) {
	*cell = plain.Cell{Key: c.key, Text: text}
	if !c.numeric || c.part == ofNoRun || plain.IsMissing(text) {
		return ""
	}

	number, cellUnit, isNumber := t.mark.Quantity(text)
	fits := isNumber
	switch {
	case isNumber && cellUnit != "":
		number, fits = unit.Convert(number, cellUnit, c.unit)
	case isNumber && c.unitInCells:
		fits = number == 0
	}

	if !fits {
		_, isTime := parse.Time(text)
		if isTime || t.isLateText(c, text) || c.tellsOfFailedRun(text) || !t.isMetric(*c) || t.tellsOutcome(*cell) {
			return ""
		}
		cell.Text = ""
		return whyUnread(*c, text, cellUnit, isNumber)
	}

	c.hasHadNumber = true
	cell.Number = number
	cell.IsNumber = true
	// A number that becomes a setting keeps its text, which must not depend on how the file spells numbers.
	if t.mark == ',' || cellUnit != "" || strings.Contains(text, ",") {
		cell.Text = record.Number(number).String()
	}
	return ""
}

// isLateText reports whether a cell is a word in a column that was empty in the first rows, as one of remarks may be.
func (t *table) isLateText(c *column, text string) bool {
	if c.hasHadNumber || c.part != ofEveryRun {
		return false
	}
	_, unitName := plain.SplitUnit(c.key)
	return unitName == "" && t.isWord(text) && !sheet.LooksNumeric(text)
}

// tellsOutcome reports whether a text says that its run failed or succeeded, as one in a column of errors does.
func (t *table) tellsOutcome(cell plain.Cell) bool {
	var run record.Run
	_ = t.converter.Row([]plain.Cell{cell}, &run) // one text is no metric
	return len(run.Config) == 0 && len(run.Meta) == 0
}

// whyUnread says why a cell is not a number in its column's unit.
func whyUnread(c column, text, cellUnit string, isNumber bool) string {
	start := fmt.Sprintf("%s is %.60q, ", c.heading, text)
	switch {
	case !isNumber && (c.part == ofOneRun || isNoNumber(text)):
		return start + "not a number"
	case !isNumber && sheet.LooksNumeric(text):
		return start + "with another decimal mark than the table's; make them alike, or give `bx-scan --decimal`"
	case !isNumber:
		return start + "not a number; if the column is a setting, give --config " + phrase.ShellWord(c.name())
	case cellUnit == "":
		return start + "without the unit that its other cells have; give it one, or put the unit in the heading"
	case c.unit == "":
		return start + "with a unit that its other cells lack; put their unit in the heading, in brackets"
	}
	return start + "which cannot be given in " + c.unit
}
