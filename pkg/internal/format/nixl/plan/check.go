package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
)

// Experts are the benchmark's settings that a plan must suit.
type Experts struct {
	// PerRank is the number of experts on each rank.
	PerRank int
	// TopK is the number of experts to which each token is sent.
	TopK int
}

// DefaultExperts returns the benchmark's own defaults.
func DefaultExperts() Experts {
	return Experts{PerRank: 2, TopK: 8}
}

// Check returns an error with every fault of a plan that cannot run, or else warnings for one that may not.
func (p Plan) Check(experts Experts) (warnings []string, err error) {
	c := checker{plan: p, experts: experts}
	for phase := range p {
		c.checkPhase(phase)
	}

	if len(c.faults) > 0 {
		return nil, errors.New("the plan cannot run: " + strings.Join(c.faults, "; "))
	}
	return c.warnings, nil
}

// A checker follows a plan phase by phase, as the benchmark would.
type checker struct {
	plan    Plan
	experts Experts
	server  rankServer

	faults   []string
	warnings []string
}

func (c *checker) fail(phase int, format string, args ...any) {
	c.faults = append(c.faults, inPhase(phase, format, args...))
}

func (c *checker) warn(phase int, format string, args ...any) {
	c.warnings = append(c.warnings, inPhase(phase, format, args...))
}

// inPhase words a message about one phase.
func inPhase(phase int, format string, args ...any) string {
	return fmt.Sprintf("phase %d: %s", phase, fmt.Sprintf(format, args...))
}

func (c *checker) checkPhase(phase int) {
	listed := c.plan[phase]
	if len(lists.Distinct(listed)) < len(listed) {
		c.warn(phase, "a rank is listed twice, and counts once")
	}

	active := c.plan.Active(phase)
	if len(active) == 0 {
		c.fail(phase, "no rank is active")
		return
	}
	highest := slices.Max(active)

	c.checkKills(phase, highest)
	c.checkJoiners(phase)

	// The benchmark counts experts up to the highest rank, whatever gaps lie below it.
	expertCount := c.experts.PerRank * (highest + 1)
	if c.experts.TopK > expertCount {
		c.warn(phase, "top-k is %d, but there are only %d experts; raise --num-experts-per-rank or lower --num-topk",
			c.experts.TopK, expertCount)
	}
}

func (c *checker) checkKills(phase, highestActive int) {
	active := c.plan.Active(phase)
	activeBefore := c.plan.Active(phase - 1)
	for _, rank := range c.plan.Killed(phase) {
		switch {
		case slices.Contains(active, rank):
			c.fail(phase, "rank %d is both active and killed", rank)
		case !slices.Contains(activeBefore, rank):
			c.fail(phase, "rank %d is killed, but was not active before", rank)
		case rank > highestActive:
			c.warn(phase, "rank %d is the highest, so the survivors will not notice its kill", rank)
		}
	}
}

// checkJoiners asks that the ranks which join are those that their processes would be given.
func (c *checker) checkJoiners(phase int) {
	active := c.plan.Active(phase)
	joiners := c.plan.Joiners(phase)
	leavers := without(c.plan.Active(phase-1), active)

	// A rank leaves by being killed, or by being removed: the plan just stops listing it.
	anyRemoved := slices.ContainsFunc(leavers, func(rank int) bool { return !c.plan.Kills(phase, rank) })
	if anyRemoved && len(joiners) > 0 {
		c.warn(phase, "ranks join while others are removed, so who gets which rank depends on timing")
	}

	offered := c.server.nextRanks(len(joiners))
	if !slices.Equal(joiners, offered) {
		c.fail(phase, "ranks %v join, but the rank server would hand out %v", joiners, offered)
	}

	// Later phases are checked as if the joiners had got their ranks, so that one fault is told once.
	c.server.take(joiners)
	c.server.release(leavers)
}

// A rankServer is a model of the benchmark's own, which gives each new process
// the lowest rank that has been released, or else the next that was never used.
type rankServer struct {
	// released is in order.
	released    []int
	firstUnused int
}

// nextRanks returns the ranks that the next processes would be given.
func (s *rankServer) nextRanks(count int) []int {
	reused := min(count, len(s.released))
	ranks := slices.Clone(s.released[:reused])
	for i := range count - reused {
		ranks = append(ranks, s.firstUnused+i)
	}
	return ranks
}

// take marks ranks as in use. They must be in order.
func (s *rankServer) take(ranks []int) {
	s.released = without(s.released, ranks)
	for _, rank := range ranks {
		s.firstUnused = max(s.firstUnused, rank+1)
	}
}

func (s *rankServer) release(ranks []int) {
	s.released = append(s.released, ranks...)
	slices.Sort(s.released)
}
