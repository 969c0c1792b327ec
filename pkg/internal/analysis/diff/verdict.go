package diff

import (
	"math"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

const (
	// roundingSlack keeps rounding from putting a change of exactly the margin beyond it.
	roundingSlack = 1e-9
	// minAdvisedRuns is how many runs on each side are advised where a side has one.
	minAdvisedRuns = 3
)

// adjustPValues corrects for the number of tests in the report. An ungraded metric
// restates another and is no further test, so it must not make the graded ones harder
// to call: those are adjusted among themselves, and the ungraded among all.
func adjustPValues(all []*comparison) {
	tested := lists.Filter(all, func(c *comparison) bool { return c.P != nil })
	graded := lists.Filter(tested, func(c *comparison) bool { return !c.Ungraded })

	adjustAmong(tested)
	adjustAmong(graded)
}

func adjustAmong(tests []*comparison) {
	pValues := lists.Map(tests, func(c *comparison) float64 { return *c.P })
	for i, adjusted := range stats.BenjaminiHochberg(pValues) {
		tests[i].PAdjusted = &adjusted
	}
}

// setVerdict says whether the metric changed, stayed within the margin, or needs more runs to tell.
func (c *comparison) setVerdict() {
	if c.Verdict == record.Missing {
		return
	}

	// A negative margin is a demand of the gate's. It leaves no room for "same".
	margin := max(0, c.Margin) + roundingSlack
	withinMargin := c.ChangeCI != nil && c.ChangeCI.Low >= -margin && c.ChangeCI.High <= margin

	switch {
	case c.isConstant() && (withinMargin || c.difference.Estimate == 0):
		c.decide(record.Same, "both sides are constant")
	case c.isConstant():
		c.decide(c.verdictOfChange(), "both sides are constant")
	case c.BaseN < 2 || c.N < 2:
		c.decide(record.Unsure, "a side has only one run")
		c.RunsNeeded = minAdvisedRuns
	case c.PAdjusted != nil && *c.PAdjusted < alpha:
		c.Verdict = c.verdictOfChange()
	case withinMargin:
		c.Verdict = record.Same
	default:
		// More runs would show either that there is a change or that it lies within
		// the margin. The longer of the two distances is resolved first.
		fromZero := math.Abs(c.difference.Estimate)
		fromMargin := c.scale.fromPercent(margin) - fromZero
		c.Verdict = record.Unsure
		c.RunsNeeded = c.runsToResolve(max(fromZero, fromMargin), alpha)
	}
}

// decide sets a verdict that needs a reason.
func (c *comparison) decide(verdict, reason string) {
	c.Verdict = verdict
	c.Reason = reason
}

// verdictOfChange returns the verdict on a change that is known to be real.
func (c *comparison) verdictOfChange() string {
	if c.Better == "" {
		return record.Changed
	}

	rose := c.difference.Estimate > 0
	shouldRise := c.Better == record.Higher
	if rose == shouldRise {
		return record.Better
	}
	return record.Worse
}

// maxNoiseRatio is the ratio of noise to distance from which no number of runs is worth working out.
const maxNoiseRatio = 1000

// runsToResolve returns how many runs on each side would likely let a two-sided
// test at the level show a distance on the comparison's scale. That is always
// more than the smaller side has now.
func (c *comparison) runsToResolve(distance, level float64) int {
	ratio := c.noise / distance
	if math.IsNaN(ratio) || ratio >= maxNoiseRatio {
		return stats.MaxRuns
	}

	// RunsToDetect takes logarithms of its arguments, and ours are on their scale already.
	// Only their ratio matters, so both are shrunk to where a logarithm changes nothing.
	const tiny = 1e-6
	runs := stats.RunsToDetect(ratio*tiny, tiny, level)
	return max(runs, min(c.BaseN, c.N)+1)
}
