package plain

import (
	"errors"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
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
	// LatePercent names a share that proved to be in percent after some of its values had been read as fractions.
	LatePercent string
	// Clean removes credentials from the runs. It is for callers that do not emit them through a scan, which does that.
	Clean bool
	// PerRequest says that each record is a request, whose times the caller judges.
	PerRequest bool
	// Limits bound the settings of a record. The zero value allows any number.
	Limits source.Limits

	byKey  map[string]*field
	places map[string]*places
	// byPosition holds the field last seen at each position. Records are mostly alike, so it saves a look-up.
	byPosition []*field
	// cells and stencilFields are memory that is reused.
	cells         []Cell
	stencilFields []stencil.Field
	template      template
}

// Measures reports whether a number under this key would be a metric.
func (c *Converter) Measures(key string) bool { return c.field(key).measures() }

// Row fills run, whose memory it reuses, from cells whose types are settled.
// If run is the last call's, the caller must not have changed it.
func (c *Converter) Row(cells []Cell, run *record.Run) error {
	if c.refill(cells, run) {
		return nil
	}

	err := c.fill(cells, run, flatLayout)
	c.makeTemplate(cells, run)
	return err
}

func (c *Converter) fill(cells []Cell, run *record.Run, l layout) error {
	// Roles is made anew, since copies of the last run may share it.
	*run = record.Run{
		Inferred: true,
		Config:   run.Config[:0],
		Metrics:  run.Metrics[:0],
		Units:    run.Units[:0],
		Meta:     run.Meta[:0],
	}

	describesOthers := false
	hasDoubtfulTime := false
	for i := range cells {
		cell := &cells[i]
		if !cell.IsNumber {
			cell.Text = strings.TrimSpace(cell.Text)
			if cell.Text == "" {
				c.addBlank(run, i, cell)
			}
			if IsMissing(cell.Text) {
				continue
			}
		}

		f := c.fieldAt(i, cell.Key)
		describesOthers = describesOthers || f.namesUnit || f.tellsOfRequests()
		hasDoubtfulTime = hasDoubtfulTime || (cell.IsNumber && f.isDoubtfulTime(cell.Number))
		if f.outcome != noOutcome && c.addOutcome(run, f, cell, cells) {
			continue
		}
		if l.sorts(f) && addBesideResults(run, f, cell) {
			continue
		}
		c.judgeLabel(f, cell, cells)
		c.addCell(run, f, cell)

		if err := c.Limits.CheckKeys(len(run.Config)); err != nil {
			return err
		}
	}

	if hasDoubtfulTime && !c.PerRequest {
		c.checkDurations(run, cells)
	}
	if describesOthers {
		c.addCounts(run, cells)
		c.addUnitFields(run, cells)
	}
	if c.Clean {
		clean(run.Config)
		clean(run.Meta)
	}

	if len(run.Metrics) == 0 && !run.Failed() {
		return ErrNoMetric
	}
	return nil
}

// addBlank fails a run that leaves blank a field in which others say that they succeeded.
func (c *Converter) addBlank(run *record.Run, position int, cell *Cell) {
	if f := c.fieldAt(position, cell.Key); f.mustTellSuccess() {
		fail(run, "its "+f.name+" is blank, where other runs say that they succeeded")
	}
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
	case withheld:
		addWithheld(run, f, cell)
	}
}

// addWithheld keeps a stand-in for a credential. That is no config unless runs differ in it.
func addWithheld(run *record.Run, f *field, cell *Cell) {
	if !secret.Is(f.name, cell.Text) {
		addByType(run, f, cell)
		return
	}

	f.setMeta(run, record.Text(secret.Withhold(cell.Text)))
	f.setRole(run, record.RoleSetting)
}

// addByType makes a metric of a number, and a setting of any text but a time or a list of samples.
func addByType(run *record.Run, f *field, cell *Cell) {
	if cell.IsNumber && f.holdsLabels {
		addLabel(run, f, cell)
		return
	}
	if cell.IsNumber && !f.isStampInUnit(cell.Number) {
		addMetric(run, f, cell)
		return
	}

	isTime := noteTime(run, cell)
	if isTime || cell.IsNumber || isSampleList(cell.Text) {
		addMeta(run, f, cell)
	} else {
		addSetting(run, f, cell)
	}
}

// addTimestamp keeps a time stamp in the meta, even one that cannot be read.
func (c *Converter) addTimestamp(run *record.Run, f *field, cell *Cell) {
	isTime := noteTime(run, cell) || noteSpokenTime(run, cell)
	if !isTime && c.UnreadTime == "" {
		c.UnreadTime = strings.Clone(cell.Text)
	}
	addMeta(run, f, cell)
}

func addTimeOrMetric(run *record.Run, f *field, cell *Cell) {
	isTime := noteTime(run, cell)
	switch {
	case cell.IsNumber && !isTime:
		addMetric(run, f, cell)
	case isTime, clockTime().MatchString(cell.Text), isSampleList(cell.Text):
		addMeta(run, f, cell)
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

// noteSpokenTime is noteTime for a date such as "2 Jan 2026".
func noteSpokenTime(run *record.Run, cell *Cell) bool {
	if cell.IsNumber {
		return false
	}

	t, ok := parse.SpokenTime(cell.Text)
	if ok && run.Time == "" {
		run.Time = parse.Stamp(t)
	}
	return ok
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
		c.places = map[string]*places{}
	}
	if c.places[f.name] == nil {
		c.places[f.name] = &places{}
	}
	f.places = c.places[f.name]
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
