package diff

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// Among equal sides one always leads, and the more there are, the further it leads the last. So a
// rival is behind only if a one-sided test says so after its p-value is multiplied by the number of
// sides that could have won. The leader is the sole winner if every rival is behind.

// levelOfLeads returns the level for the tests of all contests. It is that of
// Benjamini and Hochberg's method, applied to each contest's closest rival.
func levelOfLeads(contests []*contest) float64 {
	var closest []float64
	for _, c := range contests {
		pValues := lists.Map(lists.Filter(c.rivals, (*candidate).canWin), c.pBehind)
		pValues = slices.DeleteFunc(pValues, math.IsNaN)
		if len(pValues) > 0 {
			closest = append(closest, slices.Max(pValues))
		}
	}

	decided := lists.Filter(stats.BenjaminiHochberg(closest), func(p float64) bool { return p < alpha })
	return alpha * float64(max(len(decided), 1)) / float64(max(len(closest), 1))
}

// pBehind returns the p-value of the test that a rival is behind the leader, or NaN if there can be no test.
func (c *contest) pBehind(rival *candidate) float64 {
	compared := c.comparisonOf(rival)
	switch {
	case compared == nil || dataset.HasFlag(compared.Flags, record.FlagMixed):
		return math.NaN()
	case compared.isConstant() && compared.loss().Estimate > 0:
		return 0
	case compared.isConstant():
		return 1
	case compared.P == nil:
		return math.NaN()
	}

	// Welch's degrees of freedom are too many where a side with few runs happens to be steady.
	loss := compared.loss()
	if compared.N != compared.BaseN {
		loss.DF = float64(min(compared.N, compared.BaseN) - 1)
	}

	possibleWinners := len(lists.Filter(c.candidates, (*candidate).canWin))
	return min(1, float64(possibleWinners)*loss.PAbove(0))
}

// comparisonOf returns a rival's comparison in the contest's metric, or nil if there is none.
func (c *contest) comparisonOf(rival *candidate) *comparison {
	measured := rival.comparison.measured
	index := slices.IndexFunc(measured, func(one *comparison) bool { return one.Metric == c.metric })
	if index < 0 {
		return nil
	}
	return measured[index]
}

// judge says on each diff how its case stands, and how the contest came out.
func (c *contest) judge(level float64) {
	standings := lists.Map(c.rivals, func(rival *candidate) string { return c.standingOf(rival, level) })
	result := c.outcome(standings)

	for i, rival := range c.rivals {
		best := &record.Best{
			Metric:     c.metric,
			Outcome:    result,
			Standing:   standings[i],
			Reason:     rival.obstacle,
			BaseReason: c.leader.obstacle,
			BaseLimits: c.leader.limits,
		}
		for _, one := range rival.comparison.measured {
			one.Best = best
		}
		if compared := c.comparisonOf(rival); compared != nil {
			compared.agreeWith(standings[i])
		}
	}
}

func (c *contest) standingOf(rival *candidate, level float64) string {
	switch {
	case len(rival.Stats) == 0:
		return ""
	case !rival.canWin():
		return record.StandingExcluded
	}

	p := c.pBehind(rival)
	switch {
	case math.IsNaN(p):
		return record.StandingUntested
	case p < level:
		return record.StandingBehind
	}
	return record.StandingTied
}

func (c *contest) outcome(standings []string) string {
	switch {
	case !c.leader.canWin():
		return record.OutcomeNone
	case slices.Contains(standings, record.StandingTied):
		return record.OutcomeTied
	case slices.Contains(standings, record.StandingUntested):
		return record.OutcomeUntested
	case slices.Contains(standings, record.StandingBehind):
		return record.OutcomeSole
	}
	return record.OutcomeUnopposed
}

// agreeWith mends the verdict on the contest's metric, whose own test does not know that the base was chosen by it.
func (c *comparison) agreeWith(standing string) {
	isOpen := standing == record.StandingTied || standing == record.StandingUntested
	switch {
	case standing == record.StandingBehind:
		c.Verdict = record.Worse
		c.RunsNeeded = 0
	case isOpen && c.Verdict == record.Worse:
		c.decide(record.Unsure, "the base was chosen as the best, and may lead by chance")
	}
}
