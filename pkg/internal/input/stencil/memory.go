package stencil

import (
	"bytes"
	"slices"

	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/runline"
	"bx/pkg/record"
)

const (
	// maxSetups bounds the memory that the setups take.
	maxSetups = 1 << 14
	// patience is how many lines in a row must not fit before a stencil is made. So a short file never has one.
	patience = 1024
)

// A Memory gives the setup of a line that is like an earlier one. The zero value is ready for use.
type Memory struct {
	stencil *Stencil
	// model is the run of the line that the stencil was made of.
	model  record.Run
	setups map[string]*Setup
	places tagPlaces

	// isTrusted says that the last line was a usual one. Any other may have changed what the next one means.
	isTrusted bool
	// misfits counts the lines since the last that fitted, and recalled those that have been given a setup.
	misfits  int
	recalled int
	// delay adds to the patience. It grows with each stencil whose keys seldom came again.
	delay int

	// single holds one line at a time.
	single Batch
	// ahead is set while lines are foreseen.
	ahead *lookahead
}

// Stencil returns the stencil for the next lines, which may be nil.
func (m *Memory) Stencil() *Stencil { return m.stencil }

// Recall returns the setup of a batch's row, with the row's values in its run.
// If it returns nil, the line must be read in the plain way.
func (m *Memory) Recall(b *Batch, index int) *Setup {
	if !m.isTrusted || b.stencil != m.stencil {
		m.Distrust()
		return nil
	}
	setup := m.setups[string(b.key(index))]
	if setup == nil {
		m.Distrust()
		return nil
	}

	m.fill(setup, b, index)
	return setup
}

// fill puts the values of a batch's row into the run of its setup.
func (m *Memory) fill(setup *Setup, b *Batch, index int) {
	// All the setups share the model's metrics.
	for i, x := range b.metrics(index) {
		m.model.Metrics[i].Value = x
	}
	if len(m.places) > 0 {
		m.places.put(&setup.Run, b.tagsOf(index))
	}
	if b.isNamed(index) {
		setup.Run.Run = b.name(index)
		setup.Run.Seq = b.rows[index].position
	}
	m.recalled++
}

// RecallLine is Recall for a line that is in no batch. It keeps no reference to the line.
func (m *Memory) RecallLine(line []byte) *Setup {
	if m.ahead != nil {
		return m.recallForeseen()
	}
	if !m.isTrusted || !m.cut(line) {
		m.Distrust()
		return nil
	}
	return m.Recall(&m.single, 0)
}

// Distrust must be called for every line that is offered to neither Recall nor RecallLine.
func (m *Memory) Distrust() { m.isTrusted = false }

// Learn takes a line that has just been read in the plain way, and the run that it gave. The caller
// promises that the line would give the same run with other metrics and tags, and changes nothing in how
// others are read. Learn keeps no reference to the line or the run.
func (m *Memory) Learn(line []byte, run *record.Run, gaps GapFinder) {
	if !m.explains(line, run) {
		m.misfits++
		if m.misfits < patience+m.delay {
			return
		}
		m.startAnew(string(line), run, gaps)
		if !m.explains(line, run) {
			m.forget()
			return
		}
	}
	m.misfits = 0
	m.isTrusted = true
	m.remember(m.single.key(0), run)
}

func (m *Memory) startAnew(line string, run *record.Run, gaps GapFinder) {
	m.forget()
	m.stencil = newStencil(line, gaps(line))
	m.model = lastingCopy(run)
	m.model.Metrics = slices.Clone(run.Metrics)
	m.model.Meta = settings.Clone(run.Meta)
	m.places = placesIn(run.Meta, m.stencil.tagKeys)
	m.setups = map[string]*Setup{}
}

// forget drops the stencil and its setups.
func (m *Memory) forget() {
	delay := 0
	if m.recalled < len(m.setups) {
		delay = 2 * (m.delay + len(m.setups))
	}
	*m = Memory{delay: delay, single: m.single}
}

func (m *Memory) cut(line []byte) bool {
	m.single.Reset(m.stencil)
	return m.single.Add(line)
}

// explains reports whether the stencil finds in a line just what the plain way has found.
func (m *Memory) explains(line []byte, run *record.Run) bool {
	if !m.cut(line) || !runline.Alike(run, &m.model) {
		return false
	}

	// After a backslash, the byte that seems to close a setting may be a part of it.
	if bytes.IndexByte(m.single.key(0), '\\') >= 0 {
		return false
	}
	if m.single.isNamed(0) && (run.Run != string(m.single.names) || run.Seq != m.single.rows[0].position) {
		return false
	}

	tagged := record.Run{Meta: m.model.Meta}
	m.places.put(&tagged, m.single.tagsOf(0))
	if run.Time != tagged.Time || !slices.Equal(run.Meta, tagged.Meta) {
		return false
	}

	isValue := func(metric record.Entry[float64], x float64) bool { return metric.Value == x }
	return slices.EqualFunc(run.Metrics, m.single.metrics(0), isValue)
}

func (m *Memory) remember(key []byte, run *record.Run) {
	switch {
	case m.setups[string(key)] != nil:
	case len(m.setups) < maxSetups:
		setup := &Setup{Run: lastingCopy(run), Tagged: m.places.inMeta(), index: len(m.setups)}
		// The runs are given one at a time, so one list of metrics and one of meta serve them all.
		setup.Run.Metrics = m.model.Metrics
		setup.Run.Meta = m.model.Meta
		m.setups[string(key)] = setup
	case m.recalled < maxSetups/2:
		m.forget()
	}
}

// lastingCopy returns a run without metrics and meta that shares no list with one whose memory will be reused.
func lastingCopy(run *record.Run) record.Run {
	kept := *run
	kept.Metrics = nil
	kept.Config = settings.Clone(run.Config)
	kept.Meta = nil
	kept.Units = slices.Clone(run.Units)
	kept.Roles = slices.Clone(run.Roles)
	return kept
}
