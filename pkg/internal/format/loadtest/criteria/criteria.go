// Package criteria decides whether a step of a load test became stable and stayed so.
// It knows no file and no clock: times are passed in, as microseconds.
package criteria

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bx/pkg/internal/base/phrase"
)

// An Op is one finished operation.
type Op struct {
	Start, End int64
	// Type is an index into the input's types. User counts from 1, and is 0 where unknown.
	Type, User int32
	OK         bool
}

// A Kind is one sort of test, named as InterUSS's benchmarker does where it has it.
type Kind string

// The kinds of test.
const (
	EachUser       Kind = "each_user_completed_at_least"
	PhaseTime      Kind = "phase_duration_at_least"
	MeanDuration   Kind = "average_duration_more_than"
	Failures       Kind = "failures_more_than"
	SamplingTime   Kind = "sampling_duration_at_least"
	Completed      Kind = "completed_at_least"
	SlowToSettle   Kind = "throughput_stability_took_longer_than"
	BelowPeak      Kind = "throughput_lower_than_peak"
	CompletedSteps Kind = "completed_steps"
	RecentStep     Kind = "most_recent_step"

	// These have no counterpart there, and come from flags.
	FailureShare Kind = "failure_share"
	OnePerUser   Kind = "one_per_user"
	Silence      Kind = "silence"
	NotSettled   Kind = "not_settled"
)

// A Test is one field of a criterion.
type Test struct {
	Kind     Kind
	Count    int
	Duration time.Duration
	Fraction float64
	// Operations are the types that count; nil means those that the figures cover.
	Operations []string
	Step       *Criterion
}

// A Criterion holds if all its tests do, and one of AnyOf if there are any.
type Criterion struct {
	Tests []*Test
	AnyOf []*Criterion
}

// A Set is the criteria of a load. Without Completion, a step is sampled to its end.
type Set struct {
	Stability, Instability, Completion, Load *Criterion
	// StartedInStep makes the tests of a phase count only operations that began in the step.
	StartedInStep bool
}

// Of makes a criterion of one test.
func Of(test Test) *Criterion { return &Criterion{Tests: []*Test{&test}} }

// All returns every test of the criterion, at any depth.
func (c *Criterion) All() (tests []*Test) {
	if c == nil {
		return nil
	}
	for _, test := range c.Tests {
		tests = append(append(tests, test), test.Step.All()...)
	}
	for _, child := range c.AnyOf {
		tests = append(tests, child.All()...)
	}
	return tests
}

// holds evaluates the criterion with check, and returns the tests that made it true.
func (c *Criterion) holds(check func(*Test) bool) (fired []*Test, ok bool) {
	if c == nil {
		return nil, false
	}
	for _, test := range c.Tests {
		if !check(test) {
			return nil, false
		}
	}
	for _, child := range c.AnyOf {
		if more, ok := child.holds(check); ok {
			return slices.Concat(c.Tests, more), true
		}
	}
	return c.Tests, len(c.AnyOf) == 0
}

// String words the criterion.
func (c *Criterion) String() string {
	var parts, choices []string
	for _, test := range c.Tests {
		parts = append(parts, test.String())
	}
	for _, child := range c.AnyOf {
		choices = append(choices, child.String())
	}
	if text := strings.Join(choices, " or "); len(choices) > 1 && len(parts) > 0 {
		parts = append(parts, "("+text+")")
	} else if text != "" {
		parts = append(parts, text)
	}
	return strings.Join(parts, " and ")
}

func successes(n int) string { return fmt.Sprint(n) + phrase.Verb(n, " success", " successes") }

// String words the test.
func (t *Test) String() string {
	switch t.Kind {
	case EachUser:
		return successes(t.Count) + " by each user"
	case OnePerUser:
		return "as many successes as users"
	case Completed:
		return successes(t.Count)
	case MeanDuration:
		return "a mean latency over " + t.Duration.String()
	case Failures:
		return "more than " + phrase.Count(t.Count, "failure")
	case FailureShare:
		return fmt.Sprintf("more than %g%% failures", 100*t.Fraction)
	case Silence:
		return "no success for " + t.Duration.String()
	case SlowToSettle, NotSettled:
		return "more than " + t.Duration.String() + " to become stable"
	}
	return t.Duration.String()
}

// String words the criteria of a step.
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
