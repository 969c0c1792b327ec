package plan

import (
	"errors"
	"fmt"
	"slices"
)

// Experts are the benchmark's settings that a plan must suit.
type Experts struct{ PerRank, TopK int }

// DefaultExperts are the benchmark's own defaults.
var DefaultExperts = Experts{PerRank: 2, TopK: 8}

// Check returns an error for a plan that cannot run, and warnings for one that may not.
func (p Plan) Check(experts Experts) (warnings []string, err error) {
	var faults []error
	// The rank server hands out the lowest released rank, else the next unused one.
	var released []int
	unused := 0
	for phase, ranks := range p {
		warn := func(format string, args ...any) {
			warnings = append(warnings, fmt.Sprintf("phase %d: ", phase)+fmt.Sprintf(format, args...))
		}
		fail := func(format string, args ...any) {
			faults = append(faults, fmt.Errorf("phase %d: %s", phase, fmt.Sprintf(format, args...)))
		}
		active, before, joiners := p.Active(phase), p.Active(phase-1), p.Joiners(phase)
		if len(slices.Compact(slices.Sorted(slices.Values(ranks)))) < len(ranks) {
			warn("a rank is listed twice, and counts once")
		}
		if len(active) == 0 {
			fail("no rank is active")
			continue
		}
		highest := active[len(active)-1]
		for _, rank := range ranks {
			switch {
			case rank >= 0:
			case slices.Contains(active, -rank):
				fail("rank %d is both active and killed", -rank)
			case !slices.Contains(before, -rank):
				fail("rank %d is killed, but was not active before", -rank)
			case -rank > highest:
				warn("rank %d is the highest, so the survivors will not notice its kill", -rank)
			}
		}
		gone := minus(before, active)
		removed := slices.DeleteFunc(slices.Clone(gone), func(rank int) bool { return p.Kills(phase, rank) })
		if len(removed) > 0 && len(joiners) > 0 {
			warn("ranks join while others are removed, so who gets which rank depends on timing")
		}
		if expected := handOut(released, unused, len(joiners)); !slices.Equal(joiners, expected) {
			fail("ranks %v join, but the rank server would hand out %v", joiners, expected)
		}
		released, unused = slices.Sorted(slices.Values(append(minus(released, joiners), gone...))), max(unused, highest+1)
		if count := experts.PerRank * (highest + 1); experts.TopK > count {
			warn("top-k is %d, but there are only %d experts; raise --num-experts-per-rank or lower --num-topk", experts.TopK, count)
		}
	}
	return warnings, errors.Join(faults...)
}

func handOut(released []int, unused, count int) []int {
	ranks := slices.Clone(released[:min(count, len(released))])
	for ; len(ranks) < count; unused++ {
		ranks = append(ranks, unused)
	}
	return ranks
}
