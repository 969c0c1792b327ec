package loadtest

import (
	"errors"
	"fmt"
	"math"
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

// outsideSteps starts the message about operations that belong to no step, and break a limit.
const outsideSteps = "outside the steps, as on a ramp or after a sample: "

// ReadOperations reads the whole output of a load tool, and emits a run for each of its steps.
func (o *Options) ReadOperations(in *scan.Input) error {
	head := slices.Clone(in.Content.Head())
	if isLocustHistory(head) {
		return o.readLocustHistory(in)
	}
	layout := recognise(head)
	if layout == nil {
		return whyUnknown(head)
	}

	if err := o.checkLoadKind(layout.tool); err != nil {
		return err
	}

	t := o.newTrace(in, layout.tool)
	levels, err := t.readAll(layout, head)
	if err != nil {
		return err
	}

	set, err := o.criteriaForTool(t.tool, traits{
		byRate:    t.tool.byRate || t.loadUnit != "",
		hasUsers:  len(t.users.names) > 0,
		hasChecks: t.types.Has(criteria.Check),
		hasDrops:  t.types.Has(criteria.Drop),
	})
	if err != nil {
		return err
	}
	if err := o.checkTypes(t.types); err != nil {
		return err
	}
	if t.total == 0 && t.types.Has(criteria.Iteration) {
		return errors.New("this test made no HTTP or gRPC request; judge its iterations with --operations iteration")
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

// readAll adds every operation of the file to the trace, sorted by their ends, and returns the levels in order.
func (t *trace) readAll(layout *layout, head []byte) ([]level, error) {
	var levels []level
	var detector arrivalDetector
	keep := func(e event) {
		if e.hasOp {
			t.add(e.op)
		}
		if e.hasLevel {
			levels = append(levels, e.level)
		}
		if t.tool.hasScript {
			detector.see(e)
		}
	}

	reader := eventReader{layout: layout, head: head, limits: t.in.File.Limits, visit: keep, bad: t.reportBadLine}
	if err := reader.read(t.in.Content); err != nil {
		return nil, err
	}

	criteria.SortByEnd(t.ops)
	sortLevels(levels)
	addUpWorkers(levels)
	if t.options.isByRate(&detector) {
		levels, t.loadUnit = t.rateLevels(levels)
		t.in.Sink.Note(fmt.Sprintf("%s: the load is the arrival rate, in %s (see --load)", t.in.File.Name, t.loadUnit))
	}

	if len(t.ops) == 0 || len(levels) == 0 {
		return nil, fmt.Errorf("this %s output holds no usable operation, or no record of the load", t.tool.name)
	}
	return levels, nil
}

// A rampRule tells the steps of a test from the brief loads on the way between them.
type rampRule struct {
	tool    *tool
	minStep time.Duration
	// cutOff is the last plateau, if the test seems to have been stopped on reaching it.
	// It is a step however brief it is, since it may be the one that broke the system.
	cutOff *plateau
}

func (o *Options) newRampRule(plateaus []*plateau, t *tool) rampRule {
	rule := rampRule{tool: t, minStep: o.MinStep}
	if o.MinStep != 0 {
		return rule
	}

	var longest time.Duration
	for _, p := range plateaus {
		longest = max(longest, p.length())
	}
	rule.minStep = min(longRamp, longest/minStepDivisor)

	last := len(plateaus) - 1
	endsRising := last == 0 || plateaus[last].load(t) > plateaus[last-1].load(t)
	if endsRising {
		rule.cutOff = plateaus[last]
	}
	return rule
}

func (r rampRule) isStep(p *plateau) bool {
	// An attack is a step however brief it is.
	if r.tool.byRate {
		return true
	}
	return p.hasLoad(r.tool) && (p.length() >= r.minStep || p == r.cutOff)
}

// A judgedStep is a plateau with its verdict.
type judgedStep struct {
	*plateau
	outcome criteria.Outcome
	// end is when its data ends, and judgedTo is how much of that the verdict covers.
	end, judgedTo int64
}

// judgeAll emits a run for each plateau that is a step.
func (t *trace) judgeAll(plateaus []*plateau, rule rampRule, set *criteria.Set) {
	var steps []judgedStep
	for i, p := range plateaus {
		if rule.isStep(p) {
			steps = append(steps, t.judge(p, t.endOfData(plateaus, i), set))
		} else {
			t.ramps++
		}
	}

	load := criteria.NewLoad(set, &t.types)
	loadEnded := false
	for i, step := range steps {
		run := t.newRun(step.plateau, set, step.outcome, step.end)
		setMeta(run, "operations", record.Number(float64(t.total)), record.RolePerRun)
		setMeta(run, "failed_operations", record.Number(float64(t.failed)), record.RolePerRun)

		if step.outcome.Verdict == record.StepCompleted && !loadEnded {
			run.Step.LoadEnded, loadEnded = load.EndsAfter(t.ops, step.step(), step.outcome)
		}
		if i == len(steps)-1 {
			t.flagOutsideSteps(run, steps, set)
		}
		t.emit(run)
	}
}

func (t *trace) judge(p *plateau, end int64, set *criteria.Set) judgedStep {
	judge := criteria.NewJudge(set, &t.types, p.step())
	judge.Replay(t.ops, end, p.last.at)
	judge.Settle()

	step := judgedStep{plateau: p, outcome: judge.Outcome, end: end, judgedTo: end}
	if set.Completion != nil {
		step.judgedTo = judge.End
	}
	return step
}

// flagOutsideSteps tells of a limit that was broken only before, between or after
// the steps, so that a test with none but good steps is not taken for a clean one.
func (t *trace) flagOutsideSteps(run *record.Run, steps []judgedStep, set *criteria.Set) {
	isBad := func(step judgedStep) bool {
		return step.outcome.Verdict != record.StepCompleted && step.outcome.Verdict != record.StepUndetermined
	}
	if slices.ContainsFunc(steps, isBad) {
		return
	}

	var gaps [][]criteria.Op
	from := int64(math.MinInt64)
	for _, step := range steps {
		gaps = append(gaps, criteria.Between(t.ops, from, step.first.at-1))
		from = max(from, step.judgedTo+1)
	}
	gaps = append(gaps, criteria.Between(t.ops, from, math.MaxInt64))

	for _, gap := range gaps {
		watch := criteria.NewWatch(set, &t.types)
		for _, op := range gap {
			watch.Observe(op)
		}
		if why, broken := watch.Broken(); broken {
			run.Flags = append(run.Flags, record.Flag{Type: record.FlagNote, Message: outsideSteps + why})
			return
		}
	}
}

// endOfData returns the last time that tells anything about plateau i. That is when
// its last operation ended, or when the next load took over if that is earlier.
func (t *trace) endOfData(plateaus []*plateau, i int) int64 {
	p := plateaus[i]
	isLast := i+1 == len(plateaus)
	switch {
	case isLast && t.tool.hasScript:
		// The users are counted once a second, so there are operations after the last count.
		return max(p.until, t.ops[len(t.ops)-1].End)
	case isLast:
		return p.until
	}

	nextStart := plateaus[i+1].first.at
	if overlaps := nextStart <= p.last.at; overlaps {
		return p.until
	}
	return min(p.until, nextStart)
}
