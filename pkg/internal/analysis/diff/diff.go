// Package diff tells whether results changed between configurations.
package diff

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// alpha is the level of every test.
const alpha = 0.05

// Options are the choices in comparing.
type Options struct {
	// By names what the sides are values of.
	By string
	// Margin is the change, in percent, that does not matter.
	Margin float64
	// These are patterns of metrics.
	Metrics, Higher, Lower []string
	Gate                   bool
}

// A comparison is a diff in the making.
type comparison struct {
	*record.Diff
	ungraded bool
	// difference is of logarithms if logs is set, and else a share of the base's mean, or absolute if that is 0.
	difference stats.Difference
	logs       bool
	// noise is the pooled deviation, in the difference's terms.
	noise float64
}

// Compare compares each later side with the first. The sides' stats need only their values.
func Compare(sides []Side, options Options) ([]*record.Diff, error) {
	wanted, higher, lower := dataset.NewPatterns(options.Metrics), dataset.NewPatterns(options.Higher), dataset.NewPatterns(options.Lower)
	var all []*comparison
	for _, side := range sides[1:] {
		labels, note := labelKeys(sides[0].Stats, side.Stats)
		pairs, err := match(sides[0].Stats, side.Stats, labels)
		if err != nil {
			return nil, err
		}
		for _, p := range pairs {
			s := cmp.Or(p.base, p.other)
			isHigher, isLower := higher.Matches(s.Metric), lower.Matches(s.Metric)
			if isHigher && isLower {
				return nil, errors.New("both --higher and --lower match " + s.Metric)
			}
			if !wanted.Selects(s.Metric) {
				continue
			}
			c := &comparison{ungraded: s.Ungraded, Diff: &record.Diff{Config: p.config, By: options.By, Base: sides[0].Name, Case: side.Name,
				Metric: s.Metric, Unit: s.Unit, Better: cmp.Or(s.Better, unit.Better(s.Metric, s.Unit)), Margin: options.Margin}}
			c.Roles = settings.RolesOf(p.config, settings.MergeRoles([]*record.Stat{cmp.Or(p.other, s), s}, rolesOf))
			if isHigher {
				c.Better = record.Higher
			} else if isLower {
				c.Better = record.Lower
			}
			if c.carryFlags(p); note != "" {
				c.Flags = append(c.Flags, record.Flag{Type: record.FlagNote, Message: note})
			}
			c.measure(p)
			all = append(all, c)
		}
	}
	if err := cmp.Or(wanted.Unused("metric"), higher.Unused("metric"), lower.Unused("metric")); err != nil {
		return nil, err
	}
	adjust(all)
	diffs := make([]*record.Diff, len(all))
	for i, c := range all {
		c.conclude()
		diffs[i] = c.Diff
	}
	if setGeomeans(all); options.Gate {
		gate(all, len(options.Metrics) > 0)
	}
	return diffs, nil
}

// carried are the flags of a side that cast doubt on a comparison too.
var carried = []string{record.FlagMixed, record.FlagSplit, record.FlagDuplicate, record.FlagWithinProcess, record.FlagSkewed, record.FlagOutlier, record.FlagErrors}

func (c *comparison) carryFlags(p *pair) {
	for _, s := range [...]*record.Stat{p.base, p.other} {
		if s == nil {
			continue
		}
		for _, flag := range s.Flags {
			if slices.Contains(carried, flag.Type) && !slices.ContainsFunc(c.Flags, func(f record.Flag) bool { return f.Message == flag.Message }) {
				c.Flags = append(c.Flags, flag)
			}
		}
	}
}

// values returns a side's values in the comparison's unit, and false if they cannot be.
func (c *comparison) values(s *record.Stat) (values []float64, ok bool) {
	if s == nil {
		return nil, true
	}
	for _, x := range s.Values {
		if x, ok = unit.Convert(x, s.Unit, c.Unit); !ok {
			return nil, false
		} else if record.Finite(x) != nil {
			values = append(values, x)
		}
	}
	return values, true
}

func (c *comparison) measure(p *pair) {
	a, _ := c.values(p.base)
	b, convertible := c.values(p.other)
	c.BaseN, c.N, c.BaseMean, c.Mean = len(a), len(b), record.Finite(stats.Mean(a)), record.Finite(stats.Mean(b))
	switch {
	case !convertible:
		c.Verdict, c.Reason = record.Missing, "the case is in "+cmp.Or(p.other.Unit, "no unit")+", which cannot be compared with the base's unit"
	case len(a) == 0:
		c.Verdict, c.Reason = record.Missing, "not in the base"
	case len(b) == 0:
		c.Verdict, c.Reason = record.Missing, "only in the base"
	}
	if c.Verdict != "" {
		return
	}
	logA, positiveA := stats.Logs(a)
	logB, positiveB := stats.Logs(b)
	scale := cmp.Or(math.Abs(stats.Mean(a)), 1)
	if c.logs = positiveA && positiveB; c.logs {
		a, b, scale = logA, logB, 1
	}
	d := stats.Welch(a, b)
	c.difference = stats.Difference{Estimate: d.Estimate / scale, StdErr: d.StdErr / scale, DF: d.DF}
	c.noise = math.Hypot(stats.Std(a, 1), stats.Std(b, 1)) / math.Sqrt2 / scale
	if c.difference.StdErr > 0 {
		c.P = record.Finite(c.difference.P())
	}
	if !c.isRelative() {
		return
	}
	if c.Change = record.Finite(c.percent(c.difference.Estimate)); c.P != nil {
		low, high := c.difference.Interval(1 - alpha)
		c.ChangeCI = &record.Interval{Low: c.percent(low), High: c.percent(high)}
	} else if c.isConstant() && c.Change != nil {
		c.ChangeCI = &record.Interval{Low: *c.Change, High: *c.Change}
	}
}

func (c *comparison) isRelative() bool { return c.BaseMean != nil && *c.BaseMean != 0 }
func (c *comparison) isConstant() bool {
	return c.Verdict != record.Missing && c.difference.StdErr == 0
}

func (c *comparison) percent(difference float64) float64 {
	if c.logs {
		return 100 * math.Expm1(difference)
	}
	return 100 * difference
}

// bound is the margin in the difference's terms. No share of a mean of 0 is any room.
func (c *comparison) bound(percent float64) float64 {
	switch {
	case c.logs:
		return math.Log1p(percent / 100)
	case c.isRelative():
		return percent / 100
	}
	return 0
}

// adjust corrects for the number of tests. A metric that restates another is
// no further test, so it does not make the others harder to call.
func adjust(all []*comparison) {
	for _, ungraded := range [...]bool{true, false} {
		family := slices.DeleteFunc(slices.Clone(all), func(c *comparison) bool { return c.P == nil || c.ungraded && !ungraded })
		p := make([]float64, len(family))
		for i, c := range family {
			p[i] = *c.P
		}
		for i, adjusted := range stats.BenjaminiHochberg(p) {
			family[i].PAdjusted = &adjusted
		}
	}
}

// slack keeps rounding from putting a change of exactly the margin beyond it.
const slack = 1e-9

func (c *comparison) conclude() {
	margin := max(0, c.Margin) + slack
	within := c.ChangeCI != nil && c.ChangeCI.Low >= -margin && c.ChangeCI.High <= margin
	switch {
	case c.Verdict != "":
	case c.BaseN < 2 || c.N < 2:
		c.Verdict, c.Reason, c.RunsNeeded = record.Unsure, "a side has only one run", 3
	case c.isConstant() && (within || c.difference.Estimate == 0):
		c.Verdict, c.Reason = record.Same, "both sides are constant"
	case c.isConstant():
		c.Verdict, c.Reason = c.direction(), "both sides are constant"
	case c.PAdjusted != nil && *c.PAdjusted < alpha:
		c.Verdict = c.direction()
	case within:
		c.Verdict = record.Same
	default:
		size := math.Abs(c.difference.Estimate)
		c.Verdict, c.RunsNeeded = record.Unsure, c.runsToResolve(max(size, c.bound(margin)-size), alpha)
	}
}

func (c *comparison) direction() string {
	switch {
	case c.Better == "":
		return record.Changed
	case (c.difference.Estimate > 0) == (c.Better == record.Higher):
		return record.Better
	}
	return record.Worse
}

// runsToResolve returns the runs a side with which a test at a two-sided level would likely show a distance.
func (c *comparison) runsToResolve(distance, level float64) int {
	ratio := c.noise / distance
	if !(ratio < 1e3) {
		return stats.MaxRuns
	}
	// Only the ratio matters, so both are scaled to where logarithms are linear.
	const unitSize = 1e-6
	return max(stats.RunsToDetect(ratio*unitSize, unitSize, level), min(c.BaseN, c.N)+1)
}

func setGeomeans(all []*comparison) {
	for _, same := range lists.Partition(all, func(c *comparison) [2]string { return [2]string{c.Case.String(), c.Metric} }) {
		var logs []float64
		for _, c := range same {
			if c.logs {
				logs = append(logs, c.difference.Estimate)
			}
		}
		geomean := record.Finite(100 * math.Expm1(stats.Mean(logs)))
		for _, c := range same {
			if len(logs) > 1 {
				c.Geomean = geomean
			}
		}
	}
}
