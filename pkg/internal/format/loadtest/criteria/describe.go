package criteria

import (
	"fmt"
	"strings"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
)

// String describes the criteria of a step, for the note that tells users which are in use.
func (s Set) String() string {
	text := "stable after " + s.Stability.String()
	if s.Instability != nil {
		text += "; bad at " + s.Instability.String()
	}

	if s.Completion == nil {
		return text + "; sampled to the step's end"
	}
	return text + "; complete after " + s.Completion.String()
}

// String describes the criterion, as in "2s and (1 success or more than 3 failures)".
func (c *Criterion) String() string {
	parts := lists.Map(c.Tests, (*Test).String)

	choices := strings.Join(lists.Map(c.AnyOf, (*Criterion).String), " or ")
	if len(c.AnyOf) > 1 && len(parts) > 0 {
		choices = "(" + choices + ")"
	}
	if choices != "" {
		parts = append(parts, choices)
	}
	return strings.Join(parts, " and ")
}

// String describes what the test waits for.
func (t *Test) String() string {
	switch t.Kind {
	case EachUser:
		return countSuccesses(t.Count) + " by each user"
	case OnePerUser:
		return "as many successes as users"
	case Completed:
		return countSuccesses(t.Count)
	case MeanDuration:
		return "a mean latency over " + t.Duration.String()
	case Failures:
		return "more than " + phrase.Count(t.Count, t.Of.failureNoun())
	case FailureShare:
		return fmt.Sprintf("more than %g%% %ss", 100*t.Fraction, t.Of.failureNoun())
	case Silence:
		return "no success for " + t.Duration.String()
	case SlowToSettle, NotSettled:
		return "more than " + t.Duration.String() + " to become stable"
	default: // PhaseTime and SamplingTime
		return t.Duration.String()
	}
}

// explain sets what the tally has measured beside its test's limit, as in "2 failures, limit 1".
func (t *tally) explain(m moment) string {
	test := t.test

	switch test.Kind {
	case EachUser:
		done := min(t.usersDone, m.users)
		return fmt.Sprintf("%d of %d users had %s", done, m.users, countSuccesses(test.Count))
	case OnePerUser:
		return fmt.Sprintf("%s, needed %d", countSuccesses(t.successes), max(1, m.users))
	case Completed:
		return fmt.Sprintf("%s, needed %d", countSuccesses(t.successes), test.Count)
	case MeanDuration:
		mean := float64(t.totalLatency) / Second / float64(max(1, t.successes))
		return fmt.Sprintf("mean latency %s s, limit %s", phrase.Digits(mean, 4), test.Duration)
	case Failures:
		return fmt.Sprintf("%s, limit %d", phrase.Count(t.failures, test.Of.failureNoun()), test.Count)
	case FailureShare:
		total := t.successes + t.failures
		return fmt.Sprintf("%d of %d %s, limit %g%%", t.failures, total, test.Of.Failed(), 100*test.Fraction)
	case Silence:
		return fmt.Sprintf("no success for %s, limit %s", rounded(m.now-t.lastSuccess), test.Duration)
	case SlowToSettle:
		return fmt.Sprintf("stable only after %s, limit %s", rounded(m.phaseStart-m.stepStart), test.Duration)
	case SamplingTime:
		return fmt.Sprintf("sampled for %s, needed %s", rounded(m.now-m.phaseStart), test.Duration)
	default: // PhaseTime and NotSettled
		if m.stable {
			return fmt.Sprintf("still sampling after %s, limit %s", rounded(m.now-m.phaseStart), test.Duration)
		}
		return fmt.Sprintf("not stable after %s, limit %s", rounded(m.now-m.stepStart), test.Duration)
	}
}

// failureNoun names one failure of the class.
func (c Class) failureNoun() string {
	switch c {
	case Check:
		return "failed check"
	case Drop:
		return "dropped iteration"
	default:
		return "failure"
	}
}

// Failed ends a sentence about the failures of the class that starts as in "3 of 10".
func (c Class) Failed() string {
	switch c {
	case Check:
		return "checks failed"
	case Drop:
		return "iterations were dropped"
	default:
		return "operations failed"
	}
}

// countSuccesses is [phrase.Count] for a noun whose plural needs more than an s.
func countSuccesses(n int) string {
	if n == 1 {
		return "1 success"
	}
	return fmt.Sprintf("%d successes", n)
}

// rounded turns microseconds into a duration that is short enough for a message.
func rounded(micros int64) time.Duration {
	exact := time.Duration(micros) * time.Microsecond
	return exact.Round(time.Millisecond)
}
