package loadtest

import (
	"fmt"
	"slices"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// maxBadLines is how many unusable lines are reported one by one. The rest are only counted.
const maxBadLines = 20

// A trace holds the operations that one tool's file has given so far.
// It serves both the reading of a whole file and the following of a live test.
type trace struct {
	in   *scan.Input
	tool *tool

	ops []criteria.Op
	// types has the same names as kinds, but with any secrets in them hidden.
	types        criteria.Types
	kinds, users nameTable

	// total and failed count the operations of the chosen types.
	total, failed int
	// steps and ramps count the plateaus that were judged, and those that were too brief.
	steps, ramps int
	badLines     int
}

func (o *Options) newTrace(in *scan.Input, t *tool) *trace {
	in.Format = t.name

	isUsual := func(name string) bool { return !slices.Contains(t.onRequest, name) }
	return &trace{in: in, tool: t, types: criteria.Types{Chosen: o.chooser(isUsual)}}
}

// add keeps an operation, and returns it in the form that a judge takes.
func (t *trace) add(read operation) criteria.Op {
	op := criteria.Op{Start: read.start, End: read.end, OK: read.ok}
	if read.user != "" {
		op.User = t.users.number(read.user) + 1
	}

	op.Type = t.kinds.number(read.kind)
	if isNewType := int(op.Type) == len(t.types.Names); isNewType {
		// A type is often a URL, which may hold credentials.
		t.types.Names = append(t.types.Names, secret.Scrub(t.kinds.names[op.Type]))
	}

	if t.types.Chosen(t.types.Names[op.Type]) {
		t.total++
		if !op.OK {
			t.failed++
		}
	}

	t.ops = append(t.ops, op)
	return op
}

// forgetBefore drops the operations that ended before the given time.
func (t *trace) forgetBefore(at int64) {
	t.ops = slices.DeleteFunc(t.ops, func(op criteria.Op) bool { return op.End < at })
}

// reportBadLine counts a line that cannot be used, and names it if there have been few so far.
func (t *trace) reportBadLine(line int, cause string) {
	t.badLines++

	switch {
	case t.badLines <= maxBadLines:
		t.in.Problem(line, "%s", cause)
	case t.badLines == maxBadLines+1:
		t.in.Problem(line, "this line cannot be used either, and later ones like it are only counted")
	}
}

// newRun makes the record of a judged plateau. The operations must be sorted by their ends.
func (t *trace) newRun(p *plateau, outcome criteria.Outcome) *record.Run {
	s := scenario{in: t.in, name: t.tool.name, ops: t.ops, types: &t.types}
	run := s.newRun(p.load(t.tool), p.first.at, outcome)

	setMeta(run, "attack", record.Text(p.first.attack), record.RoleLabel)
	flagEmptySample(run, outcome)
	return run
}

// emit sends on the record of a step.
func (t *trace) emit(run *record.Run) {
	t.steps++
	t.in.Emit(run)
}

// noteSummary tells the user what the file held, so that they can compare that with their tool's own counts.
func (t *trace) noteSummary() {
	text := fmt.Sprintf("%s: %s, %d failed, in %s",
		t.in.File.Name, phrase.Count(t.total, "operation"), t.failed, phrase.Count(t.steps, "step"))
	if t.ramps > 0 {
		text += fmt.Sprintf("; %s taken for ramps (see --min-step)", phrase.Count(t.ramps, "brief load"))
	}
	if t.badLines > 0 {
		text += "; " + phrase.Count(t.badLines, "unusable line")
	}
	t.in.Sink.Note(text)
}
