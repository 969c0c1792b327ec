// Package loadtest judges the steps of load tests: InterUSS's reports, and the
// operations that k6, vegeta, JMeter or any other tool wrote down.
package loadtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
)

// Options are the user's choices in judging steps. The zero value is the default.
type Options struct {
	// Operations are the types that the figures cover.
	Operations []string
	// Replay derives a report's verdicts anew. Any criterion of the user's implies it.
	Replay bool
	// File holds the criteria of a file; those that it lacks are nil.
	File *criteria.Set
	// MaxFailures is the test that the flag gives. The durations are 0 unless they are given.
	MaxFailures                                  *criteria.Test
	MaxLatency, MaxWait, Sample, Warmup, MinStep time.Duration
}

// The default limits for tools that have no criteria of their own.
const (
	defaultFailureShare = 0.05
	defaultWait         = 30 * time.Second
)

func (o *Options) limitsInstability() bool {
	return o.MaxFailures != nil || o.MaxLatency > 0 || o.MaxWait > 0
}

func (o *Options) hasCriteria() bool {
	return o.File != nil || o.limitsInstability() || o.Sample > 0 || o.Warmup > 0
}

// instability makes a criterion of the flags, with the defaults for what they leave open if withDefaults.
func (o *Options) instability(withDefaults bool) *criteria.Criterion {
	c, failures, wait := &criteria.Criterion{}, o.MaxFailures, o.MaxWait
	if withDefaults {
		failures, wait = cmp.Or(failures, &criteria.Test{Kind: criteria.FailureShare, Fraction: defaultFailureShare}), cmp.Or(wait, defaultWait)
	}
	add := func(test criteria.Test) { c.AnyOf = append(c.AnyOf, criteria.Of(test)) }
	if failures != nil {
		add(*failures)
	}
	if o.MaxLatency > 0 {
		add(criteria.Test{Kind: criteria.MeanDuration, Duration: o.MaxLatency})
	}
	if wait > 0 {
		add(criteria.Test{Kind: criteria.NotSettled, Duration: o.Warmup + wait})
		add(criteria.Test{Kind: criteria.Silence, Duration: wait})
	}
	return c
}

// over lays the user's criteria over a report's own, or over the defaults.
func (o *Options) over(set criteria.Set, isDefault bool) *criteria.Set {
	if f := o.File; f != nil {
		isDefault = isDefault && f.Instability == nil
		set.Stability, set.Instability = cmp.Or(f.Stability, set.Stability), cmp.Or(f.Instability, set.Instability)
		set.Completion, set.Load = cmp.Or(f.Completion, set.Completion), cmp.Or(f.Load, set.Load)
	}
	if isDefault || o.limitsInstability() {
		set.Instability = o.instability(isDefault)
	}
	if o.Warmup > 0 && set.Stability != nil {
		set.Stability = &criteria.Criterion{Tests: []*criteria.Test{{Kind: criteria.PhaseTime, Duration: o.Warmup}}, AnyOf: []*criteria.Criterion{set.Stability}}
	}
	if o.Sample > 0 {
		set.Completion = &criteria.Criterion{Tests: []*criteria.Test{{Kind: criteria.SamplingTime, Duration: o.Sample}, {Kind: criteria.Completed, Count: 1}}}
	}
	return &set
}

// forTool returns the criteria for a tool's operations, or an error if they cannot support them.
func (o *Options) forTool(t *tool, hasUsers bool) (*criteria.Set, error) {
	stability := criteria.Test{Kind: criteria.OnePerUser}
	if t.byRate {
		stability = criteria.Test{Kind: criteria.Completed, Count: 1}
	} else if hasUsers {
		stability = criteria.Test{Kind: criteria.EachUser, Count: 1}
	}
	set := o.over(criteria.Set{Stability: criteria.Of(stability)}, true)
	if !hasUsers && slices.ContainsFunc(slices.Concat(set.Stability.All(), set.Instability.All()), func(t *criteria.Test) bool { return t.Kind == criteria.EachUser }) {
		return nil, fmt.Errorf("%s needs a user for each operation, which this %s output lacks", criteria.EachUser, t.name)
	}
	return set, nil
}

// checkTypes refuses operation types that the user named and the input lacks.
func (o *Options) checkTypes(names []string) error {
	for _, name := range o.Operations {
		if !slices.Contains(names, name) {
			return phrase.Unknown("operation type", name, names)
		}
	}
	if o.File == nil {
		return nil
	}
	for _, test := range slices.Concat(o.File.Stability.All(), o.File.Instability.All(), o.File.Completion.All(), o.File.Load.All()) {
		if len(test.Operations) > 0 && !slices.ContainsFunc(test.Operations, func(name string) bool { return slices.Contains(names, name) }) {
			return fmt.Errorf("%s: %w", test.Kind, phrase.Unknown("operation type", test.Operations[0], names))
		}
		if test.Operations != nil && len(test.Operations) == 0 {
			return errors.New(string(test.Kind) + ": its list of operations is empty, and so matches nothing")
		}
	}
	return nil
}
