package loadtest

import (
	"errors"
	"fmt"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// pollDrift is how long a replay may go on after a step's recorded end. The real
// polls drifted, so a replay by the same criteria can reach its verdict a little later.
const pollDrift = criteria.Second

// A recordedStep is a step as an InterUSS report lists it.
type recordedStep struct {
	load    float64
	step    criteria.Step
	outcome criteria.Outcome
}

// A reportJudge checks or replays the steps of one scenario in an InterUSS report.
type reportJudge struct {
	scenario
	options *Options

	steps []recordedStep
	// own holds the report's criteria. If ownErr is set they are unusable, and it holds only a part of them.
	own    criteria.Set
	ownErr error
	// search is nil unless the load was one.
	search *search
}

// emitSteps emits a run for each of the steps, whose criteria are in the settings of their load.
func (j *reportJudge) emitSteps(steps []jsondoc.Node, loadSettings jsondoc.Node) error {
	j.parseCriteria(loadSettings)
	if err := j.parseSteps(steps); err != nil {
		return err
	}
	set, err := j.chooseCriteria()
	if err != nil {
		return err
	}

	j.set = set
	j.search = parseSearch(loadSettings)

	load := criteria.NewLoad(set, j.types)
	loadEnded := false
	for i := range j.steps {
		run, outcome := j.judgeStep(i, set)
		if !loadEnded {
			run.Step.LoadEnded, loadEnded = j.loadEndsAt(i, outcome, load)
		}
		j.in.Emit(run)
	}
	return nil
}

// parseCriteria sets own and ownErr.
func (j *reportJudge) parseCriteria(loadSettings jsondoc.Node) {
	j.own, j.ownErr = criteria.Parse(loadSettings)

	isIncomplete := j.own.Stability == nil || j.own.Completion == nil
	if j.ownErr == nil && isIncomplete {
		j.ownErr = errors.New("the report lacks the criteria of this scenario's load")
	}
}

// parseSteps sets steps.
func (j *reportJudge) parseSteps(nodes []jsondoc.Node) error {
	if len(nodes) == 0 {
		return errors.New("it has no finished step")
	}

	for i, node := range nodes {
		recorded, ok := parseRecordedStep(node)
		if !ok {
			return fmt.Errorf("step %d lacks a readable load_factor, start_time, throughput_stability_time or end_time",
				i+1)
		}

		// Early versions of the benchmarker recorded no verdicts. They listed only
		// completed steps, and counted only the operations that began in a step.
		if recorded.outcome.Verdict == "" {
			recorded.outcome.Verdict = record.StepCompleted
			j.own.StartedInStep = true
		}
		j.steps = append(j.steps, recorded)
	}
	return nil
}

// parseRecordedStep reads one step. It returns false if a field is missing or unreadable.
func parseRecordedStep(node jsondoc.Node) (recordedStep, bool) {
	load, hasLoad := node.Get("load_factor").Float()
	start, hasStart := parse.Time(node.Get("start_time").Text())
	end, hasEnd := parse.Time(node.Get("end_time").Text())
	if !hasLoad || !hasStart || !hasEnd {
		return recordedStep{}, false
	}

	// A step that never became stable has null here.
	stabilityTime := node.Get("throughput_stability_time")
	stableAt, stable := parse.Time(stabilityTime.Text())
	if stabilityTime.Exists() && !stable {
		return recordedStep{}, false
	}

	return recordedStep{
		load: load,
		step: criteria.Step{Start: start.UnixMicro(), Users: int(min(load, maxUsers)), Numbered: true},
		outcome: criteria.Outcome{
			Verdict:  node.Get("termination_reason").Text(),
			Stable:   stable,
			StableAt: stableAt.UnixMicro(),
			End:      end.UnixMicro(),
		},
	}, true
}

// replays reports whether the verdicts are derived anew, and not only checked.
func (j *reportJudge) replays() bool {
	return j.options.Replay || j.options.hasCriteria()
}

// chooseCriteria returns the report's criteria with the user's laid over them.
// It fails if a replay is wanted and there is nothing to replay by.
func (j *reportJudge) chooseCriteria() (*criteria.Set, error) {
	fromFile := j.options.fromFile

	switch {
	case j.ownErr == nil:
		j.inferCountingRule()
	case fromFile != nil && fromFile.Stability != nil:
		// The user's file takes the place of the report's criteria.
	case j.replays():
		return nil, j.ownErr
	default:
		j.in.Problem(0, "%s: %v; its verdicts are taken unchecked", j.name, j.ownErr)
	}
	return j.options.criteriaForReport(j.own), nil
}

// inferCountingRule finds out whether the benchmarker counted only the operations
// that began in a step. Some versions do, and their reports do not say so. The
// rule is assumed only if it explains more of the recorded verdicts.
func (j *reportJudge) inferCountingRule() {
	if j.own.StartedInStep {
		return
	}
	usual := j.countConfirmed(j.own)
	if usual == len(j.steps) {
		return
	}

	stricter := j.own
	stricter.StartedInStep = true
	if j.countConfirmed(stricter) > usual {
		j.own = stricter
	}
}

// countConfirmed returns how many of the recorded verdicts the criteria explain.
func (j *reportJudge) countConfirmed(set criteria.Set) int {
	count := 0
	for _, recorded := range j.steps {
		if _, confirmed := j.confirm(&set, recorded); confirmed {
			count++
		}
	}
	return count
}

func (j *reportJudge) confirm(set *criteria.Set, recorded recordedStep) (why string, confirmed bool) {
	judge := criteria.NewJudge(set, j.types, recorded.step)
	return judge.Confirm(j.ops, recorded.outcome)
}

// judgeStep returns the run of step i, and the outcome that it rests on.
func (j *reportJudge) judgeStep(i int, set *criteria.Set) (*record.Run, criteria.Outcome) {
	if j.replays() {
		return j.replayStep(i, set)
	}
	return j.checkStep(j.steps[i]), j.steps[i].outcome
}

// checkStep keeps a step's recorded verdict, and flags it if the report's criteria do not explain it.
func (j *reportJudge) checkStep(recorded recordedStep) *record.Run {
	outcome := recorded.outcome
	outcome.Why = "as recorded"

	explained := true
	if j.ownErr == nil {
		outcome.Why, explained = j.confirm(&j.own, recorded)
	}
	if !explained {
		outcome.Why = "no criterion explains this verdict; the users' tasks may have ended"
	}

	run := j.newRun(recorded.load, recorded.step.Start, outcome)
	if !explained {
		flagUnexplained(run, outcome.Why)
	}
	flagEmptySample(run, outcome)
	return run
}

// replayStep derives the verdict of step i from the operations alone.
func (j *reportJudge) replayStep(i int, set *criteria.Set) (*record.Run, criteria.Outcome) {
	recorded := j.steps[i]
	stepEnd := recorded.outcome.End
	if i+1 < len(j.steps) {
		stepEnd = j.steps[i+1].step.Start
	}

	// The time after the step belongs to another load. Only the report's own criteria may use a little of it.
	dataEnd := stepEnd
	if !j.options.hasCriteria() {
		dataEnd += pollDrift
	}

	judge := criteria.NewJudge(set, j.types, recorded.step)
	outcome := judge.Replay(j.ops, dataEnd, dataEnd)
	decided := outcome.Verdict != record.StepUndetermined
	if !decided {
		outcome.End = max(stepEnd, outcome.StableAt)
	}

	run := j.newRun(recorded.load, recorded.step.Start, outcome)
	run.Step.Recorded = recorded.outcome.Verdict
	flagEmptySample(run, outcome)
	if decided && outcome.End > stepEnd {
		const late = "the verdict at load %g was reached in the second after the step's recorded end"
		run.Flags = append(run.Flags, record.Flag{Type: record.FlagNote, Message: fmt.Sprintf(late, recorded.load)})
	}
	return run, outcome
}

// loadEndsAt reports whether the load ends with step i, and why. A report does not record that.
func (j *reportJudge) loadEndsAt(i int, outcome criteria.Outcome, load *criteria.Load) (why string, ends bool) {
	completed := outcome.Verdict == record.StepCompleted
	if completed {
		if why, ends := load.EndsAfter(j.ops, j.steps[i].step, outcome); ends {
			return why, true
		}
	}

	switch {
	case i < len(j.steps)-1:
		return "", false
	case j.search != nil:
		return j.search.whyEnded(j.steps), true
	case completed:
		return "no criterion ended it: the test was stopped, or the report is an intermediate one", true
	default:
		return endedByVerdict(outcome.Verdict), true
	}
}
