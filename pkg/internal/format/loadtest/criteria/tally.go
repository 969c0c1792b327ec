package criteria

import (
	"cmp"
	"math"
)

// shareSigmas is how many standard errors the share of failures must lie above its
// limit to end a step early. Without it, two failures among the first few operations would.
const shareSigmas = 3

// A tally keeps the counts that one test needs, so that a poll need not look at the operations again.
type tally struct {
	test *Test
	// inPhase says that the test belongs to the stability or the instability criterion.
	inPhase bool
	// wantsType caches, for each type of operation, whether the test counts it.
	wantsType []bool

	counts
}

// counts describe the operations that a tally has seen since it last started.
type counts struct {
	successes, failures int
	// totalLatency is the sum over the successes.
	totalLatency int64
	// lastSuccess is when the latest success ended, or when the counting started if there is none.
	lastSuccess int64

	// iterations and operations are kept only for a test of dropped iterations.
	iterations, operations int

	// successesByUser and usersDone are kept only for an EachUser test.
	successesByUser map[int32]int
	usersDone       int
}

// A moment is the state of a step at the time when its tests are evaluated.
type moment struct {
	now       int64
	stepStart int64
	// phaseStart is when the step became stable. Until then it is the step's start.
	phaseStart int64
	stable     bool
	// final says that the step ends now, whatever the tests find.
	final bool
	users int
}

// spansStep reports whether the tally goes on counting when the step becomes
// stable. The others start again, so that they describe the sample alone.
func (t *tally) spansStep() bool {
	limitsStepFailures := t.test.Kind == Failures && !t.inPhase
	return limitsStepFailures || t.test.Kind == Silence
}

// restart forgets the operations so far.
func (t *tally) restart(now int64) {
	t.counts = counts{lastSuccess: now}
}

// add counts an operation of the step, if it has a type that the test wants.
func (t *tally) add(op Op, types *Types, step *Step) {
	if t.test.Of == Drop {
		t.addOffered(op, (*types)[op.Type].Class)
		return
	}

	// New types can turn up at any time in a live test.
	for int(op.Type) >= len(t.wantsType) {
		next := (*types)[len(t.wantsType)]
		t.wantsType = append(t.wantsType, t.wants(next))
	}
	if !t.wantsType[op.Type] {
		return
	}

	if !op.OK {
		t.failures++
		return
	}

	t.successes++
	t.totalLatency += op.End - op.Start
	t.lastSuccess = max(t.lastSuccess, op.End)
	if t.test.Kind == EachUser && step.hasUser(op.User) {
		t.addUserSuccess(op.User)
	}
}

func (t *tally) wants(opType Type) bool {
	if t.test.Of == Check {
		return opType.Class == Check
	}
	return opType.matches(t.test.Operations)
}

// addOffered counts a dropped iteration as a failure, and one that ran as a success.
// Operations stand in for those that ran, until an iteration has ended.
func (t *tally) addOffered(op Op, class Class) {
	switch class {
	case Drop:
		t.failures += int(op.Dropped)
	case Iteration:
		t.iterations++
	case Operation:
		t.operations++
	}
	t.successes = cmp.Or(t.iterations, t.operations)
}

func (t *tally) addUserSuccess(user int32) {
	if t.successesByUser == nil {
		t.successesByUser = map[int32]int{}
	}

	t.successesByUser[user]++
	if t.successesByUser[user] == t.test.Count {
		t.usersDone++
	}
}

// holds reports whether the test is true at the given moment.
func (t *tally) holds(m moment) bool {
	limit := t.test.Duration.Microseconds()

	switch t.test.Kind {
	case EachUser:
		return t.test.Count == 0 || t.usersDone >= m.users
	case OnePerUser:
		return t.successes >= max(1, m.users)
	case Completed:
		return t.successes >= t.test.Count
	case MeanDuration:
		return t.successes > 0 && float64(t.totalLatency)/float64(t.successes) > float64(limit)
	case Failures:
		return t.failures > t.test.Count
	case FailureShare:
		return float64(t.failures) > t.allowedFailures(m.final)
	case Silence:
		return m.now-t.lastSuccess >= limit
	case SlowToSettle:
		return m.phaseStart-m.stepStart > limit
	case NotSettled:
		return !m.stable && m.now-m.stepStart >= limit
	default: // PhaseTime and SamplingTime
		return m.now-m.phaseStart >= limit
	}
}

// allowedFailures returns how many failures a FailureShare test accepts so far.
// The limit is exact at the step's end. Before that, it leaves room for chance.
func (t *tally) allowedFailures(final bool) float64 {
	share := t.test.Fraction
	expected := share * float64(t.successes+t.failures)
	if final || expected == 0 {
		return expected
	}

	binomialDeviation := math.Sqrt(expected * (1 - share))
	roomForChance := 1 + shareSigmas*binomialDeviation
	return expected + roomForChance
}

// deadline returns when the test would become true if no further operation ended.
// It returns false for the tests that time alone cannot change.
func (t *tally) deadline(m moment) (int64, bool) {
	limit := t.test.Duration.Microseconds()

	switch t.test.Kind {
	case PhaseTime, SamplingTime, NotSettled:
		return m.phaseStart + limit, true
	case Silence:
		return t.lastSuccess + limit, true
	default:
		return 0, false
	}
}
