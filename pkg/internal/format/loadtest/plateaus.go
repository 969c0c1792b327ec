package loadtest

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// A plateau is a stretch of one load.
type plateau struct {
	first, last level
	// until is when its last operation ended; count is its number of levels.
	until int64
	count int
}

func (p *plateau) holds(l level) bool { return l.users == p.first.users && l.name == p.first.name }

func (p *plateau) add(l level) {
	if p.count++; p.count == 1 {
		p.first, p.last, p.until = l, l, l.until
	}
	if p.until = max(p.until, l.until); l.at > p.last.at {
		p.last = l
	} else if l.at < p.first.at {
		p.first = l
	}
}

func (p *plateau) length() time.Duration {
	return time.Duration(p.last.at-p.first.at) * time.Microsecond
}

var numberInName = regexp.MustCompile(`\d+(?:\.\d+)?`)

// load is the number of users, or an attack's rate: the one in its name if the requests bear that out.
func (p *plateau) load(t *tool) float64 {
	if !t.byRate {
		return p.first.users
	}
	sent := p.last.seq - p.first.seq
	if !(sent > 0) {
		sent = float64(p.count - 1)
	}
	rate := sent / max(p.length().Seconds(), 1e-6)
	for _, text := range numberInName.FindAllString(p.first.name, -1) {
		if named, _ := strconv.ParseFloat(text, 64); math.Abs(named-rate) <= 0.2*named {
			return named
		}
	}
	rounded, _ := strconv.ParseFloat(phrase.Digits(rate, 2), 64)
	return rounded
}

func (p *plateau) step() criteria.Step {
	return criteria.Step{Start: p.first.at, Users: int(min(p.first.users, 1<<30))}
}

// A trace is the operations of one file.
type trace struct {
	*layout
	options                         *Options
	in                              *scan.Input
	types                           criteria.Types
	kinds, users                    nameTable
	ops                             []criteria.Op
	total, failed, badLines, ramped int
}

func (o *Options) newTrace(in *scan.Input, l *layout) *trace {
	in.Format = l.name
	return &trace{layout: l, options: o, in: in, types: criteria.Types{Chosen: func(name string) bool {
		if len(o.Operations) > 0 {
			return slices.Contains(o.Operations, name)
		}
		return name != k6Iteration || l.name != "k6"
	}}}
}

func (t *trace) bad(line int, cause string) {
	if t.badLines++; t.badLines <= maxBadLines {
		t.in.Problem(line, "%s", cause)
	} else if t.badLines == maxBadLines+1 {
		t.in.Problem(line, "this line cannot be used either, and later ones like it are only counted")
	}
}

// record keeps an event's operation.
func (t *trace) record(e event) criteria.Op {
	op := criteria.Op{Start: e.start, End: e.end, OK: e.ok, Type: t.kinds.number(e.kind)}
	if len(t.types.Names) < len(t.kinds.names) {
		t.types.Names = append(t.types.Names, secret.Scrub(t.kinds.names[op.Type]))
	}
	if e.user != "" {
		op.User = t.users.number(e.user) + 1
	}
	if t.ops = append(t.ops, op); t.types.Chosen(t.types.Names[op.Type]) {
		if t.total++; !op.OK {
			t.failed++
		}
	}
	return op
}

func (t *trace) emit(p *plateau, outcome criteria.Outcome, finish func(*record.Run)) {
	run := newRun(t.in, t.name, p.load(t.tool), p.first.at, outcome, t.ops, &t.types)
	setMeta(run, "attack", record.Text(p.first.name), record.RoleLabel)
	markEmpty(run, outcome)
	finish(run)
	t.in.Emit(run)
}

func (t *trace) summary(steps int) string {
	text := fmt.Sprintf("%s: %s, %d failed, in %s", t.in.File.Name, phrase.Count(t.total, "operation"), t.failed, phrase.Count(steps, "step"))
	if t.ramped > 0 {
		text += fmt.Sprintf("; %s taken for ramps (see --min-step)", phrase.Count(t.ramped, "brief load"))
	}
	if t.badLines > 0 {
		text += "; " + phrase.Count(t.badLines, "unusable line")
	}
	return text
}

// ReadOperations emits a run for each plateau of a load tool's output.
func (o *Options) ReadOperations(in *scan.Input) error {
	head := slices.Clone(in.Content.Head())
	l := recognise(head)
	if l == nil {
		return unknownOperations(head)
	}
	t := o.newTrace(in, l)
	var levels []level
	err := l.events(in, head, func(e event) {
		if e.isOp {
			t.record(e)
		}
		if e.hasLevel {
			levels = append(levels, e.level)
		}
	}, t.bad)
	if err != nil {
		return err
	}
	if len(t.ops) == 0 || len(levels) == 0 {
		return fmt.Errorf("this %s output holds no usable operation, or no record of the load", l.name)
	}
	set, err := o.forTool(l.tool, len(t.users.names) > 0)
	if err = cmp.Or(err, o.checkTypes(t.types.Names)); err != nil {
		return err
	}
	in.Sink.Note("criteria: " + set.String())
	sortByEnd(t.ops)
	t.judge(plateausOf(levels, l.tool), set)
	return nil
}

func plateausOf(levels []level, t *tool) (plateaus []*plateau) {
	slices.SortStableFunc(levels, func(a, b level) int { return cmp.Compare(a.at, b.at) })
	for _, l := range levels {
		// Attacks that run side by side are still one step each.
		i := len(plateaus) - 1
		if t.byRate && i > 0 && plateaus[i-1].holds(l) && l.at-plateaus[i-1].last.at < criteria.PollPeriod && l.seq > plateaus[i-1].last.seq {
			i--
		} else if i < 0 || !plateaus[i].holds(l) {
			plateaus, i = append(plateaus, &plateau{}), i+1
		}
		plateaus[i].add(l)
	}
	return plateaus
}

// longRamp bounds how long a load may last and still be taken for part of a ramp.
const longRamp = 10 * time.Second

func (t *trace) judge(plateaus []*plateau, set *criteria.Set) {
	longest := slices.MaxFunc(plateaus, func(a, b *plateau) int { return cmp.Compare(a.length(), b.length()) })
	least, steps := cmp.Or(t.options.MinStep, min(longRamp, longest.length()/4)), 0
	load, ended := criteria.Load{Set: set, Types: &t.types, Ops: t.ops}, false
	for i, p := range plateaus {
		// A test that was cut off on a new height still reached that step.
		cutOff := i == len(plateaus)-1 && t.options.MinStep == 0 && (i == 0 || p.first.users > plateaus[i-1].first.users)
		if !t.byRate && (p.length() < least && !cutOff || p.first.users == 0) {
			t.ramped++
			continue
		}
		horizon := p.until
		if i+1 < len(plateaus) && plateaus[i+1].first.at > p.last.at {
			horizon = min(horizon, plateaus[i+1].first.at)
		}
		outcome := criteria.NewJudge(set, &t.types, p.step()).Replay(t.ops, horizon, p.last.at)
		t.emit(p, outcome, func(run *record.Run) {
			setMeta(run, "operations", record.Number(float64(t.total)), record.RolePerRun)
			setMeta(run, "failed_operations", record.Number(float64(t.failed)), record.RolePerRun)
			if outcome.Verdict == record.StepCompleted && !ended {
				run.Step.LoadEnded, ended = load.After(p.step(), outcome)
			}
		})
		steps++
	}
	if t.in.Sink.Note(t.summary(steps)); steps == 0 {
		t.in.Problem(0, "the load never holds still for %s, so there is no step; lower --min-step", least)
	}
}
