package limit

import (
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// Check tells how one configuration, given as its stats, stands against a limit.
// With certain, the whole 95% interval of the mean must lie on one side of it.
func Check(l record.Limit, stats []*record.Stat, certain bool) record.Limit {
	index := slices.IndexFunc(stats, func(s *record.Stat) bool { return s.Metric == l.Metric && s.Mean != nil })
	if index < 0 {
		l.Reason = l.Metric + " is missing"
		return l
	}
	s := stats[index]

	bound, suits := boundIn(l, s.Unit)
	if !suits {
		l.Reason = "the unit of " + l.Metric + " does not suit the limit"
		return l
	}
	l.Bound = &bound

	if certain {
		return byInterval(l, s)
	}
	return byMean(l, s)
}

func byMean(l record.Limit, s *record.Stat) record.Limit {
	if !allows(l, *s.Mean) {
		l.Met = new(false)
		l.Reason = describe(l, s)
		return l
	}
	return metUnlessMixed(l, s)
}

func byInterval(l record.Limit, s *record.Stat) record.Limit {
	switch {
	case s.MeanCI == nil && s.Exact:
		return byMean(l, s)
	case s.MeanCI == nil:
		l.Reason = describe(l, s) + ", but one run gives no interval"
		return l
	}

	interval := " (" + unit.Show(s.MeanCI.Low, s.Unit) + " to " + unit.Show(s.MeanCI.High, s.Unit) + ")"
	switch {
	case allows(l, s.MeanCI.Low) != allows(l, s.MeanCI.High):
		l.Reason = describe(l, s) + interval + ", which may lie on either side of the limit; more runs would tell"
	case !allows(l, s.MeanCI.Low):
		l.Met = new(false)
		l.Reason = describe(l, s) + interval
	default:
		return metUnlessMixed(l, s)
	}
	return l
}

// metUnlessMixed takes a mean that is within the limit. If that is a mean over different setups, one may be past it.
func metUnlessMixed(l record.Limit, s *record.Stat) record.Limit {
	isPast := func(x float64) bool { return !allows(l, x) }
	if dataset.HasFlag(s.Flags, record.FlagMixed) && slices.ContainsFunc(s.Values, isPast) {
		l.Reason = describe(l, s) + " over runs that may not be repeats, and some are past the limit"
		return l
	}

	l.Met = new(true)
	return l
}

// describe gives the mean in the limit's unit, with the digits that tell it from the limit.
func describe(l record.Limit, s *record.Stat) string {
	shownUnit := unitFor(l, s.Unit)
	mean, _ := unit.Convert(*s.Mean, s.Unit, shownUnit)

	digits := 3
	for digits < trustedDigits && rounded(mean) != l.Value && roundedTo(mean, digits) == roundedTo(l.Value, digits) {
		digits++
	}
	return strings.TrimSpace(l.Metric + " is " + phrase.Digits(mean, digits) + " " + shownUnit)
}

// allows reports whether a value is within a limit whose Bound is set.
func allows(l record.Limit, x float64) bool {
	x = rounded(x)
	switch l.Comparison {
	case "<":
		return x < *l.Bound
	case "<=":
		return x <= *l.Bound
	case ">":
		return x > *l.Bound
	}
	return x >= *l.Bound
}

// boundIn returns a limit's value in a metric's unit, and false if it cannot be converted.
func boundIn(l record.Limit, metricUnit string) (float64, bool) {
	bound, suits := unit.Convert(l.Value, unitFor(l, metricUnit), metricUnit)
	return rounded(bound), suits && record.Finite(bound) != nil
}

// unitFor returns the unit that a limit means. A bare number is in the metric's
// own, and "ms" for a metric in "ns/op" is "ms/op".
func unitFor(l record.Limit, metricUnit string) string {
	if l.Unit == "" || l.Unit == metricUnit {
		return metricUnit
	}

	given := unit.Symbol(l.Unit)
	_, per, isRatio := strings.Cut(metricUnit, "/")
	if isRatio && !unit.IsRate(metricUnit) && !strings.Contains(given, "/") {
		return given + "/" + per
	}
	return given
}

// trustedDigits leaves out the last digits of a float, in which 1.1 s and 1100 ms differ.
const trustedDigits = 14

func rounded(x float64) float64 {
	return roundedTo(x, trustedDigits)
}

func roundedTo(x float64, digits int) float64 {
	result, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // an overflow gives an infinity
	return result
}
