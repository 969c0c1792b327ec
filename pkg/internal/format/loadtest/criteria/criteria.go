// Package criteria decides whether a step of a load test became stable and stayed so.
//
// It takes a [Set] of criteria and the operations of a test, and gives an
// [Outcome] for each step. A step has two phases. In the first it waits for the
// stability criterion to hold. In the second it is sampled, until the completion
// criterion holds. The instability criterion can end either phase badly. These
// rules, and the names of the tests, are those of InterUSS's benchmarker.
//
// The package opens no file and reads no clock. All times are passed in, as
// microseconds, so a live test and a recorded one are judged by the same code.
//
// Start with the types in this file, and then read [Judge].
package criteria

import (
	"slices"
	"time"
)

// A Kind is one sort of test. Its value is the test's name in a file of criteria.
type Kind string

// These kinds judge a step, or one of its phases.
const (
	// EachUser holds once every user has had Count successes.
	EachUser Kind = "each_user_completed_at_least"
	// PhaseTime holds once the current phase has lasted for Duration.
	PhaseTime Kind = "phase_duration_at_least"
	// MeanDuration holds while the mean latency of the successes is above Duration.
	MeanDuration Kind = "average_duration_more_than"
	// Failures holds after more than Count failures. It can also judge a whole load.
	Failures Kind = "failures_more_than"
	// SamplingTime holds once the step has been stable for Duration.
	SamplingTime Kind = "sampling_duration_at_least"
	// Completed holds once all users together have had Count successes.
	Completed Kind = "completed_at_least"
	// SlowToSettle holds if the step took longer than Duration to become stable.
	SlowToSettle Kind = "throughput_stability_took_longer_than"
)

// These kinds judge a whole load, after each completed step.
const (
	// BelowPeak holds if the step's throughput is under Fraction of the best earlier one.
	BelowPeak Kind = "throughput_lower_than_peak"
	// CompletedSteps holds once Count steps have completed.
	CompletedSteps Kind = "completed_steps"
	// RecentStep holds if the criterion Step holds at the end of the latest step.
	RecentStep Kind = "most_recent_step"
)

// These kinds are bx's own. They come from flags and defaults, never from a file.
const (
	// FailureShare holds if more than Fraction of the operations failed.
	FailureShare Kind = "failure_share"
	// OnePerUser holds once there are as many successes as users. It stands in
	// for EachUser where the operations do not name their users.
	OnePerUser Kind = "one_per_user"
	// Silence holds when there has been no success for Duration.
	Silence Kind = "silence"
	// NotSettled holds if the step is still not stable after Duration.
	NotSettled Kind = "not_settled"
)

// A Test is one condition of a criterion. Its Kind says which other fields apply.
type Test struct {
	Kind     Kind
	Count    int
	Duration time.Duration
	Fraction float64
	// Operations are the types that count. Nil means the types that the figures cover.
	Operations []string
	// Of makes a Failures or FailureShare test count failed checks or dropped iterations, in place of operations.
	Of Class
	// Step is the criterion that a RecentStep test applies.
	Step *Criterion
}

// A Criterion holds if all its Tests do and, unless AnyOf is empty, one of AnyOf does too.
// An empty criterion always holds, and a nil one never does.
type Criterion struct {
	Tests []*Test
	AnyOf []*Criterion
}

// A Set holds all the criteria of one load test.
type Set struct {
	// Stability ends the wait for a stable load, and starts the sample.
	Stability *Criterion
	// Instability ends a step badly, in either phase.
	Instability *Criterion
	// Completion ends the sample. If it is nil, a step is sampled to its end.
	Completion *Criterion
	// Load says that no further step should follow.
	Load *Criterion

	// StartedInStep makes Stability and Instability ignore operations that began before the step.
	StartedInStep bool
	// ExcludesStart leaves out of the sample what ended at its first instant, and so ran before it.
	// InterUSS counts such an operation.
	ExcludesStart bool
}

// Of makes a criterion that holds when all the tests do.
func Of(tests ...Test) *Criterion {
	c := &Criterion{}
	for _, test := range tests {
		c.Tests = append(c.Tests, &test)
	}
	return c
}

// All returns every test of the set, at any depth.
func (s Set) All() []*Test {
	return slices.Concat(s.Stability.All(), s.Instability.All(), s.Completion.All(), s.Load.All())
}

// All returns every test of the criterion, at any depth.
func (c *Criterion) All() []*Test {
	if c == nil {
		return nil
	}

	var tests []*Test
	for _, test := range c.Tests {
		tests = append(tests, test)
		tests = append(tests, test.Step.All()...)
	}
	for _, choice := range c.AnyOf {
		tests = append(tests, choice.All()...)
	}
	return tests
}

// Uses reports whether the criterion has a test of the given kind, at any depth.
func (c *Criterion) Uses(kind Kind) bool {
	return slices.ContainsFunc(c.All(), func(test *Test) bool { return test.Kind == kind })
}

// Without returns the criterion less each alternative that tests only the given kinds, or nil if none is left.
// An alternative that also tests another kind stays whole, since a part of it would hold more often.
func (c *Criterion) Without(kinds ...Kind) *Criterion {
	isOther := func(test *Test) bool { return !slices.Contains(kinds, test.Kind) }
	if !slices.ContainsFunc(c.All(), isOther) {
		return nil
	}
	if len(c.Tests) > 0 {
		return c
	}

	rest := &Criterion{}
	for _, choice := range c.AnyOf {
		if kept := choice.Without(kinds...); kept != nil {
			rest.AnyOf = append(rest.AnyOf, kept)
		}
	}
	return rest
}

// holds evaluates the criterion, asking passes about each test. If the criterion
// holds, passed lists the tests that made it true.
func (c *Criterion) holds(passes func(*Test) bool) (passed []*Test, ok bool) {
	if c == nil {
		return nil, false
	}

	for _, test := range c.Tests {
		if !passes(test) {
			return nil, false
		}
	}
	for _, choice := range c.AnyOf {
		if more, ok := choice.holds(passes); ok {
			return slices.Concat(c.Tests, more), true
		}
	}
	if len(c.AnyOf) > 0 {
		return nil, false
	}
	return c.Tests, true
}
