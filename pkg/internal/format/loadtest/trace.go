package loadtest

import (
	"fmt"
	"strings"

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

	options *Options

	ops   []criteria.Op
	types criteria.Types
	// numbers gives the index in types of each type, by its name before any secrets in that were hidden.
	numbers map[typeKey]int32
	users   nameTable
	// loadUnit names what the load counts, if that is an arrival rate.
	loadUnit string

	// total and failed count the operations of the chosen types.
	total, failed int
	// repeats counts the rows that the figures leave out because their work is in other rows.
	repeats int
	// steps and ramps count the plateaus that were judged, and those that were too brief.
	steps, ramps int
	badLines     int
}

// A typeKey identifies a type. A transaction may have the same name as the one request in it.
type typeKey struct {
	name  string
	class criteria.Class
}

func (o *Options) newTrace(in *scan.Input, t *tool) *trace {
	in.Format = t.name
	return &trace{in: in, tool: t, options: o, numbers: map[typeKey]int32{}}
}

// add keeps an operation, and returns it in the form that a judge takes.
func (t *trace) add(read operation) criteria.Op {
	op := criteria.Op{Start: read.start, End: read.end, OK: read.ok, Dropped: read.dropped}
	op.Type = t.typeNumber(typeKey{name: read.kind, class: read.class})
	if read.user != "" {
		op.User = t.users.number(read.user) + 1
	}

	switch {
	case t.types[op.Type].Chosen:
		t.total++
		if !op.OK {
			t.failed++
		}
	case read.class == criteria.Repeat:
		t.repeats++
	}

	t.ops = append(t.ops, op)
	return op
}

// typeNumber returns the index of a type, and adds the type if it is new.
func (t *trace) typeNumber(key typeKey) int32 {
	if number, known := t.numbers[key]; known {
		return number
	}

	// The name is part of a line, which would otherwise stay in memory with it.
	key.name = strings.Clone(key.name)

	// A name is often a URL, which may hold credentials.
	added := criteria.Type{Name: secret.Scrub(key.name), Class: key.class}
	if t.tool.aliases != nil {
		added.Aliases = t.tool.aliases(added.Name)
	}
	_, isTaken := t.numbers[typeKey{name: key.name, class: criteria.Operation}]
	if isTaken && key.class == criteria.Repeat {
		added.Name += " (transaction)"
	}
	added.Chosen = t.options.chooses(added, key.class == criteria.Operation)

	number := int32(len(t.types))
	t.numbers[key] = number
	t.types = append(t.types, added)
	return number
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

// newRun makes the record of a judged plateau, whose data ends at the given time.
// The operations must be sorted by their ends.
func (t *trace) newRun(p *plateau, set *criteria.Set, outcome criteria.Outcome, end int64) *record.Run {
	s := scenario{in: t.in, name: t.tool.name, ops: t.ops, types: &t.types, set: set}
	run := s.newRun(p.load(t.tool), p.first.at, outcome)

	setMeta(run, "attack", record.Text(p.first.attack), record.RoleLabel)
	if p.first.stage > 0 {
		run.Meta.Set("load_unit", record.Text(t.loadUnit))
	}

	flagEmptySample(run, outcome)
	t.addEvidence(run, criteria.Between(t.ops, p.first.at, end))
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
	if t.repeats > 0 {
		text += fmt.Sprintf("; %s not counted, as parts or sums of others", phrase.Count(t.repeats, "row"))
	}
	if t.badLines > 0 {
		text += "; " + phrase.Count(t.badLines, "unusable line")
	}
	t.in.Sink.Note(text)
}
