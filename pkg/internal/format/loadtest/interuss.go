package loadtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// ReadReport emits a run for each step of an InterUSS report.
func (o *Options) ReadReport(in *scan.Input) error {
	in.Format = "interuss"
	r, err := decodeReport(in)
	if err != nil {
		return err
	}
	if len(r.scenarios) == 0 {
		return scan.NotResult("it has no scenario with results; it may be a configuration")
	}
	if err := o.checkTypes(r.types.names); err != nil {
		return err
	}
	for i, s := range r.scenarios {
		// A scenario belongs to its settings by position, and they to their load by name.
		settings := r.configuration.Get(fmt.Sprintf("scenarios.%d", i))
		name := cmp.Or(settings.Get("name").Text(), fmt.Sprintf("scenario %d", i+1))
		var load jsondoc.Node
		for _, candidate := range r.configuration.Get("loads").Items() {
			if candidate.Get("name").Text() == settings.Get("load").Text() {
				load = candidate
			}
		}
		j := &scenarioJudge{Options: o, in: in, name: name, ops: s.ops, types: &criteria.Types{Names: r.types.names, Chosen: o.chooser(r.types.names, s.ops)}}
		if err := j.emit(s.steps, load); err != nil {
			in.Problem(0, "%s: %v", name, err)
		}
	}
	return nil
}

// chooser picks the workflows by default, since their queries are the same work over again.
func (o *Options) chooser(names []string, ops []criteria.Op) func(string) bool {
	isWorkflow := func(name string) bool { return strings.HasPrefix(name, "workflow.") }
	switch {
	case len(o.Operations) > 0:
		return func(name string) bool { return slices.Contains(o.Operations, name) }
	case slices.ContainsFunc(ops, func(op criteria.Op) bool { return isWorkflow(names[op.Type]) }):
		return isWorkflow
	}
	return func(string) bool { return true }
}

type recordedStep struct {
	criteria.Step
	criteria.Outcome
	load float64
}

type scenarioJudge struct {
	*Options
	in    *scan.Input
	name  string
	ops   []criteria.Op
	types *criteria.Types
	steps []recordedStep
	// own is the report's criteria.
	own criteria.Set
}

func (j *scenarioJudge) parseSteps(nodes []jsondoc.Node) error {
	for i, node := range nodes {
		start, hasStart := parse.Time(node.Get("start_time").Text())
		end, hasEnd := parse.Time(node.Get("end_time").Text())
		stableAt, stable := parse.Time(node.Get("throughput_stability_time").Text())
		load, hasLoad := node.Get("load_factor").Float()
		if !hasStart || !hasEnd || !hasLoad || !stable && node.Get("throughput_stability_time").Exists() {
			return fmt.Errorf("step %d lacks a readable load_factor, start_time, throughput_stability_time or end_time", i+1)
		}
		// Reports from before termination reasons list completed steps only, and counted operations that began in the step.
		verdict := node.Get("termination_reason").Text()
		if verdict == "" {
			verdict, j.own.StartedInStep = record.StepCompleted, true
		}
		j.steps = append(j.steps, recordedStep{criteria.Step{Start: start.UnixMicro(), Users: int(min(load, 1<<30)), Numbered: true},
			criteria.Outcome{Verdict: verdict, Stable: stable, StableAt: stableAt.UnixMicro(), End: end.UnixMicro()}, load})
	}
	if len(j.steps) == 0 {
		return errors.New("it has no finished step")
	}
	return nil
}

func (j *scenarioJudge) confirmed() (count int) {
	for _, step := range j.steps {
		if _, ok := criteria.NewJudge(&j.own, j.types, step.Step).Confirm(j.ops, step.Outcome); ok {
			count++
		}
	}
	return count
}

// settleEra finds out whether a later engine, which counts only operations that began in the step, wrote the report.
func (j *scenarioJudge) settleEra() {
	if usual := j.confirmed(); usual < len(j.steps) && !j.own.StartedInStep {
		j.own.StartedInStep = true
		j.own.StartedInStep = j.confirmed() > usual
	}
}

// grace lets a replay outlast a step by a second, as the real polls drifted.
const grace = 1_000_000

func (j *scenarioJudge) emit(nodes []jsondoc.Node, load jsondoc.Node) (err error) {
	sortByEnd(j.ops)
	var unusable error
	if j.own, unusable = criteria.Parse(load, false); unusable == nil && (j.own.Stability == nil || j.own.Completion == nil) {
		unusable = errors.New("the report lacks the criteria of this scenario's load")
	}
	if err := j.parseSteps(nodes); err != nil {
		return err
	}
	set, replay := j.over(j.own, false), j.Replay || j.hasCriteria()
	if unusable != nil && (j.File == nil || j.File.Stability == nil) {
		if replay {
			return unusable
		}
		j.in.Problem(0, "%s: %v; its verdicts are taken unchecked", j.name, unusable)
	} else if unusable == nil {
		j.settleEra()
		set.StartedInStep = j.own.StartedInStep
	}
	loadJudge, ended := criteria.Load{Set: set, Types: j.types, Ops: j.ops}, false
	for i, step := range j.steps {
		var run *record.Run
		outcome := step.Outcome
		if replay {
			run, outcome = j.replay(i, set)
		} else {
			run = j.check(step, unusable == nil)
		}
		why, ends := "a step was "+outcome.Verdict, i == len(j.steps)-1
		if outcome.Verdict == record.StepCompleted {
			why, ends = loadJudge.After(step.Step, outcome)
		}
		if ends && !ended {
			run.Step.LoadEnded, ended = why, true
		} else if i == len(j.steps)-1 && !ended {
			run.Step.LoadEnded = "no criterion ended it: the test was stopped, or the report is an intermediate one"
		}
		j.in.Emit(run)
	}
	return nil
}

func (j *scenarioJudge) check(step recordedStep, checkable bool) *record.Run {
	confirmed := true
	if step.Why = "as recorded"; checkable {
		step.Why, confirmed = criteria.NewJudge(&j.own, j.types, step.Step).Confirm(j.ops, step.Outcome)
	}
	if !confirmed {
		step.Why = "no criterion explains this verdict; the users' tasks may have ended"
	}
	run := newRun(j.in, j.name, step.load, step.Start, step.Outcome, j.ops, j.types)
	if !confirmed {
		markUnexplained(run, step.Why)
	}
	markEmpty(run, step.Outcome)
	return run
}

func markUnexplained(run *record.Run, why string) {
	run.Step.Unexplained, run.Reason = true, run.Step.Verdict+", but "+why
	run.Flags = append(run.Flags, record.Flag{Type: record.FlagUnexplained, Message: fmt.Sprintf("the step at load %s is %s", run.Config.Get("load"), run.Reason)})
}

// markEmpty keeps a sample of no length out of fits, even where the criteria allow one.
func markEmpty(run *record.Run, o criteria.Outcome) {
	if o.Verdict == record.StepCompleted && (!o.Stable || o.End <= o.StableAt) && !run.Step.Unexplained {
		markUnexplained(run, "its sample has no length, so its throughput means nothing")
	}
}

func (j *scenarioJudge) replay(i int, set *criteria.Set) (*record.Run, criteria.Outcome) {
	step, horizon := j.steps[i], j.steps[i].End
	if i+1 < len(j.steps) {
		horizon = j.steps[i+1].Start
	}
	last := horizon
	if !j.hasCriteria() {
		last += grace
	}
	outcome := criteria.NewJudge(set, j.types, step.Step).Replay(j.ops, last, last)
	if outcome.Verdict == record.StepUndetermined {
		outcome.End = max(horizon, outcome.StableAt)
	}
	run := newRun(j.in, j.name, step.load, step.Start, outcome, j.ops, j.types)
	run.Step.Recorded = step.Verdict
	markEmpty(run, outcome)
	if outcome.End > horizon && outcome.Verdict != record.StepUndetermined {
		run.Flags = append(run.Flags, record.Flag{Type: record.FlagNote, Message: fmt.Sprintf("the verdict at load %g was reached in the second after the step's recorded end", step.load)})
	}
	return run, outcome
}
