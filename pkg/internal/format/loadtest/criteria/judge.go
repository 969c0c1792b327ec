package criteria

import (
	"math"
	"slices"
	"strings"

	"bx/pkg/record"
)

// PollPeriod is the time from one poll to the next.
const PollPeriod = 500_000

// A Step is what a Judge needs to know of one.
type Step struct {
	Start int64
	Users int
	// Numbered says that the users are exactly those from 1 to Users.
	Numbered bool
}

// An Outcome is what is known of a step. Verdict is "" until it is decided.
type Outcome struct {
	Verdict, Why  string
	Stable        bool
	StableAt, End int64
}

// A Judge is the state machine of one step. Operations and polls come in order of time.
type Judge struct {
	Outcome
	set     *Set
	types   *Types
	step    Step
	tallies []*tally
	// latest are the operations that ended at the latest instant, which count in both phases if that is when the step becomes stable.
	latest   []Op
	nextPoll int64
	final    bool
}

// NewJudge starts a step.
func NewJudge(set *Set, types *Types, step Step) *Judge {
	j := &Judge{Outcome: Outcome{StableAt: step.Start}, set: set, types: types, step: step, nextPoll: step.Start}
	for i, criterion := range [...]*Criterion{set.Stability, set.Instability, set.Completion} {
		for _, test := range criterion.All() {
			j.tallies = append(j.tallies, &tally{test: test, inPhase: i < 2, lastSuccess: step.Start})
		}
	}
	return j
}

// spansStep reports whether a tally goes on counting when the step becomes stable.
func (t *tally) spansStep() bool {
	return t.test.Kind == Silence || t.test.Kind == Failures && !t.inPhase
}

// Observe counts an operation.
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
	for _, t := range j.tallies {
		if op.End >= j.StableAt || t.spansStep() {
			j.count(t, op)
		}
	}
}

func (j *Judge) count(t *tally, op Op) {
	lastUser := int32(0)
	if j.step.Numbered {
		lastUser = int32(j.step.Users)
	}
	if !t.inPhase || !j.set.StartedInStep || op.Start >= j.step.Start {
		t.add(op, j.types, lastUser)
	}
}

func (j *Judge) moment(now int64) moment {
	return moment{now: now, start: j.step.Start, stableAt: j.StableAt, stable: j.Stable, final: j.final, users: j.step.Users}
}

func (j *Judge) tallyOf(test *Test) *tally {
	return j.tallies[slices.IndexFunc(j.tallies, func(t *tally) bool { return t.test == test })]
}

func (j *Judge) explain(tests []*Test, now int64) string {
	parts := make([]string, len(tests))
	for i, test := range tests {
		parts[i] = j.tallyOf(test).explain(j.moment(now))
	}
	return strings.Join(parts, "; ")
}

func (j *Judge) holds(c *Criterion, now int64) ([]*Test, bool) {
	return c.holds(func(test *Test) bool { return j.tallyOf(test).holds(j.moment(now)) })
}

// Evaluate tests the current phase once. Instability wins a tie.
func (j *Judge) Evaluate(now int64) {
	if j.Verdict != "" {
		return
	}
	completing, complete := j.holds(j.set.Completion, now)
	j.final = j.final || j.Stable && complete
	if fired, unstable := j.holds(j.set.Instability, now); unstable {
		if j.Verdict, j.End, j.Why = record.StepStabilityNotAchieved, now, j.explain(fired, now); j.Stable {
			j.Verdict = record.StepUnstable
		}
	} else if j.Stable {
		if complete {
			j.Verdict, j.End, j.Why = record.StepCompleted, now, j.explain(completing, now)
		}
	} else if _, stable := j.holds(j.set.Stability, now); stable {
		j.settle(now)
	}
}

func (j *Judge) settle(now int64) {
	j.Stable, j.StableAt = true, now
	for _, t := range j.tallies {
		if t.spansStep() {
			continue
		}
		t.restart(now)
		for _, op := range j.latest {
			if op.End == now {
				j.count(t, op)
			}
		}
	}
}

// PollUntil makes every poll that is due up to and at the given time. No
// operation that ends in between may still be unobserved.
func (j *Judge) PollUntil(last int64) {
	for j.Verdict == "" && j.nextPoll <= last {
		now, wasStable := j.nextPoll, j.Stable
		if j.Evaluate(now); j.Stable != wasStable {
			continue // sampling begins with a poll at once
		}
		// Until a timer runs out, every poll would find what this one did.
		change := last + 1
		for _, t := range j.tallies {
			if at, ok := t.expiry(j.moment(now)); ok && at > now {
				change = min(change, at)
			}
		}
		j.nextPoll += max(1, (change-now+PollPeriod-1)/PollPeriod) * PollPeriod
	}
}

// Close ends a step whose data has run out at end. If it is sampled to its end, that sample ends at sampledTo.
func (j *Judge) Close(end, sampledTo int64) {
	if j.PollUntil(end); j.Verdict != "" {
		return
	}
	if j.set.Completion == nil && j.Stable && end > j.StableAt {
		// The last operations may have ended since the last poll.
		j.final = true
		if j.Evaluate(end); j.Verdict == "" {
			if sampledTo <= j.StableAt {
				sampledTo = end
			}
			j.Verdict, j.End, j.Why = record.StepCompleted, sampledTo, "stable to the step's end, for "+span(sampledTo-j.StableAt).String()
		}
		return
	}
	j.Verdict, j.End, j.Why = record.StepUndetermined, end, "the data ends before the step is stable: "+j.explain(j.set.Stability.All(), end)
	if j.Stable {
		j.Why = strings.TrimSuffix("the data ends before the sample is complete: "+j.explain(j.set.Completion.All(), end), ": ")
	}
}

// Between returns the operations, which are in order of their ends, that end in a closed interval.
func Between(ops []Op, from, to int64) []Op {
	at := func(t int64) int {
		i, _ := slices.BinarySearchFunc(ops, t, func(op Op, t int64) int {
			if op.End < t {
				return -1
			}
			return 1
		})
		return i
	}
	first := at(from)
	return ops[first:max(first, at(min(to, math.MaxInt64-1)+1))]
}

// Replay judges a step from the operations up to its horizon.
func (j *Judge) Replay(ops []Op, horizon, sampledTo int64) Outcome {
	for _, op := range Between(ops, j.step.Start, horizon) {
		if j.PollUntil(op.End - 1); j.Verdict != "" {
			break
		}
		j.Observe(op)
	}
	j.Close(horizon, sampledTo)
	return j.Outcome
}

// Confirm evaluates a recorded outcome at its own instants. It returns why that
// came about, and false if the criteria do not account for it.
func (j *Judge) Confirm(ops []Op, recorded Outcome) (why string, confirmed bool) {
	from := j.step.Start
	advance := func(to int64) {
		for _, op := range Between(ops, from, to) {
			j.Observe(op)
		}
		from = to + 1
		j.Evaluate(to)
	}
	if recorded.Stable {
		if advance(recorded.StableAt); !j.Stable {
			return "", false
		}
	}
	advance(recorded.End)
	return j.Why, j.Verdict == recorded.Verdict && j.Stable == recorded.Stable
}
