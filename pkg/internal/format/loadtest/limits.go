package loadtest

import (
	"cmp"
	"fmt"
	"time"

	"bx/pkg/internal/format/loadtest/criteria"
)

// The default limits, for tools that have no criteria of their own.
const (
	defaultFailureShare = 0.05
	defaultMaxWait      = 30 * time.Second
)

// traits are what the default criteria need to know about a tool's operations.
type traits struct {
	// byRate says that the load is a rate, and hasUsers that each operation names its user.
	byRate, hasUsers bool
	// hasChecks and hasDrops say that checks and dropped iterations may be among the operations.
	hasChecks, hasDrops bool
}

// criteriaForReport lays the user's criteria over a report's own. Flags win over the file.
func (o *Options) criteriaForReport(own criteria.Set) *criteria.Set {
	set := own
	o.applyFile(&set)
	o.applyLimits(&set)
	o.applyTimers(&set)
	return &set
}

// criteriaForTool lays the user's criteria over the defaults for a tool's operations.
// It fails if the criteria need users and the operations name none.
func (o *Options) criteriaForTool(t *tool, has traits) (*criteria.Set, error) {
	set := criteria.Set{Stability: defaultStability(has), ExcludesStart: true}
	o.applyFile(&set)

	failures := cmp.Or(o.maxFailures, &criteria.Test{Kind: criteria.FailureShare, Fraction: defaultFailureShare})
	if set.Instability == nil {
		set.Instability = o.instability(failures, cmp.Or(o.MaxWait, defaultMaxWait))
	} else {
		o.applyLimits(&set)
	}

	// A file has no way to speak of checks and drops, so it does not replace their limits.
	if has.hasChecks {
		set.Instability = withLimit(set.Instability, *failures, criteria.Check)
	}
	if has.hasDrops {
		set.Instability = withLimit(set.Instability, *failures, criteria.Drop)
	}
	o.applyTimers(&set)

	needsUsers := set.Stability.Uses(criteria.EachUser) || set.Instability.Uses(criteria.EachUser)
	if needsUsers && !has.hasUsers {
		return nil, fmt.Errorf("%s needs a user for each operation, which this %s output lacks",
			criteria.EachUser, t.name)
	}
	return &set, nil
}

// withLimit returns a criterion that also holds when the failures of a class pass the limit.
func withLimit(c *criteria.Criterion, limit criteria.Test, of criteria.Class) *criteria.Criterion {
	limit.Of = of
	return &criteria.Criterion{AnyOf: []*criteria.Criterion{c, criteria.Of(limit)}}
}

// defaultStability waits for a success by each user, or for the nearest thing that the operations can show.
func defaultStability(has traits) *criteria.Criterion {
	switch {
	case has.byRate:
		return criteria.Of(criteria.Test{Kind: criteria.Completed, Count: 1})
	case has.hasUsers:
		return criteria.Of(criteria.Test{Kind: criteria.EachUser, Count: 1})
	default:
		return criteria.Of(criteria.Test{Kind: criteria.OnePerUser})
	}
}

// applyLimits lets each flag that says when a step is bad replace the limits of its own kind, and keeps the others.
func (o *Options) applyLimits(set *criteria.Set) {
	if !o.hasLimits() {
		return
	}

	var replaced []criteria.Kind
	if o.maxFailures != nil {
		replaced = append(replaced, criteria.Failures)
	}
	if o.MaxLatency > 0 {
		replaced = append(replaced, criteria.MeanDuration)
	}
	if o.MaxWait > 0 {
		replaced = append(replaced, criteria.PhaseTime)
	}

	kept := set.Instability.Without(replaced...)
	set.Instability = o.instability(o.maxFailures, o.MaxWait)
	if kept != nil {
		set.Instability.AnyOf = append(set.Instability.AnyOf, kept)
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
