package generic

import (
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// A rowShortcut reads the rows of a table that differ from an earlier one only in their measurements and tags.
type rowShortcut struct {
	table  *table
	memory stencil.Memory
	// fields and lent describe the last row and its run. fields is nil unless others may be read like it.
	fields []stencil.Field
	lent   *record.Run
}

// suitsShortcut reports whether each row is one run, of settings and of numbers that are spelt as in JSON.
func (t *table) suitsShortcut() bool {
	isPlainText := t.mark == '.' && !t.awaitsMark && !t.layout.IsDrawn()
	if !isPlainText || len(t.runColumns) > 0 || t.perRequest || len(t.layout.Sample) == 0 {
		return false
	}

	for i, c := range t.columns {
		if c.unitInCells || t.isPatchy(c) || !t.converter.MayBeSteady(t.previewCell(c, t.layout.Sample[0][i])) {
			return false
		}
	}
	return true
}

// isPatchy reports whether a column has a value in many of the first rows, and none in many. No one stencil fits both.
func (t *table) isPatchy(c column) bool {
	const manyShare = 0.1

	withValue := c.filled
	if c.numeric {
		withValue = c.numbers
	}
	rows := len(t.layout.Sample)
	return float64(min(withValue, rows-withValue)) > manyShare*float64(rows)
}

// Take implements [sheet.Shortcut].
func (s *rowShortcut) Take(line []byte) bool {
	setup := s.memory.RecallLine(line)
	if setup == nil {
		s.forgetRow()
		return false
	}

	metrics := setup.Run.Metrics
	s.table.rows++
	s.table.summaries.count(metrics[len(metrics)-1].Value)
	s.table.in.EmitAgain(setup)
	return true
}

// Show implements [sheet.Shortcut].
func (s *rowShortcut) Show(line []byte) {
	if s.fields != nil {
		s.memory.Learn(line, s.lent, stencil.GapsOfCells(s.table.layout.Delimiter, s.fields))
	}
}

// Foresee implements [sheet.Shortcut].
func (s *rowShortcut) Foresee(text []byte) { s.memory.Foresee(text) }

// forgetRow keeps others from being read like the last row.
func (s *rowShortcut) forgetRow() { s.fields = nil }

// note takes the cells of a row that has been read in the plain way, and the run that the sink has borrowed, if any.
func (s *rowShortcut) note(cells []plain.Cell, lent *record.Run) {
	if lent == nil {
		return
	}

	t := s.table
	fields := t.converter.StencilFields(cells, &t.converter.row)
	if fields == nil {
		return
	}

	lastMetric := -1
	for i := range cells {
		// A word among numbers, or a blank in place of a setting, may mark a summary in a later row.
		c := t.columns[i]
		isWord := !cells[i].IsNumber && !plain.IsMissing(cells[i].Text)
		if (c.numeric && isWord) || (cells[i].Text == "" && t.isUsuallySet(c)) {
			return
		}
		if fields[i].Kind == stencil.Metric {
			lastMetric = i
		}
	}

	// Take gives the last metric to the search for summaries.
	if lastMetric >= 0 && lastMetric == t.summaries.metric {
		s.fields = fields
		s.lent = lent
	}
}
