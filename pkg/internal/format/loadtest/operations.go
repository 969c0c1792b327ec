package loadtest

import (
	"fmt"
	"slices"
	"time"

	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Unless the user says otherwise, a load is a step if it is held for a quarter of
// the time of the longest one, or for longRamp if that is less.
const (
	minStepDivisor = 4
	longRamp       = 10 * time.Second
)

// ReadOperations reads the whole output of a load tool, and emits a run for each of its steps.
func (o *Options) ReadOperations(in *scan.Input) error {
	head := slices.Clone(in.Content.Head())
	layout := recognise(head)
	if layout == nil {
		return whyUnknown(head)
	}

	t := o.newTrace(in, layout.tool)
	levels, err := t.readAll(layout, head)
	if err != nil {
		return err
	}

	hasUsers := len(t.users.names) > 0
	set, err := o.criteriaForTool(t.tool, hasUsers)
	if err != nil {
		return err
	}
	if err := o.checkTypes(t.types.Names); err != nil {
		return err
	}
	in.Sink.Note("criteria: " + set.String())

	plateaus := findPlateaus(levels, t.tool)
	rule := o.newRampRule(plateaus, t.tool)
	t.judgeAll(plateaus, rule, set)

	t.noteSummary()
	if t.steps == 0 {
		in.Problem(0, "the load never holds still for %s, so there is no step; lower --min-step", rule.minStep)
	}
	return nil
}

// readAll adds every operation of the file to the trace, sorted by their ends, and returns the levels.
func (t *trace) readAll(layout *layout, head []byte) ([]level, error) {
	var levels []level
	keep := func(e event) {
		if e.hasOp {
			t.add(e.op)
		}
		if e.hasLevel {
			levels = append(levels, e.level)
		}
	}

	reader := eventReader{layout: layout, head: head, limits: t.in.File.Limits, visit: keep, bad: t.reportBadLine}
	if err := reader.read(t.in.Content); err != nil {
		return nil, err
	}
	if len(t.ops) == 0 || len(levels) == 0 {
		return nil, fmt.Errorf("this %s output holds no usable operation, or no record of the load", t.tool.name)
	}

	criteria.SortByEnd(t.ops)
	return levels, nil
}

// A rampRule tells the steps of a test from the brief loads on the way between them.
type rampRule struct {
	// byRate says that the plateaus are attacks, which are steps however brief they are.
	byRate  bool
	minStep time.Duration
	// cutOff is the last plateau, if the test seems to have been stopped on reaching it.
	// It is a step however brief it is, since it may be the one that broke the system.
	cutOff *plateau
}

func (o *Options) newRampRule(plateaus []*plateau, t *tool) rampRule {
	rule := rampRule{byRate: t.byRate, minStep: o.MinStep}
	if o.MinStep != 0 {
		return rule
	}

	var longest time.Duration
	for _, p := range plateaus {
		longest = max(longest, p.length())
	}
	rule.minStep = min(longRamp, longest/minStepDivisor)

	last := len(plateaus) - 1
	endsRising := last == 0 || plateaus[last].first.users > plateaus[last-1].first.users
	if endsRising {
		rule.cutOff = plateaus[last]
	}
	return rule
}

func (r rampRule) isStep(p *plateau) bool {
	if r.byRate {
		return true
	}
	return p.first.users > 0 && (p.length() >= r.minStep || p == r.cutOff)
}

// judgeAll emits a run for each plateau that is a step.
func (t *trace) judgeAll(plateaus []*plateau, rule rampRule, set *criteria.Set) {
	load := criteria.NewLoad(set, &t.types, t.ops)
	loadEnded := false

	for i, p := range plateaus {
		if !rule.isStep(p) {
			t.ramps++
			continue
		}

		judge := criteria.NewJudge(set, &t.types, p.step())
		outcome := judge.Replay(t.ops, endOfData(plateaus, i), p.last.at)

		run := t.newRun(p, outcome)
		setMeta(run, "operations", record.Number(float64(t.total)), record.RolePerRun)
		setMeta(run, "failed_operations", record.Number(float64(t.failed)), record.RolePerRun)
		if outcome.Verdict == record.StepCompleted && !loadEnded {
			run.Step.LoadEnded, loadEnded = load.EndsAfter(p.step(), outcome)
		}
		t.emit(run)
	}
}

// endOfData returns the last time that tells anything about plateau i. That is when
// its last operation ended, or when the next load took over if that is earlier.
func endOfData(plateaus []*plateau, i int) int64 {
	p := plateaus[i]
	if i+1 == len(plateaus) {
		return p.until
	}

	nextStart := plateaus[i+1].first.at
	if overlaps := nextStart <= p.last.at; overlaps {
		return p.until
	}
	return min(p.until, nextStart)
}
