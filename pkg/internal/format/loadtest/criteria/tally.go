package criteria

import (
	"fmt"
	"math"
	"slices"
	"time"

	"bx/pkg/internal/base/phrase"
)

// Types names the operations' types, and says which the figures cover.
type Types struct {
	Names []string
	// Chosen reports whether the figures cover a type.
	Chosen func(name string) bool
}

// Counts reports whether an operation is of one of the given types, or with nil of a chosen one.
func (t *Types) Counts(operations []string, kind int32) bool {
	if operations == nil {
		return t.Chosen(t.Names[kind])
	}
	return slices.Contains(operations, t.Names[kind])
}

// A tally counts, for one test, the operations of its window.
type tally struct {
	test *Test
	// inPhase says that the test is one of stability or instability.
	inPhase bool
	// counted caches, by type, whether the test counts it.
	counted []bool

	successes, failures int
	duration            int64
	lastSuccess         int64
	perUser             map[int32]int
	usersDone           int
}

func (t *tally) restart(at int64) {
	*t = tally{test: t.test, inPhase: t.inPhase, counted: t.counted, lastSuccess: at}
}

// add counts an operation. Users above lastUser, unless that is 0, do not count as users.
func (t *tally) add(op Op, types *Types, lastUser int32) {
	for int(op.Type) >= len(t.counted) {
		t.counted = append(t.counted, types.Counts(t.test.Operations, int32(len(t.counted))))
	}
	switch {
	case !t.counted[op.Type]:
	case !op.OK:
		t.failures++
	default:
		t.successes, t.duration, t.lastSuccess = t.successes+1, t.duration+op.End-op.Start, max(t.lastSuccess, op.End)
		if t.test.Kind == EachUser && op.User > 0 && (lastUser == 0 || op.User <= lastUser) {
			if t.perUser == nil {
				t.perUser = map[int32]int{}
			}
			if t.perUser[op.User]++; t.perUser[op.User] == t.test.Count {
				t.usersDone++
			}
		}
	}
}

// shareSigmas is how far beyond chance the share of failures must be to end a
// step early. Without it, two failures among the first few operations would.
const shareSigmas = 3

// A moment is when a test is evaluated. stableAt is the step's start until it is stable.
type moment struct {
	now, start, stableAt int64
	// final says that the step ends now in any case.
	stable, final bool
	users         int
}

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
		return t.successes > 0 && float64(t.duration)/float64(t.successes) > float64(limit)
	case Failures:
		return t.failures > t.test.Count
	case FailureShare:
		allowed := t.test.Fraction * float64(t.successes+t.failures)
		if !m.final && allowed > 0 {
			allowed += 1 + shareSigmas*math.Sqrt(allowed*(1-t.test.Fraction))
		}
		return float64(t.failures) > allowed
	case Silence:
		return m.now-t.lastSuccess >= limit
	case SlowToSettle:
		return m.stableAt-m.start > limit
	case NotSettled:
		return !m.stable && m.now-m.start >= limit
	}
	return m.now-m.stableAt >= limit
}

// expiry returns when the test would next change with no further operation, if it would.
func (t *tally) expiry(m moment) (int64, bool) {
	switch limit := t.test.Duration.Microseconds(); t.test.Kind {
	case PhaseTime, SamplingTime, NotSettled:
		return m.stableAt + limit, true
	case Silence:
		return t.lastSuccess + limit, true
	}
	return 0, false
}

func span(micros int64) time.Duration {
	return (time.Duration(micros) * time.Microsecond).Round(time.Millisecond)
}

// explain gives the numbers of a test.
func (t *tally) explain(m moment) string {
	test := t.test
	switch test.Kind {
	case EachUser:
		return fmt.Sprintf("%d of %d users had %s", min(t.usersDone, m.users), m.users, successes(test.Count))
	case OnePerUser:
		return fmt.Sprintf("%s, needed %d", successes(t.successes), max(1, m.users))
	case Completed:
		return fmt.Sprintf("%s, needed %d", successes(t.successes), test.Count)
	case MeanDuration:
		return fmt.Sprintf("mean latency %s s, limit %s", phrase.Digits(float64(t.duration)/1e6/float64(max(1, t.successes)), 4), test.Duration)
	case Failures:
		return fmt.Sprintf("%s, limit %d", phrase.Count(t.failures, "failure"), test.Count)
	case FailureShare:
		return fmt.Sprintf("%d of %d operations failed, limit %g%%", t.failures, t.successes+t.failures, 100*test.Fraction)
	case Silence:
		return fmt.Sprintf("no success for %s, limit %s", span(m.now-t.lastSuccess), test.Duration)
	case SlowToSettle:
		return fmt.Sprintf("stable only after %s, limit %s", span(m.stableAt-m.start), test.Duration)
	case SamplingTime:
		return fmt.Sprintf("sampled for %s, needed %s", span(m.now-m.stableAt), test.Duration)
	}
	if m.stable {
		return fmt.Sprintf("still sampling after %s, limit %s", span(m.now-m.stableAt), test.Duration)
	}
	return fmt.Sprintf("not stable after %s, limit %s", span(m.now-m.start), test.Duration)
}
