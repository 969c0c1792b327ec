package plain

import "strings"

// Preview shows the converter a row ahead of its turn. What a cell means may depend on
// the others in its column, and a table's first row should be read as its last is.
func (c *Converter) Preview(row []Cell) {
	for i := range row {
		cell := row[i]
		cell.Text = strings.TrimSpace(cell.Text)
		if IsMissing(cell.Text) {
			continue
		}

		f := c.fieldAt(i, cell.Key)
		c.judgeLabel(f, &cell, row)
		if f.share != nil && cell.IsNumber {
			f.share.note(cell.Number)
		}
		if f.outcome != noOutcome && c.verdictOf(f, &cell, row) == succeeded {
			f.heldSuccess = true
		}
	}
}
