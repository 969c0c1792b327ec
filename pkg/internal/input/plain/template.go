package plain

import (
	"bx/pkg/record"
)

// A template is a record that had only plain words and numbers. Most records
// are like the one before, and need only their values put into the same run.
type template struct {
	run   *record.Run
	cells []Cell
}

// isWord reports whether text is a setting by every rule: not missing, padded, a number, a time, a list or a truth value.
func isWord(text string) bool {
	if text == "" || text[0]|0x20 < 'a' || text[0]|0x20 > 'z' || text == "true" || text == "false" {
		return false
	}
	for i := range len(text) {
		// Credentials are found by the signs around them.
		if c := text[i]; c <= ' ' || c > '~' || c == '=' || c == ':' {
			return false
		}
	}
	return text[0]|0x20 != 'n' && text[0]|0x20 != 'u' || !IsMissing(text)
}

// remember makes a template of a record that has just been converted, if it is that simple.
func (c *Converter) remember(cells []Cell, run *record.Run) {
	c.last = template{cells: c.last.cells[:0]}
	if len(run.Config)+len(run.Metrics) != len(cells) {
		return
	}
	for i, cell := range cells {
		role := c.fieldAt(i, cell.Key).role
		if cell.IsNumber && role != byType && role != stampOrMetric || !cell.IsNumber && (role != byType && role != setting || !isWord(cell.Text)) {
			return
		}
	}
	c.last = template{run, append(c.last.cells, cells...)}
}

// refill reports whether the cells fit the template, and if so has put them into the run.
func (c *Converter) refill(cells []Cell, run *record.Run) bool {
	if c.last.run != run || len(cells) != len(c.last.cells) {
		return false
	}
	settings, metrics := 0, 0
	for i := range cells {
		cell, like := &cells[i], &c.last.cells[i]
		switch {
		case cell.IsNumber != like.IsNumber || cell.Key != like.Key:
			return false
		case !cell.IsNumber && isWord(cell.Text):
			run.Config[settings].Value = record.Text(cell.Text)
			settings++
		// Under a name such as "time", a large number may be a time stamp.
		case cell.IsNumber && (cell.Number < 1e9 || c.recent[i].role == byType):
			run.Metrics[metrics].Value = cell.Number
			metrics++
		default:
			return false
		}
	}
	return true
}
