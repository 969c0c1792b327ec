// Package cv grades how well each metric repeats, and says how sure the grade is.
//
// [Split] turns a group into one unfinished stat for each metric. [Compute], which
// is the place to start reading, finishes stats: it leaves out what the user asked
// to (drop.go), works out the coefficient of variation, or CV (summary.go), names
// the likely causes of noise (causes.go, stragglers.go) and grades (grade.go).
// A [Gate] then holds the CVs to a limit.
package cv

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parallel"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Options are the choices in grading.
type Options struct {
	// DDOF is 1 for the sample's deviation and 0 for the population's.
	DDOF int
	// Thresholds are the three rising CVs, in percent, at which the grade falls.
	Thresholds []float64
	// Precision is the percentage within which the needed runs would pin the mean.
	Precision float64
	// Metrics are patterns of the metrics to keep. Without any, all are kept.
	Metrics []string
	// Across names the axis, in place of the records' own.
	Across string
	// DropFirst is how many runs to leave out at the start of each configuration.
	DropFirst int
	// DropOutliers leaves out the one outlier of each metric, where there is one.
	DropOutliers bool
}

// Defaults returns the options that apply when no flag is given.
func Defaults() Options {
	return Options{DDOF: 1, Thresholds: []float64{1, 3, 5}, Precision: 1}
}

// Split makes an unfinished stat of each metric of a group, with NaN where a run lacks it.
func Split(group *record.Group) []*record.Stat {
	units, directions := settings.Indexed(group.Units), settings.Indexed(group.Better)
	ungraded, exact := settings.NewKeySet(group.Ungraded), settings.NewKeySet(group.Exact)

	stats := make([]*record.Stat, len(group.Values))
	for i, metric := range group.Values {
		concernsMetric := func(flag record.Flag) bool { return flag.Metric == "" || flag.Metric == metric.Key }
		stats[i] = &record.Stat{
			Config:      group.Config,
			Roles:       group.Roles,
			Axis:        group.Axis,
			AxisNote:    group.AxisNote,
			Metric:      metric.Key,
			Unit:        units.Get(metric.Key),
			Better:      directions.Get(metric.Key),
			Ungraded:    ungraded.Has(metric.Key),
			Exact:       exact.Has(metric.Key),
			Meta:        group.Meta,
			NamePattern: group.NamePattern,
			Grouping:    group.Grouping,
			Ordered:     group.Ordered,
			Values:      metric.Value,
			Runs:        group.Runs,
			Flags:       lists.Filter(group.Flags, concernsMetric),
		}
	}
	return stats
}

// Compute works out every statistic anew from the values of the given stats, which it leaves unchanged.
func Compute(given []*record.Stat, options Options) ([]*record.Stat, error) {
	wanted := dataset.NewPatterns(options.Metrics)
	stats := lists.Filter(given, func(s *record.Stat) bool { return wanted.Selects(s.Metric) })
	if err := wanted.Unused("metric"); err != nil {
		return nil, err
	}

	parallel.Each(stats, func(s **record.Stat) { *s = summarise(*s, &options) })
	if err := setAxis(stats, options.Across); err != nil {
		return nil, err
	}

	// A setup is the configurations that differ only along their axis.
	setups := lists.Partition(stats, func(s *record.Stat) string { return settings.Key(s.Config, s.Axis) })
	for _, setup := range setups {
		setOverall(setup)
		flagStragglers(setup)
	}
	return stats, nil
}

// setAxis makes a config key the axis of the stats that have it, and leaves the
// others without one. It then sorts the stats, so that the points of one axis stand together.
func setAxis(stats []*record.Stat, axis string) error {
	if axis == "" || len(stats) == 0 {
		return nil
	}
	keys := settings.Keys(lists.Map(stats, func(s *record.Stat) record.Fields { return s.Config }))
	if !slices.Contains(keys, axis) {
		return phrase.Unknown("config key", axis, keys)
	}

	for _, s := range stats {
		if s.Axis != axis {
			s.Axis = ""
			s.AxisNote = ""
		}
		if !s.Config.Get(axis).Absent() {
			s.Axis = axis
			s.Config = PointOnAxis(s.Config, s.NamePattern, axis)
		}
	}

	slices.SortStableFunc(stats, func(a, b *record.Stat) int { return settings.Compare(a.Config, b.Config) })
	return nil
}

// PointOnAxis returns a config with the axis as its last key. A name that holds the
// axis's value, as "sort -j 4" does, becomes "sort -j {jobs}", which all the points share.
func PointOnAxis(config record.Fields, namePattern, axis string) record.Fields {
	point := settings.Along(config, namePattern, axis)
	point.Set(axis, config.Get(axis))
	return point
}
