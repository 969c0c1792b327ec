package cv

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

const (
	// intervalLevel is the confidence of the intervals of the mean and the CV.
	intervalLevel = 0.95
	// maxNormalCV is the CV, as a fraction, beyond which positive values cannot be
	// normally distributed, as the intervals assume.
	maxNormalCV = 0.33
)

// ownFlags are the types of flag that this package raises. They are not carried
// over from an earlier stat, whose values or options may have been others.
var ownFlags = []string{
	record.FlagOutlier,
	record.FlagWarmup,
	record.FlagDrift,
	record.FlagStep,
	record.FlagClusters,
	record.FlagErrors,
	record.FlagStraggler,
}

// isGroupFlag reports whether a stat's flag came from its group.
func isGroupFlag(flag record.Flag) bool {
	return !slices.Contains(ownFlags, flag.Type)
}

// A summary is a stat while it is being computed.
type summary struct {
	*record.Stat
	options *Options
}

// summarise returns a new stat with all that one metric's own values tell.
func summarise(given *record.Stat, options *Options) *record.Stat {
	s := summary{Stat: withoutResults(given), options: options}
	s.Grade = record.NoGrade
	s.Thresholds = options.Thresholds

	s.dropValues()
	s.N = len(s.Values)
	if s.N == 0 {
		s.Reason = "no run has this metric"
		return s.Stat
	}

	mean := stats.Mean(s.Values)
	s.Mean = record.Finite(mean)
	s.Median = record.Finite(stats.Median(s.Values))
	s.Min = new(slices.Min(s.Values))
	s.Max = new(slices.Max(s.Values))

	if s.N == 1 {
		s.Reason = "only one run"
	} else {
		s.measureSpread(mean)
	}
	s.flagErrors()
	return s.Stat
}

// withoutResults returns a copy of what a stat was computed from.
func withoutResults(given *record.Stat) *record.Stat {
	s := &record.Stat{
		Config:      given.Config,
		Roles:       given.Roles,
		Axis:        given.Axis,
		AxisNote:    given.AxisNote,
		Metric:      given.Metric,
		Unit:        given.Unit,
		Better:      given.Better,
		Ungraded:    given.Ungraded,
		Exact:       given.Exact,
		Meta:        given.Meta,
		NamePattern: given.NamePattern,
		Grouping:    given.Grouping,
		Ordered:     given.Ordered,
		Values:      given.Values,
		Dropped:     slices.Clip(given.Dropped),
		Flags:       lists.Filter(given.Flags, isGroupFlag),
	}
	if s.Better == "" {
		s.Better = unit.Better(s.Metric, s.Unit)
	}
	// An edited record may have lost some values, and then its runs would be named wrongly.
	if len(given.Runs) == len(given.Values) {
		s.Runs = given.Runs
	}
	return s
}

// measureSpread sets all that needs at least two values.
func (s summary) measureSpread(mean float64) {
	// Intervals need the sample's deviation, whichever is reported.
	sampleStd := stats.Std(s.Values, 1)
	std := sampleStd
	if s.options.DDOF != 1 {
		std = stats.Std(s.Values, s.options.DDOF)
	}
	s.Std = record.Finite(std)

	low, high := stats.MeanInterval(mean, sampleStd, s.N, intervalLevel)
	s.MeanCI = &record.Interval{Low: low, High: high}

	switch {
	case *s.Min < 0 && *s.Max > 0:
		s.Reason = "the values have both signs"
	case mean == 0:
		s.Reason = "the mean is 0"
	case s.Std == nil || math.IsInf(sampleStd/mean, 0):
		s.Reason = "the values are out of range"
	default:
		s.CV = record.Finite(100 * (std / math.Abs(mean)))
		s.Grade = Grade(*s.CV, s.Thresholds)
		s.flagCauses(sampleStd)
		s.setCertainty(sampleStd / math.Abs(mean))
	}
}

// setCertainty says how sure the CV and its grade are, and how many runs the mean
// needs. sampleCV is a fraction. Any outlier must have been flagged by now.
func (s summary) setCertainty(sampleCV float64) {
	low, high := stats.CVInterval(sampleCV, s.N, intervalLevel)
	s.CVCI = &record.Interval{Low: 100 * low, High: 100 * high}

	hasOutlier := slices.ContainsFunc(s.Flags, func(f record.Flag) bool { return f.Type == record.FlagOutlier })
	s.Unreliable = sampleCV > maxNormalCV || hasOutlier

	s.CVRange = widened(*s.CVCI, 100*sampleCV, s.N)
	best := Grade(s.CVRange.Low, s.Thresholds)
	worst := Grade(s.CVRange.High, s.Thresholds)
	s.GradeRange = []string{best, worst}

	// Equal values may only show that the clock is coarse, unless the metric is known to have no noise.
	showsItsNoise := sampleCV > 0 || s.Exact
	s.Settled = best == worst && showsItsNoise && !s.Unreliable

	precision := s.options.Precision / 100
	s.RunsNeeded = &record.RunsNeeded{
		Likely:    stats.RunsForPrecision(sampleCV, precision),
		Safe:      stats.SafeRunsForPrecision(sampleCV, s.N, precision),
		Precision: s.options.Precision,
	}
}
