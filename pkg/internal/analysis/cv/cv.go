// Package cv grades how well each metric repeats, and says how sure the grade is.
package cv

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parallel"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// Options are the choices in grading.
type Options struct {
	// DDOF is 1 for the sample's deviation and 0 for the population's.
	DDOF int
	// Thresholds are the three rising CVs, in percent, at which the grade falls.
	Thresholds []float64
	// Precision is the percentage within which runs_needed pins the mean.
	Precision float64
	Metrics   []string
	// Across names the axis, in place of the records' own.
	Across       string
	DropFirst    int
	DropOutliers bool
}

// Defaults returns the options that apply when no flag is given.
func Defaults() Options { return Options{DDOF: 1, Thresholds: []float64{1, 3, 5}, Precision: 1} }

// Grades lists the grades from best to worst.
var Grades = []string{record.Excellent, record.Good, record.Acceptable, record.Poor}

// Grade grades a CV in percent.
func Grade(cv float64, thresholds []float64) string {
	for i, limit := range thresholds {
		if cv < limit {
			return Grades[i]
		}
	}
	return record.Poor
}

// Split makes an unfinished stat of each metric of a group, with NaN where a run lacks it.
func Split(group *record.Group) []*record.Stat {
	out := make([]*record.Stat, len(group.Values))
	for i, metric := range group.Values {
		out[i] = &record.Stat{
			Config: group.Config, Axis: group.Axis, AxisNote: group.AxisNote, Metric: metric.Key,
			Unit: group.Units.Get(metric.Key), Better: group.Better.Get(metric.Key), Ungraded: slices.Contains(group.Ungraded, metric.Key),
			Ordered: group.Ordered, Values: metric.Value, Runs: group.Runs, Roles: group.Roles,
		}
		for _, flag := range group.Flags {
			if flag.Metric == "" || flag.Metric == metric.Key {
				out[i].Flags = append(out[i].Flags, flag)
			}
		}
	}
	return out
}

// Compute works out every statistic anew from the values of the given stats, which it leaves unchanged.
func Compute(given []*record.Stat, options Options) ([]*record.Stat, error) {
	wanted := dataset.NewPatterns(options.Metrics)
	out := slices.DeleteFunc(slices.Clone(given), func(s *record.Stat) bool { return !wanted.Selects(s.Metric) })
	parallel.Each(out, func(s **record.Stat) { *s = summarise(*s, &options) })
	if err := wanted.Unused("metric"); err != nil {
		return nil, err
	}
	if err := setAxis(out, options.Across); err != nil {
		return nil, err
	}
	for _, setup := range lists.Partition(out, func(s *record.Stat) string { return settings.Key(s.Config, s.Axis) }) {
		setOverall(setup)
		flagStragglers(setup)
	}
	return out, nil
}

func setAxis(all []*record.Stat, axis string) error {
	if axis == "" || len(all) == 0 {
		return nil
	}
	keys := settings.Keys(lists.Map(all, func(s *record.Stat) record.Fields { return s.Config }))
	if !slices.Contains(keys, axis) {
		return phrase.Unknown("config key", axis, keys)
	}
	for _, s := range all {
		if s.Axis == axis {
			continue
		}
		if s.Axis, s.AxisNote = "", ""; !s.Config.Get(axis).Absent() {
			s.Axis, s.Config = axis, settings.AxisLast(s.Config, axis)
		}
	}
	slices.SortStableFunc(all, func(a, b *record.Stat) int { return settings.Compare(a.Config, b.Config) })
	return nil
}

func summarise(in *record.Stat, options *Options) *record.Stat {
	s := &record.Stat{
		Config: in.Config, Axis: in.Axis, AxisNote: in.AxisNote, Metric: in.Metric, Unit: in.Unit, Better: in.Better, Ungraded: in.Ungraded,
		Ordered: in.Ordered, Values: in.Values, Runs: in.Runs, Roles: in.Roles, Dropped: slices.Clip(in.Dropped),
		Grade: record.NoGrade, Thresholds: options.Thresholds,
		Flags: slices.DeleteFunc(slices.Clone(in.Flags), func(f record.Flag) bool { return slices.Contains(ownFlags, f.Type) }),
	}
	if s.Better == "" {
		s.Better = unit.Better(s.Metric, s.Unit)
	}
	if len(s.Runs) != len(s.Values) {
		s.Runs = nil
	}
	drop(s, options)
	if s.N = len(s.Values); s.N == 0 {
		s.Reason = "no run has this metric"
		return s
	}
	mean, low, high := stats.Mean(s.Values), slices.Min(s.Values), slices.Max(s.Values)
	s.Mean, s.Median, s.Min, s.Max = record.Finite(mean), record.Finite(stats.Median(s.Values)), &low, &high
	defer suspect{s, options}.flagErrors()
	if s.N < 2 {
		s.Reason = "only one run"
		return s
	}
	// Intervals need the sample's deviation, whichever is reported.
	sampleStd := stats.Std(s.Values, 1)
	if s.Std = record.Finite(sampleStd); options.DDOF != 1 {
		s.Std = record.Finite(stats.Std(s.Values, options.DDOF))
	}
	s.MeanCI = &record.Interval{}
	s.MeanCI.Low, s.MeanCI.High = stats.MeanInterval(mean, sampleStd, s.N, 0.95)
	switch {
	case low < 0 && high > 0:
		s.Reason = "the values have both signs"
	case mean == 0:
		s.Reason = "the mean is 0"
	case s.Std == nil || math.IsInf(sampleStd/mean, 0):
		s.Reason = "the values are out of range"
	default:
		s.CV = record.Finite(100 * (*s.Std / math.Abs(mean)))
		s.Grade = Grade(*s.CV, options.Thresholds)
		suspect{s, options}.flagCauses()
		setCertainty(s, sampleStd/math.Abs(mean), options)
	}
	return s
}

// maxNormalCV is the CV beyond which positive values cannot be normal, as the intervals assume.
const maxNormalCV = 0.33

func setCertainty(s *record.Stat, cv float64, options *Options) {
	low, high := stats.CVInterval(cv, s.N, 0.95)
	s.CVCI = &record.Interval{Low: 100 * low, High: 100 * high}
	s.Unreliable = cv > maxNormalCV || slices.ContainsFunc(s.Flags, func(f record.Flag) bool { return f.Type == record.FlagOutlier })
	low, high = stats.CVInterval(cv, s.N, 0.90)
	s.GradeRange = []string{Grade(100*low, options.Thresholds), Grade(100*high, options.Thresholds)}
	s.Settled = s.GradeRange[0] == s.GradeRange[1] && !s.Unreliable
	s.RunsNeeded = &record.RunsNeeded{
		Likely:    stats.RunsForPrecision(cv, options.Precision/100),
		Safe:      stats.SafeRunsForPrecision(cv, s.N, options.Precision/100),
		Precision: options.Precision,
	}
}

var letters = []struct {
	under  float64
	letter string
}{{0.5, "A+"}, {1, "A"}, {2, "A-"}, {3, "B+"}, {5, "B"}, {7.5, "B-"}}

func setOverall(setup []*record.Stat) {
	var cvs []float64
	for _, s := range setup {
		if s.CV != nil && !s.Ungraded {
			cvs = append(cvs, *s.CV)
		}
	}
	if len(cvs) == 0 {
		return
	}
	overall := &record.Overall{AvgCV: stats.Mean(cvs), MedianCV: stats.Median(cvs), MaxCV: slices.Max(cvs), Letter: "C"}
	for _, l := range letters {
		if overall.AvgCV < l.under {
			overall.Letter = l.letter
			break
		}
	}
	for _, s := range setup {
		s.Overall = overall
	}
}
