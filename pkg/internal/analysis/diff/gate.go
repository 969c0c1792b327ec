package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// gate fails a metric that is shown to be worse by more than the margin, after
// Holm's correction, and passes one that is shown not to be. Passing needs no
// correction, because all must pass. named says that the user chose the metrics.
func gate(all []*comparison, named bool) {
	// Counters without a direction describe the work, and are no result.
	gated := slices.DeleteFunc(slices.Clone(all), func(c *comparison) bool { return c.ungraded && c.Better == "" && !named })
	var tested []*comparison
	var p []float64
	for _, c := range gated {
		c.Gate = record.GateInconclusive
		loss, limit := c.loss(), c.bound(c.Margin)
		switch {
		case c.isConstant() && loss.Estimate <= limit+slack:
			c.Gate = record.GatePass
		case c.isConstant() && c.Better != "":
			c.Gate = record.GateFail
		case c.P != nil && loss.PBelow(limit) < alpha:
			c.Gate = record.GatePass
			fallthrough
		case c.P != nil:
			tested, p = append(tested, c), append(p, loss.PAbove(limit))
		}
	}
	for i, adjusted := range stats.Holm(p) {
		c := tested[i]
		if adjusted < alpha && c.Better != "" {
			c.Gate = record.GateFail
		} else if distance := c.loss().Estimate - c.bound(c.Margin); c.Gate == record.GateInconclusive && distance > 0 {
			c.RunsNeeded = c.runsToResolve(distance, 2*alpha/float64(len(p)))
		} else if c.Gate == record.GateInconclusive {
			c.RunsNeeded = c.runsToResolve(-distance, 2*alpha)
		}
	}
}

// loss is the difference with worse upward. Without a direction, either way may be worse.
func (c *comparison) loss() stats.Difference {
	d := c.difference
	switch c.Better {
	case record.Higher:
		d.Estimate = -d.Estimate
	case "":
		d.Estimate = math.Abs(d.Estimate)
	}
	return d
}

// Reasons words the diffs that fail a gate, and those that it cannot decide.
func Reasons(diffs []*record.Diff) (offenders, undecided []string) {
	labels := settings.Label(lists.Map(diffs, func(d *record.Diff) record.Fields { return d.Config }), settings.MergeRoles(diffs, func(d *record.Diff) record.Roles { return d.Roles }))
	gated := 0
	for i, d := range diffs {
		if d.Gate != "" {
			gated++
		}
		if d.Gate == "" || d.Gate == record.GatePass {
			continue
		}
		text := cmp.Or(d.Case.String(), "no "+d.By) + ": " + d.Metric
		if len(labels.Keys) > 0 {
			text += " of " + labels.Names[i]
		}
		if d.Change != nil {
			text += " " + phrase.Signed(*d.Change)
		}
		if d.ChangeCI != nil {
			text += fmt.Sprintf(" (%s to %s)", phrase.Signed(d.ChangeCI.Low), phrase.Signed(d.ChangeCI.High))
		}
		switch {
		case d.Gate == record.GateFail:
			offenders = append(offenders, text+" is worse beyond the margin")
		case d.Verdict == record.Missing:
			undecided = append(undecided, text+" is missing: "+d.Reason)
		case d.BaseN < 2 || d.N < 2:
			undecided = append(undecided, text+" is undecided: "+d.Reason+"; make at least 3 on each")
		case d.Better == "":
			undecided = append(undecided, text+" may have changed beyond the margin; say which way is better with --higher or --lower")
		case d.RunsNeeded >= 1000:
			undecided = append(undecided, text+" lies too near the margin for more runs to decide")
		default:
			undecided = append(undecided, fmt.Sprintf("%s is undecided; about %d runs a side would decide", text, d.RunsNeeded))
		}
	}
	if gated == 0 {
		undecided = append(undecided, "there is no metric to judge")
	}
	return offenders, undecided
}
