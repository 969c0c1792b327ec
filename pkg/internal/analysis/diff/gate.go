package diff

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// The gate asks of each metric whether its loss, which is its change for the
// worse, exceeds the margin. It goes by evidence alone:
//
//   - A metric passes if its loss is shown to be within the margin.
//   - It fails if its loss is shown to be beyond the margin, and it is known which way is worse.
//   - Otherwise it is inconclusive, as is one that is missing or has only one run on a side.
//
// Values alone are not enough. Sides that did different work decide nothing, and
// values that may flatter the case cannot pass.

// gated returns the comparisons that the gate judges. An ungraded metric without
// a direction, such as a count of requests, describes the work and is no result.
// It is judged only if the user chose the metrics.
func gated(all []*comparison, options *Options) []*comparison {
	userChose := len(options.Metrics) > 0
	return lists.Filter(all, func(c *comparison) bool {
		describesWork := c.Ungraded && c.Better == ""
		return !c.isAcceptedSetting && (userChose || !describesWork)
	})
}

// gate sets Gate on the comparisons of measurements, and on those that show clearly more failures.
func gate(measured, failures []*comparison, options *Options) {
	gateByValues(measured, options.gateLevel())
	for _, c := range failures {
		c.Gate = record.GateFail
	}

	for _, c := range slices.Concat(measured, failures) {
		c.GateLevel = options.GateLevel
		switch {
		case c.unlike != "":
			c.withholdGate(c.unlike)
		case c.doubt != "" && c.Gate != record.GateFail && c.Verdict != record.Missing:
			c.withholdGate(c.doubt)
		}
	}
}

// withholdGate makes the gate inconclusive for a reason that more runs would not remove.
func (c *comparison) withholdGate(reason string) {
	c.Gate = record.GateInconclusive
	c.GateReason = reason
}

// gateByValues judges each comparison by its values alone.
func gateByValues(comparisons []*comparison, level float64) {
	var testable []*comparison
	for _, c := range comparisons {
		switch {
		case c.isConstant():
			c.Gate = c.gateOfConstants()
		case c.P != nil:
			testable = append(testable, c)
		default:
			c.Gate = record.GateInconclusive
		}
	}
	gateByTests(testable, level)
}

// gateOfConstants judges sides without noise, whose loss needs no test.
func (c *comparison) gateOfConstants() string {
	switch {
	case c.loss().Estimate <= c.allowedLoss()+roundingSlack:
		return record.GatePass
	case c.Better != "":
		return record.GateFail
	}
	return record.GateInconclusive
}

// gateByTests judges each comparison by two one-sided tests. One failure fails
// the whole gate, so the test for failing gets Holm's correction for their number.
// The test for passing needs none, because all must pass.
func gateByTests(comparisons []*comparison, level float64) {
	pBeyond := lists.Map(comparisons, func(c *comparison) float64 { return c.loss().PAbove(c.allowedLoss()) })
	pBeyond = stats.Holm(pBeyond)

	for i, c := range comparisons {
		switch {
		case pBeyond[i] < level && c.Better != "":
			c.Gate = record.GateFail
		case c.pWithin() < level:
			c.Gate = record.GatePass
		default:
			c.Gate = record.GateInconclusive
			c.RunsNeeded = c.runsToDecideGate(len(comparisons), level)
		}
	}
}

// pWithin returns the p-value of the test that the loss is within the margin.
// Without a direction, the change must be within it both ways.
func (c *comparison) pWithin() float64 {
	if c.Better != "" {
		return c.loss().PBelow(c.allowedLoss())
	}
	return max(c.difference.PBelow(c.scale.fromPercent(c.Margin)), c.difference.PAbove(c.scale.fromPercent(-c.Margin)))
}

// runsToDecideGate returns how many runs on each side would likely show the loss
// to be on the side of the margin where it now seems to be.
func (c *comparison) runsToDecideGate(tests int, oneSided float64) int {
	// A one-sided test at some level needs as many runs as a two-sided one at twice that.
	level := 2 * oneSided

	excess := c.loss().Estimate - c.allowedLoss()
	if excess > 0 {
		// At its strictest, Holm's correction divides the level by the number of tests.
		return c.runsToResolve(excess, level/float64(tests))
	}
	return c.runsToResolve(-excess, level)
}

// loss returns the difference with the sign that makes worse positive.
// Without a direction, a change either way may be for the worse.
func (c *comparison) loss() stats.Difference {
	loss := c.difference
	switch c.Better {
	case record.Higher:
		loss.Estimate = -loss.Estimate
	case "":
		loss.Estimate = math.Abs(loss.Estimate)
	}
	return loss
}

// allowedLoss returns the margin on the comparison's scale. In logarithms a fall
// of 5% is larger than a rise of 5%, so it matters which of them the loss is.
func (c *comparison) allowedLoss() float64 {
	lossIsFall := c.Better == record.Higher || (c.Better == "" && c.difference.Estimate < 0)
	if lossIsFall {
		return -c.scale.fromPercent(-c.Margin)
	}
	return c.scale.fromPercent(c.Margin)
}
