package diff

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// alpha is the level of every test: the accepted chance of a false alarm.
const alpha = 0.05

// A comparison is a diff together with what its verdict and its gate are worked out from.
type comparison struct {
	record.Diff
	// isAcceptedSetting says that the metric is a setting in which the user lets the sides differ.
	isAcceptedSetting bool
	// exact says that the metric has no noise, so that one run on each side settles it.
	exact bool
	// unlike says how the sides did different work. The gate then neither passes nor fails.
	unlike string
	// doubt says why the values may flatter the case. The gate then may fail, but cannot pass.
	doubt string

	// scale is what difference and noise are measured on.
	scale scale
	// difference is the case less the base.
	difference stats.Difference
	// noise is the pooled deviation of single runs.
	noise float64
}

// A scale is the terms in which a difference is measured.
type scale int

const (
	// absoluteScale is the metric's own unit. It is used where the base's mean is 0,
	// so that no change can be put in percent.
	absoluteScale scale = iota
	// relativeScale is a fraction of the base's mean. It is used where some value has no logarithm.
	relativeScale
	// logScale is the logarithm of a ratio. It is the usual one, since noise scales with the value.
	logScale
)

// toPercent turns a difference into a change in percent. The absoluteScale has none.
func (s scale) toPercent(difference float64) float64 {
	if s == logScale {
		return 100 * math.Expm1(difference)
	}
	return 100 * difference
}

// fromPercent turns a change in percent into a difference. A margin in percent
// is undefined when the base is 0, so there it allows nothing.
func (s scale) fromPercent(percent float64) float64 {
	switch s {
	case logScale:
		// A positive value cannot fall by all of itself, so a larger margin allows any fall.
		const largestFall = -0.999999999
		return math.Log1p(max(percent/100, largestFall))
	case relativeScale:
		return percent / 100
	default:
		return 0
	}
}

// newComparison measures a pair. template holds what all diffs of the two sides share.
func newComparison(p *pair, template record.Diff) *comparison {
	stat := p.either()
	c := &comparison{Diff: template}
	c.Ungraded = stat.Ungraded
	c.Config = p.config
	c.Metric = stat.Metric
	c.Unit = stat.Unit

	sides := p.stats()
	c.setRoles(settings.MergeRoles(sides, rolesOf))
	for _, side := range sides {
		c.carryFlags(side.Flags)
		c.exact = c.exact || side.Exact
	}

	c.measure(p)
	return c
}

// setRoles keeps the roles of the config's keys, and that of the key By, by which reports name the case.
func (c *comparison) setRoles(declared record.Roles) {
	c.Roles = settings.RolesOf(c.Config, declared)
	if role, ok := declared.Lookup(c.By); ok {
		c.Roles.Set(c.By, role)
	}
}

// carriedFlags are the types of a side's flags that cast doubt on a comparison too.
var carriedFlags = []string{
	record.FlagMixed,
	record.FlagSplit,
	record.FlagDuplicate,
	record.FlagWithinProcess,
	record.FlagSkewed,
	record.FlagOutlier,
	record.FlagErrors,
	record.FlagIncomplete,
	record.FlagInferred,
}

// carryFlags takes over a side's doubts, but for those that the other side has raised in the same words.
func (c *comparison) carryFlags(flags []record.Flag) {
	for _, flag := range flags {
		known := slices.ContainsFunc(c.Flags, func(f record.Flag) bool { return f.Message == flag.Message })
		if !known && slices.Contains(carriedFlags, flag.Type) {
			c.Flags = append(c.Flags, flag)
		}
	}
}

// measure describes both sides and the change between them. If a side has no
// values to compare, the verdict is Missing; any other is left to setVerdict.
func (c *comparison) measure(p *pair) {
	base, _ := valuesIn(p.base, c.Unit) // the unit is the base's own
	other, convertible := valuesIn(p.other, c.Unit)
	c.BaseN = len(base)
	c.BaseMean = record.Finite(stats.Mean(base))
	c.N = len(other)
	c.Mean = record.Finite(stats.Mean(other))
	c.BaseCV = cvOf(base)
	c.CV = cvOf(other)

	switch {
	case !convertible:
		otherUnit := cmp.Or(p.other.Unit, "no unit")
		c.decide(record.Missing, "the case is in "+otherUnit+", which cannot be compared with the base's unit")
	case len(base) == 0:
		c.decide(record.Missing, "not in the base")
	case len(other) == 0:
		c.decide(record.Missing, "only in the base")
	default:
		c.test(base, other)
		c.setChange()
	}
}

// cvOf returns the CV in percent, or nil if there is one value, the mean is 0, or the values have both signs.
func cvOf(values []float64) *float64 {
	if len(values) < 2 || (slices.Min(values) < 0 && slices.Max(values) > 0) {
		return nil
	}
	return record.Finite(100 * stats.Std(values, 1) / math.Abs(stats.Mean(values)))
}

// valuesIn returns a side's finite values in a unit, and false if they cannot be converted to it.
func valuesIn(s *record.Stat, unitName string) (values []float64, convertible bool) {
	if s == nil {
		return nil, true
	}
	for _, x := range s.Values {
		converted, ok := unit.Convert(x, s.Unit, unitName)
		if !ok {
			return nil, false
		}
		if record.Finite(converted) != nil {
			values = append(values, converted)
		}
	}
	return values, true
}

// test chooses the scale, and runs Welch's test on it.
func (c *comparison) test(base, other []float64) {
	baseLogs, basePositive := stats.Logs(base)
	otherLogs, otherPositive := stats.Logs(other)

	divisor := 1.0
	switch {
	case basePositive && otherPositive:
		c.scale = logScale
		base, other = baseLogs, otherLogs
		c.BaseGeometricMean = record.Finite(math.Exp(stats.Mean(baseLogs)))
		c.GeometricMean = record.Finite(math.Exp(stats.Mean(otherLogs)))
	case c.hasPercentages():
		c.scale = relativeScale
		divisor = math.Abs(*c.BaseMean)
	default:
		c.scale = absoluteScale
	}

	c.difference = stats.Welch(base, other)
	c.difference.Estimate /= divisor
	c.difference.StdErr /= divisor
	c.noise = math.Hypot(stats.Std(base, 1), stats.Std(other, 1)) / math.Sqrt2 / divisor

	if c.exact && allEqual(base) && allEqual(other) {
		c.difference.StdErr = 0
	}

	// The error is 0 if both sides are constant, and NaN if one has a single run. Neither can be tested.
	if c.difference.StdErr > 0 {
		c.P = record.Finite(c.difference.P())
	}
}

func allEqual(values []float64) bool {
	return slices.Min(values) == slices.Max(values)
}

// setChange states the difference and its interval in percent, where that is defined.
func (c *comparison) setChange() {
	if !c.hasPercentages() {
		return
	}
	c.Change = record.Finite(c.scale.toPercent(c.difference.Estimate))

	if c.P != nil {
		low, high := c.difference.Interval(1 - alpha)
		c.ChangeCI = &record.Interval{Low: c.scale.toPercent(low), High: c.scale.toPercent(high)}
	} else if c.isConstant() && c.Change != nil {
		c.ChangeCI = &record.Interval{Low: *c.Change, High: *c.Change}
	}
}

// hasPercentages reports whether the base has a mean of which a change can be a share.
func (c *comparison) hasPercentages() bool {
	return c.BaseMean != nil && *c.BaseMean != 0
}

// isConstant reports whether each side is known to have no noise: its values are equal,
// and either there are several or the metric is exact.
func (c *comparison) isConstant() bool {
	return c.Verdict != record.Missing && c.difference.StdErr == 0
}
