package plain

import (
	"slices"

	"bx/pkg/record"
)

// A template is a record that had only plain words and numbers, with the run that
// it gave. Most records are like the one before, and need only their values put
// into the same run. This is a shortcut, which never changes a result.
type template struct {
	run   *record.Run
	cells []Cell
}

// minEpoch is the number below which none is read as a time stamp.
const minEpoch = 1e9

// makeTemplate makes a template of a record that has just been converted, if it is simple enough.
func (c *Converter) makeTemplate(cells []Cell, run *record.Run) {
	c.template.run = nil
	if len(run.Config)+len(run.Metrics) != len(cells) {
		return
	}

	for i, cell := range cells {
		f := c.fieldAt(i, cell.Key)
		isMetric := cell.IsNumber && f.measures()
		isSetting := !cell.IsNumber && (f.kind == byType || f.kind == setting) && isPlainWord(cell.Text)
		if !isMetric && !isSetting {
			return
		}
	}

	c.template.run = run
	c.template.cells = append(c.template.cells[:0], cells...)
}

// refill puts the cells into the run, and reports whether they fit the template.
// If they do not, the run must be filled anew.
func (c *Converter) refill(cells []Cell, run *record.Run) bool {
	if c.template.run != run || len(cells) != len(c.template.cells) {
		return false
	}

	var settings, metrics int
	for i := range cells {
		cell := &cells[i]
		model := &c.template.cells[i]
		switch {
		case cell.IsNumber != model.IsNumber || cell.Key != model.Key:
			return false
		case !cell.IsNumber && isPlainWord(cell.Text):
			run.Config[settings].Value = record.Text(cell.Text)
			settings++
		case cell.IsNumber && (cell.Number < minEpoch || c.byPosition[i].kind == byType):
			run.Metrics[metrics].Value = cell.Number
			metrics++
		default:
			return false
		}
	}

	// Copies of the last run may share its roles.
	run.Roles = slices.Clone(run.Roles)
	return true
}

// isPlainWord reports whether text is a setting just as it stands: it is not missing,
// padded, a number, a time, a list or a truth value, and can hold no credential.
func isPlainWord(text string) bool {
	if text == "" || isBool(text) {
		return false
	}

	const lowerCaseBit = 0x20
	first := text[0] | lowerCaseBit
	if first < 'a' || first > 'z' {
		return false
	}

	for i := range len(text) {
		// Credentials are found by the "=" or ":" before them.
		if c := text[i]; c <= ' ' || c > '~' || c == '=' || c == ':' {
			return false
		}
	}

	// The words for a missing value all start with one of these letters, and IsMissing is slow.
	mayBeMissing := first == 'n' || first == 'u'
	return !mayBeMissing || !IsMissing(text)
}
