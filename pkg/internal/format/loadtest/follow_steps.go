package loadtest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/record"
)

const (
	// liveMinStep tells a step from a ramp by default, as the longest step is not yet known.
	liveMinStep = 2 * time.Second
	// maxIdleOps is how many operations may pile up after a step's verdict before the old ones are dropped.
	maxIdleOps = 1 << 16
)

// liveSteps finds and judges the steps of a live test. It takes events, and reads no clock.
type liveSteps struct {
	trace *trace
	set   *criteria.Set
	load  *criteria.Load
	// minStep is the user's choice, or 0.
	minStep time.Duration
	// latest is the latest time in the data.
	latest int64

	// plateau is the current load, and nil before the first is known. previousLoad is that of the one before.
	plateau      *plateau
	previousLoad float64
	// judge judges that plateau. It is nil if the plateau has no load.
	judge *criteria.Judge
	// emitted says that the plateau's run has been sent on.
	emitted bool
	// keptOps is how many operations were left when the old ones were last dropped.
	keptOps int

	// between watches the operations since the last step that belong to none.
	between *criteria.Watch
	// betweenBroke says how such operations first broke a limit, if any have.
	betweenBroke string

	// over says that no further step is wanted, and failure says how the system broke, if it did.
	over         bool
	failure      string
	undetermined int
}

func newLiveSteps(t *trace, set *criteria.Set, minStep time.Duration) *liveSteps {
	return &liveSteps{
		trace:   t,
		set:     set,
		load:    criteria.NewLoad(set, &t.types),
		minStep: minStep,
		between: criteria.NewWatch(set, &t.types),
	}
}

// take handles the next event.
func (s *liveSteps) take(e event) {
	if e.hasLevel && !s.over {
		s.takeLevel(e.level)
	}
	if s.over {
		return
	}

	if e.hasOp {
		s.takeOperation(e.op)
		return
	}
	s.latest = max(s.latest, e.level.at)
	s.advanceTo(e.level.at - lag.Microseconds())
}

// takeLevel extends the current plateau, or ends it and starts the next.
func (s *liveSteps) takeLevel(l level) {
	switch {
	case s.plateau == nil:
		s.startPlateau(l)
	case s.plateau.goesOnWith(l, s.trace.tool):
		s.plateau.add(l)
	case l.at < s.plateau.last.at:
		// An operation of the previous step has ended late. It must not bring that step back.
	default:
		s.endPlateau(false)
		if !s.over {
			s.startPlateau(l)
		}
	}
}

// takeOperation makes the polls that were due before an operation ended, and then counts it.
func (s *liveSteps) takeOperation(read operation) {
	s.latest = max(s.latest, read.end)
	s.advanceTo(read.end - 1)

	op := s.trace.add(read)
	if s.judge == nil || s.emitted || !s.judge.InPhase(op) {
		s.between.Observe(op)
	}
	if s.judge != nil {
		s.judge.Observe(op)
	}
}

// startPlateau starts to judge a new load.
func (s *liveSteps) startPlateau(l level) {
	if s.plateau != nil {
		s.previousLoad = s.plateau.load(s.trace.tool)
	}
	s.plateau = newPlateau(l)
	s.judge = nil
	s.emitted = false
	s.forgetBefore(l.at)

	isIdle := l.users == 0 && l.stage == 0 && !s.trace.tool.byRate
	if isIdle {
		return
	}

	// Some of its operations may have arrived before the line that gave the load.
	s.judge = criteria.NewJudge(s.set, &s.trace.types, s.plateau.step())
	for _, op := range s.trace.ops {
		s.judge.Observe(op)
	}
}

// forgetBefore drops old operations, except for the failures that the criteria of the load may count.
func (s *liveSteps) forgetBefore(at int64) {
	keepsFailures := s.set.Load.Uses(criteria.Failures)
	s.trace.ops = slices.DeleteFunc(s.trace.ops, func(op criteria.Op) bool {
		return op.End < at && (op.OK || !keepsFailures)
	})
	s.keptOps = len(s.trace.ops)
}

// advanceTo makes the polls that are due by now, and emits the step if they decide it.
func (s *liveSteps) advanceTo(now int64) {
	if s.judge == nil || s.emitted {
		// Only the newest operations can still matter, to the next step.
		if len(s.trace.ops) > s.keptOps+maxIdleOps {
			s.forgetBefore(now - criteria.PollPeriod)
		}
		return
	}

	s.judge.PollUntil(now)
	if s.judge.Decided() && s.plateau.hasLoad(s.trace.tool) {
		s.emitStep()
	}
}

// endPlateau gives the current plateau its verdict, if it has none yet. isLast says that the input has ended.
func (s *liveSteps) endPlateau(isLast bool) {
	if s.judge == nil || s.emitted {
		return
	}

	end := s.plateau.until
	if isLast {
		end = max(end, s.latest)
	}
	s.judge.Close(end, s.plateau.last.at)

	// A brief load is part of a ramp, unless it broke the system.
	harmless := s.judge.Verdict == record.StepCompleted || s.judge.Verdict == record.StepUndetermined
	if !s.plateau.hasLoad(s.trace.tool) || (harmless && s.isBrief(isLast)) {
		s.trace.ramps++
		s.watchPlateau()
		return
	}

	s.judge.Settle()
	s.emitStep()
}

// isBrief reports whether the current plateau is too brief to be a step. As in a
// whole file, it is a step all the same if the test was stopped on reaching it.
func (s *liveSteps) isBrief(isLast bool) bool {
	tool := s.trace.tool
	isCutOff := isLast && s.minStep == 0 && s.plateau.load(tool) > s.previousLoad
	return !tool.byRate && !isCutOff && s.plateau.length() < cmp.Or(s.minStep, liveMinStep)
}

// abandonPlateau gives up the current plateau without a verdict, since it turned out to be no load at all.
func (s *liveSteps) abandonPlateau() {
	if s.judge != nil && !s.emitted {
		s.watchPlateau()
	}
	s.plateau = nil
	s.judge = nil
}

// watchPlateau hands the operations of a plateau that is no step to the watch.
func (s *liveSteps) watchPlateau() {
	for _, op := range s.trace.ops {
		if op.End >= s.plateau.first.at {
			s.between.Observe(op)
		}
	}
}

// checkBetween judges the operations that belong to no step, and starts to count them anew.
func (s *liveSteps) checkBetween() {
	why, _ := s.between.Broken()
	s.betweenBroke = cmp.Or(s.betweenBroke, why)
	s.between = criteria.NewWatch(s.set, &s.trace.types)
}

// emitStep sends on the run of the current plateau, which has its verdict.
func (s *liveSteps) emitStep() {
	s.checkBetween()
	criteria.SortByEnd(s.trace.ops)
	outcome := s.judge.Outcome
	run := s.trace.newRun(s.plateau, s.set, outcome, max(outcome.End, s.plateau.until))
	load := run.Config.Get(loadKey)

	switch {
	case run.Step.Verdict == record.StepUndetermined || run.Step.Unexplained:
		s.undetermined++

	case run.Failed():
		run.Step.LoadEnded = endedByVerdict(run.Step.Verdict)
		s.over = true
		s.failure = fmt.Sprintf("load %s: %s", load, run.Reason)
		if run.Step.Failing != "" {
			s.failure += "; failing: " + run.Step.Failing
		}

	default:
		run.Step.LoadEnded, s.over = s.load.EndsAfter(s.trace.ops, s.plateau.step(), outcome)
		if s.load.EndedByFailures {
			s.failure = fmt.Sprintf("load %s: %s", load, run.Step.LoadEnded)
		} else if s.over {
			s.trace.in.Sink.Note(fmt.Sprintf("the load ended at %s: %s", load, run.Step.LoadEnded))
		}
	}

	s.emitted = true
	s.trace.emit(run)
}

// finish judges what is left at the end of the input.
func (s *liveSteps) finish() {
	if !s.over {
		s.endPlateau(true)
		s.checkBetween()
	}
}

// doubts returns the reasons why the steps do not show that the system held.
func (s *liveSteps) doubts() []string {
	var doubts []string
	if s.undetermined > 0 {
		doubts = append(doubts, "the data left "+phrase.Count(s.undetermined, "step")+" undetermined")
	}
	if s.betweenBroke != "" {
		doubts = append(doubts, outsideSteps+s.betweenBroke)
	}
	return doubts
}
