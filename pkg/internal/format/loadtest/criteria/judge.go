package criteria

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// PollPeriod is the time from one evaluation of the criteria to the next, as in InterUSS's benchmarker.
const PollPeriod = Second / 2

// A Step is what a Judge needs to know about the step that it judges.
type Step struct {
	Start int64
	Users int
	// Numbered says that the step's users are exactly those from 1 to Users.
	Numbered bool
	// WholeSeconds says that the tool's times have no fractions, so that a sample must not have one either.
	WholeSeconds bool
}

func (s *Step) pollPeriod() int64 {
	if s.WholeSeconds {
		return Second
	}
	return PollPeriod
}

// hasUser reports whether a user is known, and is one of the step's.
func (s *Step) hasUser(user int32) bool {
	joinsLater := s.Numbered && s.Users != 0 && int(user) > s.Users
	return user > 0 && !joinsLater
}

// An Outcome is what is known about a step so far.
type Outcome struct {
	// Verdict is one of the values of [record.Step.Verdict], or "" until it is decided.
	Verdict string
	// Why gives the numbers that decided the verdict.
	Why string

	// Stable says that the step became stable, even if it went bad later.
	Stable bool
	// StableAt and End bound the sample of a stable step.
	StableAt, End int64
}

// A Judge is the state machine of one step.
//
// For a live test, call [Judge.PollUntil] and [Judge.Observe] in order of time,
// and then [Judge.Close]. For a recorded one, call [Judge.Replay] or [Judge.Confirm].
type Judge struct {
	// Outcome is the result so far. Its StableAt is the step's start until the step is stable.
	Outcome

	set     *Set
	types   *Types
	step    Step
	tallies []*tally

	// latest holds the operations that ended at the latest instant. If the step
	// becomes stable at that very instant, they count in both phases.
	latest   []Op
	nextPoll int64
	// firstSampled is when the first chosen operation of the sample ended, if hasSampled says that one has.
	firstSampled int64
	hasSampled   bool
	// final says that the step ends at this evaluation, whatever the tests find.
	final bool
}

// NewJudge starts to judge a step.
func NewJudge(set *Set, types *Types, step Step) *Judge {
	j := &Judge{
		Outcome:  Outcome{StableAt: step.Start},
		set:      set,
		types:    types,
		step:     step,
		nextPoll: step.Start,
	}

	empty := counts{lastSuccess: step.Start}
	for _, test := range slices.Concat(set.Stability.All(), set.Instability.All()) {
		j.tallies = append(j.tallies, &tally{test: test, inPhase: true, counts: empty})
	}
	for _, test := range set.Completion.All() {
		j.tallies = append(j.tallies, &tally{test: test, counts: empty})
	}
	return j
}

// Decided reports whether the step has its verdict.
func (j *Judge) Decided() bool {
	return j.Verdict != ""
}

// Observe counts an operation. An operation belongs to the phase in which it ends.
func (j *Judge) Observe(op Op) {
	if op.End < j.step.Start {
		return
	}

	if !j.Stable {
		if len(j.latest) > 0 && op.End > j.latest[0].End {
			j.latest = j.latest[:0]
		}
		j.latest = append(j.latest, op)
	}

	inPhase := j.InPhase(op)
	if j.Stable && inPhase && !j.hasSampled && (*j.types)[op.Type].Chosen {
		j.firstSampled = op.End
		j.hasSampled = true
	}

	for _, t := range j.tallies {
		if inPhase || t.spansStep() {
			j.count(t, op)
		}
	}
}

// InPhase reports whether an operation ended late enough to count in the current phase.
func (j *Judge) InPhase(op Op) bool {
	if j.Stable && j.set.ExcludesStart {
		return op.End > j.StableAt
	}
	return op.End >= j.StableAt
}

// count adds an operation to a tally, unless it began too early to count there.
func (j *Judge) count(t *tally, op Op) {
	beganTooEarly := t.inPhase && j.set.StartedInStep && op.Start < j.step.Start
	if !beganTooEarly {
		t.add(op, j.types, &j.step)
	}
}

// PollUntil makes every poll that is due by the given time. The caller must have
// passed every operation that ends before those polls to [Judge.Observe].
func (j *Judge) PollUntil(last int64) {
	for !j.Decided() && j.nextPoll <= last {
		now := j.nextPoll
		wasStable := j.Stable

		j.evaluate(now)
		if j.Stable != wasStable {
			// The sample begins with a poll of its own, at the same instant.
			continue
		}

		// Until a timer runs out, every poll would find what this one did. Skipping
		// those polls keeps a long gap in the data from costing any time.
		wait := j.nextDeadline(now, last+1) - now
		period := j.step.pollPeriod()
		periods := (wait + period - 1) / period
		j.nextPoll += max(1, periods) * period
	}
}

// nextDeadline returns the first time after now at which a timer runs out, but no later than limit.
func (j *Judge) nextDeadline(now, limit int64) int64 {
	first := limit
	for _, t := range j.tallies {
		deadline, isTimer := t.deadline(j.momentAt(now))
		if isTimer && deadline > now {
			first = min(first, deadline)
		}
	}
	return first
}

// evaluate tests the criteria of the current phase once. Instability wins a tie.
func (j *Judge) evaluate(now int64) {
	if j.Decided() {
		return
	}

	// Completion is tested first, since the share of failures is judged exactly when a step ends.
	completedBy, complete := j.holds(j.set.Completion, now)
	if j.Stable && complete {
		j.final = true
	}
	brokenBy, broken := j.holds(j.set.Instability, now)

	switch {
	case broken && j.Stable:
		j.decide(record.StepUnstable, now, j.explain(brokenBy, now))
	case broken:
		j.decide(record.StepStabilityNotAchieved, now, j.explain(brokenBy, now))
	case j.Stable && complete:
		j.decide(record.StepCompleted, now, j.explain(completedBy, now))
	case !j.Stable:
		if _, stable := j.holds(j.set.Stability, now); stable {
			j.startSample(now)
		}
	}
}

// startSample moves the step into its second phase.
func (j *Judge) startSample(now int64) {
	j.Stable = true
	j.StableAt = now

	for _, t := range j.tallies {
		if t.spansStep() {
			continue
		}

		t.restart(now)
		for _, op := range j.latest {
			if op.End == now && !j.set.ExcludesStart {
				j.count(t, op)
			}
		}
	}
}

// Close gives a verdict to a step whose data runs out at end. If there is no
// completion criterion, the sample of a good step ends at sampledTo.
func (j *Judge) Close(end, sampledTo int64) {
	j.PollUntil(end)
	if j.Decided() {
		return
	}

	switch {
	case !j.Stable:
		progress := j.explain(j.set.Stability.All(), end)
		j.decide(record.StepUndetermined, end, "the data ends before the step is stable: "+progress)
	case j.set.Completion != nil:
		progress := j.explain(j.set.Completion.All(), end)
		j.decide(record.StepUndetermined, end, "the data ends before the sample is complete: "+progress)
	case end <= j.StableAt:
		j.decide(record.StepUndetermined, end, "the data ends before the sample is complete")
	default:
		j.endSample(end, sampledTo)
	}
}

// endSample decides a stable step that is sampled to its end.
func (j *Judge) endSample(end, sampledTo int64) {
	// The last operations may have ended since the last poll.
	j.final = true
	j.evaluate(end)
	if j.Decided() {
		return
	}

	if !j.hasSampled {
		j.decide(record.StepUndetermined, end, "the data ends before any operation of the sample does")
		return
	}

	if sampledTo <= j.StableAt || sampledTo < j.firstSampled {
		sampledTo = end
	}
	length := rounded(sampledTo - j.StableAt)
	j.decide(record.StepCompleted, sampledTo, "stable to the step's end, for "+length.String())
}

// Settle finds an undetermined step bad if what it has done so far breaks a limit. Call it after
// [Judge.Close]. Otherwise a step in which everything failed would escape by ending before the next poll.
func (j *Judge) Settle() {
	if j.Verdict != record.StepUndetermined {
		return
	}

	j.final = true
	brokenBy, broken := j.holds(j.set.Instability, j.End)
	switch {
	case broken && j.Stable:
		j.decide(record.StepUnstable, j.End, j.explain(brokenBy, j.End))
	case broken:
		j.decide(record.StepStabilityNotAchieved, j.End, j.explain(brokenBy, j.End))
	}
}

func (j *Judge) decide(verdict string, end int64, why string) {
	j.Verdict = verdict
	j.End = end
	j.Why = why
}

// holds evaluates a criterion now, and returns the tests that made it true.
func (j *Judge) holds(c *Criterion, now int64) ([]*Test, bool) {
	return c.holds(func(test *Test) bool {
		return j.tallyOf(test).holds(j.momentAt(now))
	})
}

// explain gives the numbers of each of the tests.
func (j *Judge) explain(tests []*Test, now int64) string {
	parts := lists.Map(tests, func(test *Test) string {
		return j.tallyOf(test).explain(j.momentAt(now))
	})
	return strings.Join(parts, "; ")
}

func (j *Judge) tallyOf(test *Test) *tally {
	i := slices.IndexFunc(j.tallies, func(t *tally) bool { return t.test == test })
	return j.tallies[i]
}

func (j *Judge) momentAt(now int64) moment {
	return moment{
		now:        now,
		stepStart:  j.step.Start,
		phaseStart: j.StableAt,
		stable:     j.Stable,
		final:      j.final,
		users:      j.step.Users,
	}
}
