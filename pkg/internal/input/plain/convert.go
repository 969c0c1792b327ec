package plain

import (
	"errors"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// A Cell is one field of a plain record.
type Cell = jsondoc.Scalar

// A Converter makes runs of the plain records of one input.
type Converter struct {
	// Settings name the fields that are config whatever their type.
	Settings []string
	// UnreadTime is the first time stamp that could not be read, if any.
	UnreadTime string

	fields map[string]*field
	cells  []Cell
	// recent holds the field of each position in the last record, as records are mostly alike.
	recent []*field
	last   template
}

// ErrNoMetric is the fault of a record that measures nothing.
var ErrNoMetric = errors.New("the record has no numeric field to take as a metric")

func (c *Converter) field(key string) *field {
	f := c.fields[key]
	if f == nil {
		if c.fields == nil {
			c.fields = map[string]*field{}
		}
		key = strings.Clone(key)
		f = describe(key, c.Settings)
		c.fields[key] = f
	}
	return f
}

func (c *Converter) fieldAt(position int, key string) *field {
	if position >= len(c.recent) {
		c.recent = append(c.recent, make([]*field, position+1-len(c.recent))...)
	}
	if f := c.recent[position]; f == nil || f.key != key {
		c.recent[position] = c.field(key)
	}
	return c.recent[position]
}

// Measures reports whether a number under this key would be a metric.
func (c *Converter) Measures(key string) bool {
	role := c.field(key).role
	return role == byType || role == stampOrMetric
}

// Object fills run from a JSON object. Nested keys are joined with dots.
func (c *Converter) Object(object jsondoc.Node, run *record.Run) error {
	c.cells = Flatten(c.cells[:0], "", object)
	return c.FromJSON(c.cells, run)
}

// Flatten appends the scalars of an object, at any depth, under dotted keys.
// A list of scalars is one text.
func Flatten(cells []Cell, prefix string, object jsondoc.Node) []Cell {
	for key, value := range object.Members() {
		switch {
		case value.IsObject():
			cells = Flatten(cells, prefix+key+".", value)
		case value.IsNumber():
			x, ok := value.Float()
			if ok {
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
	if c.refill(cells, run) {
		return nil
	}
	defer c.remember(cells, run)
	hasMetric := false
	for i := 0; i < len(cells) && !hasMetric; i++ {
		hasMetric = cells[i].IsNumber && c.fieldAt(i, cells[i].Key).role == byType
	}
	for i := range cells {
		cell := &cells[i]
		if cell.IsNumber || cell.Text == "" || cell.Text[0] > '9' {
			continue
		}
		if f := c.fieldAt(i, cell.Key); f.numeric || f.unit != "" || f.role == stampOrMetric || !hasMetric && !c.hasTimeMetric(cells) {
			cell.Number, cell.IsNumber = parse.Number(strings.TrimSpace(cell.Text))
		}
	}
	return c.Row(cells, run)
}

// hasTimeMetric looks for a bare number under a name such as "time".
func (c *Converter) hasTimeMetric(cells []Cell) bool {
	return slices.ContainsFunc(cells, func(cell Cell) bool {
		_, epoch := parse.Epoch(cell.Number)
		return cell.IsNumber && !epoch && c.field(cell.Key).role == stampOrMetric
	})
}

// Row fills run, whose memory it reuses, from cells whose types are settled.
func (c *Converter) Row(cells []Cell, run *record.Run) error {
	*run = record.Run{Inferred: true, Config: run.Config[:0], Metrics: run.Metrics[:0], Units: run.Units[:0], Meta: run.Meta[:0]}
	for i := range cells {
		cell := &cells[i]
		if !cell.IsNumber {
			if cell.Text = strings.TrimSpace(cell.Text); IsMissing(cell.Text) {
				continue
			}
		}
		c.place(c.fieldAt(i, cell.Key), cell, run)
	}
	if len(run.Metrics) == 0 && !run.Failed() {
		return ErrNoMetric
	}
	return nil
}

func (c *Converter) place(f *field, cell *Cell, run *record.Run) {
	role := f.role
	if role == withheld && cell.IsNumber && !strings.ContainsAny(f.name, "pP") {
		role = byType // a count of tokens, as opposed to a numeric password or PIN
	}
	if role == stamp || role == stampOrMetric || !cell.IsNumber && role == byType {
		t, ok := parse.Time(cell.Text)
		if !ok && cell.IsNumber {
			t, ok = parse.Epoch(cell.Number)
		}
		if ok && run.Time == "" {
			run.Time = parse.Stamp(t)
		}
		if !ok && role == stamp && c.UnreadTime == "" {
			c.UnreadTime = strings.Clone(cell.Text)
		}
		if ok || role == stamp {
			role = perRun
		}
	}
	if role == status {
		if failed, known := isFailure(cell.Text); failed {
			scan.Fail(run, "its status is %s", cell.Text)
			return
		} else if known {
			return
		}
		role = setting
	}
	switch {
	case role == withheld:
	case role == perRun, !cell.IsNumber && role == byType && isNumberList(cell.Text):
		run.Meta.Set(f.name, settingOf(cell))
	case role != setting && cell.IsNumber:
		f.numeric = true
		run.AddMetric(f.name, cell.Number, f.unit)
	default:
		run.Config.Set(f.name, settingOf(cell))
	}
}

// isNumberList finds lists such as raw samples, which would make every run a configuration.
func isNumberList(text string) bool {
	numbers, ok := jsonscalar.Numbers(text)
	return ok && slices.ContainsFunc(numbers, func(x float64) bool { return x != math.Trunc(x) })
}

func settingOf(cell *Cell) record.Value {
	if cell.IsNumber && math.Abs(cell.Number) < 1<<53 && (!strings.Contains(cell.Text, ".") || cell.Number == math.Trunc(cell.Number)) {
		return record.Number(cell.Number)
	}
	if cell.IsNumber || cell.Text == "true" || cell.Text == "false" {
		return record.Infer(cell.Text)
	}
	return record.Text(secret.Scrub(norm.NFC.String(cell.Text)))
}
