package plain

import (
	"errors"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// ErrNoMetric is the fault of a record that measures nothing.
var ErrNoMetric = errors.New("the record has no numeric field to take as a metric")

// A Converter makes runs of the plain records of one input. The zero value is ready for use.
type Converter struct {
	// Settings name the fields that are config whatever their type.
	Settings []string
	// UnreadTime is the first time stamp that could not be read, if any.
	UnreadTime string

	byKey map[string]*field
	// byPosition holds the field last seen at each position. Records are mostly alike, so it saves a look-up.
	byPosition []*field
	// cells is memory that Object reuses.
	cells    []Cell
	template template
}

// Measures reports whether a number under this key would be a metric.
func (c *Converter) Measures(key string) bool { return c.field(key).measures() }

// Row fills run, whose memory it reuses, from cells whose types are settled.
func (c *Converter) Row(cells []Cell, run *record.Run) error {
	// Roles is made anew, since copies of the last run may share it.
	*run = record.Run{
		Inferred: true,
		Config:   run.Config[:0],
		Metrics:  run.Metrics[:0],
		Units:    run.Units[:0],
		Meta:     run.Meta[:0],
	}

	for i := range cells {
		cell := &cells[i]
		if !cell.IsNumber {
			cell.Text = strings.TrimSpace(cell.Text)
			if IsMissing(cell.Text) {
				continue
			}
		}
		c.addCell(run, c.fieldAt(i, cell.Key), cell)
	}

	if len(run.Metrics) == 0 && !run.Failed() {
		return ErrNoMetric
	}
	return nil
}

// addCell puts a cell where its field's kind and its own type say that it belongs.
func (c *Converter) addCell(run *record.Run, f *field, cell *Cell) {
	switch f.kind {
	case byType:
		addByType(run, f, cell)
	case setting:
		addSetting(run, f, cell)
	case perRun:
		addMeta(run, f, cell)
	case timestamp:
		c.addTimestamp(run, f, cell)
	case timestampOrMetric:
		addTimeOrMetric(run, f, cell)
	case status:
		addStatus(run, f, cell)
	case withheld:
		if cell.IsNumber && !f.mayBeNumericSecret() {
			addMetric(run, f, cell)
		}
	}
}

// addByType makes a metric of a number, and a setting of any text but a time or a list of samples.
func addByType(run *record.Run, f *field, cell *Cell) {
	if cell.IsNumber {
		addMetric(run, f, cell)
		return
	}

	isTime := noteTime(run, cell)
	if isTime || isSampleList(cell.Text) {
		addMeta(run, f, cell)
	} else {
		addSetting(run, f, cell)
	}
}

// addTimestamp keeps a time stamp in the meta, even one that cannot be read.
func (c *Converter) addTimestamp(run *record.Run, f *field, cell *Cell) {
	isTime := noteTime(run, cell)
	if !isTime && c.UnreadTime == "" {
		c.UnreadTime = strings.Clone(cell.Text)
	}
	addMeta(run, f, cell)
}

func addTimeOrMetric(run *record.Run, f *field, cell *Cell) {
	isTime := noteTime(run, cell)
	switch {
	case isTime:
		addMeta(run, f, cell)
	case cell.IsNumber:
		addMetric(run, f, cell)
	default:
		addSetting(run, f, cell)
	}
}

// noteTime reports whether the cell is a time. A record's first time becomes the run's.
func noteTime(run *record.Run, cell *Cell) bool {
	t, ok := timeOf(cell)
	if ok && run.Time == "" {
		run.Time = parse.Stamp(t)
	}
	return ok
}

// addStatus fails the run if the cell says so. A status that is neither good nor bad is a setting.
func addStatus(run *record.Run, f *field, cell *Cell) {
	switch {
	case isFailure(cell.Text):
		run.Status = record.StatusFailed
		run.Reason = "its status is " + cell.Text
	case !isSuccess(cell.Text):
		addSetting(run, f, cell)
	}
}

func addMetric(run *record.Run, f *field, cell *Cell) {
	f.heldMetric = true
	run.AddMetric(f.name, cell.Number, f.unit)
}

func addSetting(run *record.Run, f *field, cell *Cell) {
	run.Config.Set(f.name, settingOf(cell))
	if role := configRole(f.name); role != "" {
		run.Roles.Set(f.name, role)
	}
}

func addMeta(run *record.Run, f *field, cell *Cell) {
	run.Meta.Set(f.name, settingOf(cell))
	if role := metaRole(f.name); role != "" {
		run.Roles.Set(f.name, role)
	}
}

// field returns what is known of a key.
func (c *Converter) field(key string) *field {
	if f := c.byKey[key]; f != nil {
		return f
	}

	// The key may be part of a large chunk of input, which the map must not keep alive.
	key = strings.Clone(key)
	f := newField(key, c.Settings)
	if c.byKey == nil {
		c.byKey = map[string]*field{}
	}
	c.byKey[key] = f
	return f
}

// fieldAt is field for the key at a position in a record.
func (c *Converter) fieldAt(position int, key string) *field {
	for len(c.byPosition) <= position {
		c.byPosition = append(c.byPosition, nil)
	}

	f := c.byPosition[position]
	if f == nil || f.key != key {
		f = c.field(key)
		c.byPosition[position] = f
	}
	return f
}
