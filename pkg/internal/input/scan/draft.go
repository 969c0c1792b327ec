package scan

import (
	"math"
	"slices"

	"bx/pkg/record"
	"bx/pkg/stats"
)

// A Draft is a run that a reader is filling in. Start one with [Input.NewDraft],
// and end it with [Input.EmitDraft], which works out the run's identity.
//
// The embedded run holds the usual metrics. The extra ones, which only --all
// shows, are kept apart until the end. So a reader may add both kinds in any
// order, and a run has the same identity with and without --all.
type Draft struct {
	record.Run
	// ProducerID is what the tool's output offers to tell this run from any other,
	// such as a UUID. With it, a copy of the file gives the same identity, and so
	// is found to be a duplicate.
	ProducerID string

	// extra holds the extra metrics. It is nil if they are not wanted.
	extra *record.Run
	// discarded says that no metric is to be written.
	discarded bool
}

// NewDraft starts an empty run.
func (in *Input) NewDraft() *Draft {
	if in.All || in.Named != nil {
		return &Draft{extra: &record.Run{}}
	}
	return &Draft{}
}

// EmitDraft gives a run its identity, puts its extra metrics after the usual ones, and emits it.
func (in *Input) EmitDraft(draft *Draft) {
	run := &draft.Run
	run.Run = in.identity(run, draft.ProducerID)

	if extra := draft.extra; extra != nil {
		for _, metric := range extra.Metrics {
			if in.wants(metric.Key) {
				run.AddMetric(metric.Key, metric.Value, extra.Units.Get(metric.Key))
			}
		}
		for _, repeats := range extra.Repeats {
			if in.wants(repeats.Key) {
				run.Repeats.Set(repeats.Key, repeats.Value)
			}
		}
	}
	if draft.discarded {
		run.Metrics = nil
		run.Units = nil
		run.Repeats = nil
	}

	in.Emit(run)
}

func (in *Input) wants(extraMetric string) bool {
	return in.All || in.Named(extraMetric)
}

// WantsExtra reports whether extra metrics are kept, for a reader to which they are costly.
func (d *Draft) WantsExtra() bool { return d.extra != nil }

// AddExtra is [record.Run.AddMetric] for a metric that only --all shows.
func (d *Draft) AddExtra(name string, value float64, unit string) {
	if d.WantsExtra() {
		d.extra.AddMetric(name, value, unit)
	}
}

// AddRepeats sets a metric to the mean of measurements within one process, and
// keeps those if there are several. NaN stands for a missing one.
func (d *Draft) AddRepeats(name string, values []float64, unit string) {
	addRepeats(&d.Run, name, values, unit)
}

// AddExtraRepeats is [Draft.AddRepeats] for a metric that only --all shows.
func (d *Draft) AddExtraRepeats(name string, values []float64, unit string) {
	if d.WantsExtra() {
		addRepeats(d.extra, name, values, unit)
	}
}

func addRepeats(run *record.Run, name string, values []float64, unit string) {
	present := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(present) == 0 {
		return
	}

	run.AddMetric(name, stats.Mean(present), unit)
	if len(values) > 1 {
		run.Repeats.Set(name, values)
	}
}

// HasMetric reports whether a metric was added, as a usual one or as an extra one that is wanted.
func (d *Draft) HasMetric(name string) bool {
	_, found := d.Metrics.Lookup(name)
	if !found && d.WantsExtra() {
		_, found = d.extra.Metrics.Lookup(name)
	}
	return found
}

// HasAnyMetric reports whether [Draft.HasMetric] holds for any name.
func (d *Draft) HasAnyMetric() bool {
	return len(d.Metrics) > 0 || (d.WantsExtra() && len(d.extra.Metrics) > 0)
}

// DiscardMetrics keeps all metrics from being written, for a tool that fills a
// failed run with zeros. They still count towards the run's identity.
func (d *Draft) DiscardMetrics() { d.discarded = true }

// Fail marks the run as one that must not be averaged in.
func (d *Draft) Fail(format string, args ...any) { Fail(&d.Run, format, args...) }

// DeclareMeta says what a key of the run's meta means. It does nothing if the run lacks that key.
func (d *Draft) DeclareMeta(key, role string) {
	if !d.Meta.Get(key).Absent() {
		d.Roles.Set(key, role)
	}
}

// Declare gives a role, such as [record.RoleLoad] or [record.RoleWorkload], to those
// of the keys that the run has in its config or its meta.
func (d *Draft) Declare(role string, keys ...string) {
	for _, key := range keys {
		if !d.Config.Get(key).Absent() || !d.Meta.Get(key).Absent() {
			d.Roles.Set(key, role)
		}
	}
}
