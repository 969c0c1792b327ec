package dataset

import (
	"cmp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Contest is the sides of one config, of which the base was chosen as the best.
type Contest struct {
	// First is one of its diffs, which all have the same config, base and outcome.
	First *record.Diff
	// Candidates holds all the sides in their natural order, and Leader is the base among them.
	Candidates []*Candidate
	Leader     *Candidate
}

// A Candidate is one side of a contest.
type Candidate struct {
	Name     record.Value
	IsLeader bool
	// Standing is "" for the leader. Obstacle says why the side cannot win, if it cannot.
	Standing, Obstacle string
	Limits             []record.Limit
	// Diffs compare the side with the leader. The leader has all of the contest's.
	Diffs []*record.Diff

	// withValue holds, for each metric, the first of the diffs that has the side's value.
	withValue settings.IndexedMap[*record.Diff]
}

// Contests arranges diffs that all have Best.
func Contests(diffs []*record.Diff) []*Contest {
	byContest := lists.Partition(diffs, func(diff *record.Diff) [2]string {
		return [2]string{settings.Key(diff.Config), diff.Base.String()}
	})
	return lists.Map(byContest, newContest)
}

func newContest(diffs []*record.Diff) *Contest {
	first := diffs[0]
	leader := &Candidate{
		Name:     first.Base,
		IsLeader: true,
		Obstacle: first.Best.BaseReason,
		Limits:   first.Best.BaseLimits,
		Diffs:    diffs,
	}
	contest := &Contest{First: first, Leader: leader, Candidates: []*Candidate{leader}}

	for _, same := range ByCase(diffs) {
		best := same[0].Best
		if best.Standing == "" {
			continue
		}
		contest.Candidates = append(contest.Candidates, &Candidate{
			Name:     same[0].Case,
			Standing: best.Standing,
			Obstacle: best.Reason,
			Limits:   same[0].Limits,
			Diffs:    same,
		})
	}

	for _, candidate := range contest.Candidates {
		candidate.indexDiffs()
	}
	slices.SortStableFunc(contest.Candidates, func(a, b *Candidate) int {
		return settings.CompareValues(a.Name, b.Name)
	})
	return contest
}

// Outcome is one of the values of [record.Best.Outcome].
func (c *Contest) Outcome() string { return c.First.Best.Outcome }

// With returns the sides that have one of the standings, the best first.
func (c *Contest) With(standings ...string) []*Candidate {
	found := lists.Filter(c.Candidates, func(one *Candidate) bool { return slices.Contains(standings, one.Standing) })
	slices.SortStableFunc(found, func(a, b *Candidate) int { return cmp.Compare(a.Loss(), b.Loss()) })
	return found
}

// Diff returns a diff that has the side's value of a metric, or nil if there is none.
func (c *Candidate) Diff(metric string) *record.Diff {
	return c.withValue.Get(metric)
}

// Metrics returns those of which the side has a value.
func (c *Candidate) Metrics() []string {
	return lists.Map(c.withValue.Entries(), func(entry record.Entry[*record.Diff]) string { return entry.Key })
}

func (c *Candidate) indexDiffs() {
	for _, diff := range c.Diffs {
		value := diff.Mean
		if c.IsLeader {
			value = diff.BaseMean
		}
		if value != nil && c.Diff(diff.Metric) == nil {
			c.withValue.Set(diff.Metric, diff)
		}
	}
}

// Ranked is [Candidate.Diff] for the metric by which the sides are ranked.
func (c *Candidate) Ranked() *record.Diff {
	return c.Diff(c.Diffs[0].Best.Metric)
}

// Loss is how far the side is behind the leader, as for [Loss]. It is negative if the side is ahead.
func (c *Candidate) Loss() float64 {
	ranked := c.Ranked()
	if ranked == nil || c.IsLeader {
		return 0
	}
	return Loss(ranked)
}
