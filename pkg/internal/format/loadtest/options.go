package loadtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// The default limits, for tools that have no criteria of their own.
const (
	defaultFailureShare = 0.05
	defaultMaxWait      = 30 * time.Second
)

// Options are the user's choices in judging steps. The zero value is the default,
// and a duration of 0 means that the user gave none.
type Options struct {
	// Operations are the types of operation that the figures cover.
	Operations []string
	// Replay derives a report's verdicts anew. Any criterion of the user's implies it.
	Replay bool

	// MaxLatency limits the mean latency of a step's successes.
	MaxLatency time.Duration
	// MaxWait limits the time without stability, and the time without a success.
	MaxWait time.Duration
	// Warmup is the time before which a step is not stable.
	Warmup time.Duration
	// Sample is the time for which a step must be stable to be complete.
	Sample time.Duration
	// MinStep is the time for which a load must be held to be a step, and not part of a ramp.
	MinStep time.Duration

	// maxFailures is the test that SetMaxFailures made, if any.
	maxFailures *criteria.Test
	// fromFile is what ReadCriteria read, if anything. The sections that the file lacks are nil.
	fromFile *criteria.Set
}

// SetMaxFailures limits the failures of a step, to a count such as "30" or a share such as "5%".
func (o *Options) SetMaxFailures(text string) error {
	invalid := errors.New("want a count such as 30, or a share such as 5%")

	if digits, isShare := strings.CutSuffix(text, "%"); isShare {
		percent, ok := parse.Number(digits)
		if !ok || percent < 0 || percent >= 100 {
			return invalid
		}
		o.maxFailures = &criteria.Test{Kind: criteria.FailureShare, Fraction: percent / 100}
		return nil
	}

	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return invalid
	}
	o.maxFailures = &criteria.Test{Kind: criteria.Failures, Count: count}
	return nil
}

// ReadCriteria takes criteria from a JSON or YAML file. An error gives the file the name that is passed.
func (o *Options) ReadCriteria(name string, file *source.File) error {
	data, err := file.ReadAll()
	if err != nil {
		return scan.ProblemOf(name, err)
	}

	set, err := criteria.ParseFile(data)
	if err != nil {
		return scan.ProblemOf(name, err)
	}
	o.fromFile = &set
	return nil
}

// hasCriteria reports whether the user gave any criterion, by a flag or in a file.
func (o *Options) hasCriteria() bool {
	return o.fromFile != nil || o.hasLimits() || o.Sample > 0 || o.Warmup > 0
}

// hasLimits reports whether the user gave a flag that says when a step is bad.
func (o *Options) hasLimits() bool {
	return o.maxFailures != nil || o.MaxLatency > 0 || o.MaxWait > 0
}

// criteriaForReport lays the user's criteria over a report's own. Flags win over the file.
func (o *Options) criteriaForReport(own criteria.Set) *criteria.Set {
	set := own
	o.applyFile(&set)
	if o.hasLimits() {
		set.Instability = o.instability(o.maxFailures, o.MaxWait)
	}
	o.applyTimers(&set)
	return &set
}

// criteriaForTool lays the user's criteria over the defaults for a tool's operations.
// It fails if the criteria need users and the operations name none.
func (o *Options) criteriaForTool(t *tool, hasUsers bool) (*criteria.Set, error) {
	set := criteria.Set{Stability: defaultStability(t, hasUsers)}
	o.applyFile(&set)

	switch {
	case set.Instability == nil:
		defaultFailures := &criteria.Test{Kind: criteria.FailureShare, Fraction: defaultFailureShare}
		failures := cmp.Or(o.maxFailures, defaultFailures)
		wait := cmp.Or(o.MaxWait, defaultMaxWait)
		set.Instability = o.instability(failures, wait)
	case o.hasLimits():
		set.Instability = o.instability(o.maxFailures, o.MaxWait)
	}
	o.applyTimers(&set)

	needsUsers := set.Stability.Uses(criteria.EachUser) || set.Instability.Uses(criteria.EachUser)
	if needsUsers && !hasUsers {
		return nil, fmt.Errorf("%s needs a user for each operation, which this %s output lacks",
			criteria.EachUser, t.name)
	}
	return &set, nil
}

// defaultStability waits for a success by each user, or for the nearest thing that the operations can show.
func defaultStability(t *tool, hasUsers bool) *criteria.Criterion {
	switch {
	case t.byRate:
		return criteria.Of(criteria.Test{Kind: criteria.Completed, Count: 1})
	case hasUsers:
		return criteria.Of(criteria.Test{Kind: criteria.EachUser, Count: 1})
	default:
		return criteria.Of(criteria.Test{Kind: criteria.OnePerUser})
	}
}

// applyFile replaces each criterion for which the user's file has a section.
func (o *Options) applyFile(set *criteria.Set) {
	if o.fromFile == nil {
		return
	}

	set.Stability = cmp.Or(o.fromFile.Stability, set.Stability)
	set.Instability = cmp.Or(o.fromFile.Instability, set.Instability)
	set.Completion = cmp.Or(o.fromFile.Completion, set.Completion)
	set.Load = cmp.Or(o.fromFile.Load, set.Load)
}

// instability makes the criterion that holds when any limit is broken: the one on
// failures unless it is nil, MaxLatency unless it is 0, and wait unless it is 0.
func (o *Options) instability(failures *criteria.Test, wait time.Duration) *criteria.Criterion {
	var limits []*criteria.Criterion
	if failures != nil {
		limits = append(limits, criteria.Of(*failures))
	}
	if o.MaxLatency > 0 {
		limits = append(limits, criteria.Of(criteria.Test{Kind: criteria.MeanDuration, Duration: o.MaxLatency}))
	}
	if wait > 0 {
		// A step cannot be stable during its warm-up, so the wait starts after that.
		neverStable := criteria.Of(criteria.Test{Kind: criteria.NotSettled, Duration: o.Warmup + wait})
		silent := criteria.Of(criteria.Test{Kind: criteria.Silence, Duration: wait})
		limits = append(limits, neverStable, silent)
	}
	return &criteria.Criterion{AnyOf: limits}
}

// applyTimers adds the warm-up to the stability criterion, and lets Sample replace the completion criterion.
func (o *Options) applyTimers(set *criteria.Set) {
	if o.Warmup > 0 && set.Stability != nil {
		set.Stability = &criteria.Criterion{
			Tests: []*criteria.Test{{Kind: criteria.PhaseTime, Duration: o.Warmup}},
			AnyOf: []*criteria.Criterion{set.Stability},
		}
	}

	if o.Sample > 0 {
		set.Completion = criteria.Of(
			criteria.Test{Kind: criteria.SamplingTime, Duration: o.Sample},
			criteria.Test{Kind: criteria.Completed, Count: 1},
		)
	}
}

// chooser returns the function for [criteria.Types.Chosen]. It accepts the types
// that the user named, or else those that byDefault accepts.
func (o *Options) chooser(byDefault func(name string) bool) func(name string) bool {
	if len(o.Operations) == 0 {
		return byDefault
	}
	return func(name string) bool { return slices.Contains(o.Operations, name) }
}

// checkTypes refuses types of operation that the user named and the input lacks.
// Such a type would count nothing, and so could make a bad step pass.
func (o *Options) checkTypes(present []string) error {
	isPresent := func(name string) bool { return slices.Contains(present, name) }

	for _, name := range o.Operations {
		if !isPresent(name) {
			return phrase.Unknown("operation type", name, present)
		}
	}
	if o.fromFile == nil {
		return nil
	}

	for _, test := range o.fromFile.All() {
		switch {
		case test.Operations == nil:
			continue
		case len(test.Operations) == 0:
			return fmt.Errorf("%s: its list of operations is empty, and so matches nothing", test.Kind)
		case !slices.ContainsFunc(test.Operations, isPresent):
			return fmt.Errorf("%s: %w", test.Kind, phrase.Unknown("operation type", test.Operations[0], present))
		}
	}
	return nil
}
