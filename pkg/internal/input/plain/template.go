package plain

import (
	"slices"

	"bx/pkg/internal/base/secret"
	"bx/pkg/record"
)

// A template is a record that had only plain words and numbers, with the run that
// it gave. Most records are like the one before, and need only their values put
// into the same run. This is a shortcut, which never changes a result.
type template struct {
	run   *record.Run
	slots []slot
	// hasCounts says that some field counts requests.
	hasCounts bool
}

// A slot is one cell of a template.
type slot struct {
	key      string
	isNumber bool
	field    *field
	// fixedText is set if a record fits only with this very text, as for a unit or a good status.
	fixedText string
	// isConfig says that the cell with the fixed text gave a setting.
	isConfig bool
}

// makeTemplate makes a template of a record that has just been converted, if it is simple enough.
func (c *Converter) makeTemplate(cells []Cell, run *record.Run) {
	t := &c.template
	*t = template{slots: t.slots[:0]}
	if len(run.Meta) > 0 || len(run.Flags) > 0 || run.Failed() {
		return
	}

	leftOut := 0
	for i := range cells {
		f := c.fieldAt(i, cells[i].Key)
		s, isSimple := slotOf(f, &cells[i], run)
		if !isSimple {
			return
		}

		if s.fixedText != "" && !s.isConfig {
			leftOut++
		}
		t.hasCounts = t.hasCounts || f.tellsOfRequests()
		t.slots = append(t.slots, s)
	}

	if len(run.Config)+len(run.Metrics)+leftOut == len(cells) {
		t.run = run
	}
}

// slotOf reports false for a cell whose meaning may depend on its value or on other cells.
func slotOf(f *field, cell *Cell, run *record.Run) (slot, bool) {
	s := slot{key: f.key, isNumber: cell.IsNumber, field: f}
	isWord := !cell.IsNumber && isPlainWord(cell.Text)

	switch {
	case f.kind == withheld, cell.IsNumber && f.label != nil:
		return s, false
	case f.outcome.isCode(), !cell.IsNumber && (f.outcome != noOutcome || f.namesUnit):
		s.fixedText = cell.Text
		_, s.isConfig = run.Config.Lookup(f.name)
		return s, isWord || (cell.IsNumber && f.outcome.isCode())
	case cell.IsNumber:
		return s, f.measures() && f.heldMetric
	}
	return s, isWord && f.need == mayHoldText && (f.kind == byType || f.kind == setting)
}

// refill puts the cells into the run, and reports whether they fit the template.
// If they do not, the run must be filled anew.
func (c *Converter) refill(cells []Cell, run *record.Run) bool {
	if c.template.run != run || len(cells) != len(c.template.slots) {
		return false
	}

	var settings, metrics int
	for i := range cells {
		cell := &cells[i]
		s := &c.template.slots[i]
		switch {
		case cell.IsNumber != s.isNumber || cell.Key != s.key:
			return false
		case s.fixedText != "":
			if cell.Text != s.fixedText {
				return false
			}
			if s.isConfig {
				settings++
			}
		case !cell.IsNumber && isPlainWord(cell.Text):
			run.Config[settings].Value = record.Text(cell.Text)
			settings++
		case cell.IsNumber && cell.Number < s.field.minStamp && !s.field.isDoubtfulTime(cell.Number):
			run.Metrics[metrics].Value = cell.Number
			metrics++
		default:
			return false
		}
	}

	if c.template.hasCounts {
		run.Flags = nil
		c.addCounts(run, cells)
	}

	// Copies of the last run may share its roles.
	run.Roles = slices.Clone(run.Roles)
	return !run.Failed()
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

	if secret.MayHoldKey(text) {
		return false
	}

	// The words for a missing value all start with one of these letters, and IsMissing is slow.
	mayBeMissing := first == 'n' || first == 'u'
	return !mayBeMissing || !IsMissing(text)
}
