package scan

import (
	"fmt"
	"slices"

	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// Fail marks a run as one that must not be averaged in.
func Fail(run *record.Run, format string, args ...any) {
	run.Status = record.StatusFailed
	run.Reason = fmt.Sprintf(format, args...)
}

// Emit completes a run and sends it on. It adds where the run came from, the
// user's config, and an identity if the run has none. It removes credentials.
func (in *Input) Emit(run *record.Run) { in.EmitFrom(in.File, run) }

// EmitFrom is [Input.Emit] for a run that another file holds.
func (in *Input) EmitFrom(file *source.File, run *record.Run) { in.emit(file, run, nil) }

// EmitRow is [Input.Emit] for a reader that fills one run again for each row. It leaves that run as it is.
// If the sink has only borrowed the completed run, it returns that, which is valid until the next row.
func (in *Input) EmitRow(row *record.Run) (lent *record.Run) {
	run := &in.lent
	var configMemory record.Fields
	if Borrows(in.Sink) {
		configMemory = run.Config[:0]
		*run = *row
		lent = run
	} else {
		run = copyOfRow(row)
	}

	if in.Anonymous && !run.Failed() {
		in.emitAnonymous(run, configMemory)
	} else {
		in.emit(in.File, run, configMemory)
	}
	return lent
}

// EmitAgain emits the run of a setup that was learnt from one that [Input.EmitRow] returned.
func (in *Input) EmitAgain(setup *stencil.Setup) {
	if !in.Anonymous {
		setup.Run.Run = in.identity(&setup.Run, "")
		setup.Run.Seq = in.emitted + 1
	}
	in.emitted++
	in.Sink.(Borrower).RecordAgain(setup)
}

// emitAnonymous is emit for a row that is not told where it came from. Its reader has given it its roles.
func (in *Input) emitAnonymous(run *record.Run, configMemory record.Fields) {
	in.emitted++
	run.Format = in.Format
	scrubTexts(run)

	run.Config = in.appendScrubbed(configMemory, run.Config)
	run.Meta = in.appendScrubbed(nil, run.Meta)
	in.Sink.Record(run)
}

// copyOfRow leaves the config and the meta, since emitting a run copies those.
func copyOfRow(row *record.Run) *record.Run {
	run := *row
	run.Metrics = slices.Clone(run.Metrics)
	run.Units = slices.Clone(run.Units)
	return &run
}

// emit completes a run, whose config it builds in configMemory if that has room.
func (in *Input) emit(file *source.File, run *record.Run, configMemory record.Fields) {
	if run.Run == "" {
		run.Run = in.identity(run, "")
	}
	in.emitted++

	run.Format = in.Format
	run.Source = file.Name
	if run.Seq == 0 {
		run.Seq = in.emitted
	}
	if run.Status == "" {
		run.Status = record.StatusOK
	}
	scrubTexts(run)

	run.Config = in.appendFullConfig(configMemory, file, run.Config)
	if run.Config.Get(run.Axis).Absent() {
		run.Axis = ""
	}
	run.Meta = in.fullMeta(file, run.Meta)
	run.Roles = fullRoles(run)

	in.Sink.Record(run)
}

// appendFullConfig joins the user's config and the file's own. The user's wins, and
// comes first so that it leads the labels in reports.
func (in *Input) appendFullConfig(config record.Fields, file *source.File, own record.Fields) record.Fields {
	if in.UserConfig != nil {
		config = append(config, in.UserConfig(file)...)
	}
	return in.appendScrubbed(config, own)
}

// fullMeta puts the file's folder and name before the run's own meta.
func (in *Input) fullMeta(file *source.File, own record.Fields) record.Fields {
	if in.placed != file {
		in.placed = file
		in.place = in.appendScrubbed(nil, record.Fields{
			{Key: "dir", Value: record.Text(file.Dir())},
			{Key: "file", Value: record.Text(file.Base())},
		})
	}

	// The runs share the place for as long as they add nothing to it.
	return in.appendScrubbed(slices.Clip(in.place), own)
}
