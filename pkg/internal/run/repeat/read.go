package repeat

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bx/pkg/internal/format"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// read returns the runs and problems in what a command wrote: to {out} if it names that, and else to stdout.
func (x *execution) read() ([]record.Record, error) {
	name, described := stdoutName, "its stdout"
	if namesOut(x.command.line) {
		name, described = outName, "its folder "+outMark
	}

	reading := format.Options{All: x.All}
	options := scan.Options{Read: format.Reader(reading), Companion: format.Companions(reading)}
	files := source.Walk([]string{filepath.Join(x.workspace.dir, name)}, nil, x.Limits)

	found := &findings{execution: x}
	if err := scan.Records(files, options, found.take, found); err != nil {
		return nil, err
	}
	if found.runs > 0 {
		return found.records, nil
	}

	reason := described + " holds no runs that bx-scan reads"
	if found.whyNone != "" {
		reason += ": " + found.whyNone
	}
	return append(found.records, x.failedRun(x.explain(reason, x.workspace.stderr))...), nil
}

// findings are what a scan finds in the output of one execution. They are a [scan.Observer].
type findings struct {
	*execution
	records []record.Record
	runs    int
	// whyNone is the latest reason that a file gave no runs.
	whyNone string
}

func (f *findings) take(rec record.Record) error {
	switch rec := rec.(type) {
	case *record.Run:
		f.runs++
		f.relocate(rec)
	case *record.Problem:
		// The scan holds on to the problem that it gave.
		problem := *rec
		problem.Source = f.lasting(rec.Source)
		problem.Message = f.withoutSecrets(rec.Message)
		f.records = append(f.records, &problem)
		return nil
	default:
		f.Note("only runs are read from a command, so its " + rec.Kind() + " records are left out")
		return nil
	}

	f.records = append(f.records, rec)
	return nil
}

// relocate gives a run the paths that it is to be known by.
func (f *findings) relocate(run *record.Run) {
	run.Source = f.lasting(run.Source)
	if run.Folder != "" {
		run.Folder = f.lasting(run.Folder)
	}
	run.Reason = f.withoutSecrets(run.Reason)

	// Runs that fall into several folders are taken for different setups. The
	// folders of the rounds are none, so only the part below them is given.
	if dir, isWithin := f.within(run.Meta.Get("dir").String()); isWithin {
		run.Meta = slices.Clone(run.Meta)
		run.Meta.Set("dir", record.Text(path.Join(".", dir)))
	}
}

// lasting turns a path in the workspace, which may be temporary, into one below the place of the run.
// Any other path is from a finished record that the command has printed, and stays as it is.
func (f *findings) lasting(name string) string {
	if below, isWithin := f.within(name); isWithin {
		return f.place() + below
	}
	return name
}

// within returns what a path has after that of the workspace, and whether it starts with that.
func (f *findings) within(name string) (below string, isWithin bool) {
	return strings.CutPrefix(name, filepath.ToSlash(filepath.Clean(f.workspace.dir)))
}

func (f *findings) Note(message string) { f.note(f.withoutSecrets(message)) }

// Problem does nothing, since a problem also comes as a record.
func (f *findings) Problem(*record.Problem) {}

func (f *findings) Done(outcome scan.FileOutcome) {
	if outcome.Skip != nil {
		f.whyNone = outcome.Skip.Why
	}
}
