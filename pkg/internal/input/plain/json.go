package plain

import (
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/record"
)

// Object fills run from a JSON object. Nested keys are joined with dots.
func (c *Converter) Object(object jsondoc.Node, run *record.Run) error {
	c.cells = Flatten(c.cells[:0], "", object)
	return c.FromJSON(c.cells, run)
}

// Flatten appends the scalars of an object, at any depth, under dotted keys.
// A list is one text. Nulls, and numbers that are not finite, are left out.
func Flatten(cells []Cell, prefix string, object jsondoc.Node) []Cell {
	for key, value := range object.Members() {
		switch {
		case value.IsObject():
			cells = Flatten(cells, prefix+key+".", value)
		case value.IsNumber():
			if x, finite := value.Float(); finite {
				cells = append(cells, Cell{Key: prefix + key, Text: value.Raw(), IsNumber: true, Number: x})
			}
		case value.Exists():
			cells = append(cells, Cell{Key: prefix + key, Text: value.Text()})
		}
	}
	return cells
}

// FromJSON is Row for JSON, where a quoted number is text unless its key is
// known to hold numbers or the record has no other metric. If run is the last
// call's, the caller must not have changed it.
func (c *Converter) FromJSON(cells []Cell, run *record.Run) error {
	refilled := c.refill(cells, run)
	if refilled {
		return nil
	}

	c.unquoteNumbers(cells)
	l := c.layoutOf(cells)
	failure := c.takeStandIns(cells)
	err := c.fill(cells, run, l)
	if failure != "" && (err == nil || errors.Is(err, ErrNoMetric)) {
		fail(run, failure)
		err = nil
	}

	c.makeTemplate(cells, run)
	return err
}

// unquoteNumbers marks as numbers the quoted ones that are meant as metrics.
func (c *Converter) unquoteNumbers(cells []Cell) {
	hasMetric := c.hasMetric(cells)
	for i := range cells {
		cell := &cells[i]
		startsLikeNumber := cell.Text != "" && cell.Text[0] <= '9'
		if cell.IsNumber || !startsLikeNumber {
			continue
		}

		f := c.fieldAt(i, cell.Key)
		if f.kind == withheld && !f.heldMetric {
			continue
		}

		text := strings.TrimSpace(cell.Text)
		holdsNumbers := f.heldMetric || f.unit != "" || f.kind == timestampOrMetric || f.looksMeasured(text)
		if holdsNumbers || f.counter.isOutcome() || (!hasMetric && !c.hasDuration(cells)) {
			cell.Number, cell.IsNumber = parse.Number(text)
		}
		if !cell.IsNumber && f.isNamedAsMetric() {
			readQuantity(f, cell)
		}
	}
}

func (f *field) isNamedAsMetric() bool {
	isNamedSo := f.likelihood == sure || f.share != nil || f.part == resultPart
	return f.mayMeasure() && (f.heldMetric || isNamedSo)
}

// readQuantity reads a measurement such as "12.5 ms" or "1,234.5". The cell's key gets any unit, as a heading has it.
func readQuantity(f *field, cell *Cell) {
	text := strings.TrimSpace(cell.Text)
	number, unitName, ok := sheet.Mark('.').Quantity(text)
	if !ok || hasDoubtfulComma(text) {
		return
	}

	if unitName == "" {
		cell.Number, cell.IsNumber = number, true
		return
	}
	if f.unit != "" {
		cell.Number, cell.IsNumber = unit.Convert(number, unitName, f.unit)
		return
	}
	if key := cell.Key + " (" + unitName + ")"; bracketedUnit().MatchString(key) {
		*cell = Cell{Key: key, Text: text, IsNumber: true, Number: number}
	}
}

// hasMetric looks for a number under a name that says nothing against its being a metric.
func (c *Converter) hasMetric(cells []Cell) bool {
	for i := range cells {
		if cells[i].IsNumber && c.fieldAt(i, cells[i].Key).kind == byType {
			return true
		}
	}
	return false
}

// hasDuration looks for a number under a name such as "time" that is no time stamp.
func (c *Converter) hasDuration(cells []Cell) bool {
	return slices.ContainsFunc(cells, func(cell Cell) bool {
		_, isEpoch := parse.Epoch(cell.Number)
		return cell.IsNumber && !isEpoch && c.field(cell.Key).kind == timestampOrMetric
	})
}
