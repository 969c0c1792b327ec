package dataset

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// This file arranges diffs as a comparison's tables show them.

// SplitComparisons parts diffs that came from different comparisons, as they may where streams were joined.
func SplitComparisons(diffs []*record.Diff) [][]*record.Diff {
	type comparison struct {
		by, base, best string
		gateLevel      float64
	}
	return lists.Partition(diffs, func(diff *record.Diff) comparison {
		if diff.Best != nil {
			return comparison{by: diff.By, best: diff.Best.Metric}
		}
		return comparison{by: diff.By, base: diff.Base.String(), gateLevel: diff.GateLevel}
	})
}

// HasBothSides reports whether a diff compares two values of a measurement.
func HasBothSides(diff *record.Diff) bool {
	return diff.Verdict != record.Missing && diff.BaseMean != nil && diff.Mean != nil && !diff.CountsFailures()
}

// IsUntested reports whether a diff is open because a side has only one run.
func IsUntested(diff *record.Diff) bool {
	return diff.Verdict == record.Unsure && (diff.BaseN < 2 || diff.N < 2)
}

// ByCase parts diffs by their case.
func ByCase(diffs []*record.Diff) [][]*record.Diff {
	return lists.Partition(diffs, func(diff *record.Diff) string { return diff.Case.String() })
}

// ByConfig parts diffs by their config.
func ByConfig(diffs []*record.Diff) [][]*record.Diff {
	return lists.Partition(diffs, func(diff *record.Diff) string { return settings.Key(diff.Config) })
}

// ByMetric parts diffs by their metric and its unit, with the [Leading] metrics first.
// It also returns how many of the parts lead.
func ByMetric(diffs []*record.Diff) (parts [][]*record.Diff, leading int) {
	asStats := lists.Map(diffs, func(diff *record.Diff) *record.Stat {
		return &record.Stat{Metric: diff.Metric, Better: diff.Better, Ungraded: diff.Ungraded, Mean: diff.BaseMean}
	})
	order := lists.Positions(LeadingFirst(asStats))
	leaders := Leading(asStats)

	parts = lists.Partition(diffs, func(diff *record.Diff) [2]string { return [2]string{diff.Metric, diff.Unit} })
	slices.SortStableFunc(parts, func(a, b []*record.Diff) int {
		return order[a[0].Metric] - order[b[0].Metric]
	})

	leads := func(same []*record.Diff) bool { return slices.Contains(leaders, same[0].Metric) }
	return parts, len(lists.Filter(parts, leads))
}

// AlignCases returns copies of the diffs in which each configuration of the base has one config for all
// cases. A key is in a diff's config only if both sides share it, so that one case may have a key that another lacks.
func AlignCases(diffs []*record.Diff) []*record.Diff {
	cases := ByCase(lists.Filter(diffs, HasBothSides))

	// A key is dropped if some case lacks it, and it varies in none.
	casesWith := map[string]int{}
	varies := map[string]bool{}
	for _, same := range cases {
		configs := lists.Map(same, configOfDiff)
		for _, key := range settings.Keys(configs) {
			casesWith[key]++
		}
		for _, key := range settings.Differing(configs) {
			varies[key] = true
		}
	}
	isDropped := func(field record.Entry[record.Value]) bool {
		return casesWith[field.Key] < len(cases) && !varies[field.Key]
	}

	return lists.Map(diffs, func(diff *record.Diff) *record.Diff {
		aligned := *diff
		if HasBothSides(diff) {
			aligned.Config = slices.DeleteFunc(slices.Clone(diff.Config), isDropped)
		}
		return &aligned
	})
}

func configOfDiff(diff *record.Diff) record.Fields { return diff.Config }

// LabelConfigs names the config of each diff, without the keys that restate others.
func LabelConfigs(diffs []*record.Diff) settings.Labels {
	roles := settings.MergeRoles(diffs, func(diff *record.Diff) record.Roles { return diff.Roles })
	labels, _ := settings.Concise(lists.Map(diffs, configOfDiff), roles)
	return labels
}

// Rows parts the diffs of one metric by their config, in natural order. A row has at most one diff of each case.
func Rows(diffs []*record.Diff) [][]*record.Diff {
	type row struct {
		config string
		// occurrence tells apart the diffs of streams that were joined.
		occurrence int
	}
	occurrences := map[[2]string]int{}
	rows := lists.Partition(diffs, func(diff *record.Diff) row {
		config := settings.Key(diff.Config)
		cell := [2]string{config, diff.Case.String()}
		occurrences[cell]++
		return row{config: config, occurrence: occurrences[cell]}
	})

	slices.SortStableFunc(rows, func(a, b []*record.Diff) int { return settings.Compare(a[0].Config, b[0].Config) })
	return rows
}

// LogChange is the change as the logarithm of a ratio, on which halving is as far as doubling.
// It is infinite for a change from 0, to 0 or across it.
func LogChange(diff *record.Diff) float64 {
	switch {
	case diff.Change != nil:
		return math.Log1p(max(*diff.Change/100, -1))
	case diff.BaseMean == nil || diff.Mean == nil || *diff.BaseMean == *diff.Mean:
		return 0
	}
	return math.Copysign(math.Inf(1), *diff.Mean-*diff.BaseMean)
}

// Loss is [LogChange] with the sign that makes worse positive. It is 0 if it is unknown which way is worse.
func Loss(diff *record.Diff) float64 {
	switch diff.Better {
	case record.Lower:
		return LogChange(diff)
	case record.Higher:
		return -LogChange(diff)
	}
	return 0
}

// The means part from the geometric means if their change is off by both of these.
const (
	partingPoints = 1.0
	partingShare  = 0.1
)

// MeansPart reports whether the change between a diff's means would contradict its Change.
func MeansPart(diff *record.Diff) bool {
	if diff.Change == nil || !HasBothSides(diff) || *diff.BaseMean <= 0 {
		return false
	}

	ofMeans := 100 * (*diff.Mean / *diff.BaseMean - 1)
	return math.Abs(ofMeans-*diff.Change) > max(partingPoints, partingShare*math.Abs(*diff.Change))
}

// InGeomean returns those of the diffs of one case and metric that a geometric mean over them covers.
func InGeomean(diffs []*record.Diff) []*record.Diff {
	covered := lists.Filter(diffs, func(diff *record.Diff) bool {
		return diff.Geomean != nil && diff.Change != nil && HasBothSides(diff) && *diff.BaseMean > 0 && *diff.Mean > 0
	})

	// A diff with a run of 0 has no geometric mean. Nor has any that an early release saved.
	withLogs := lists.Filter(covered, func(diff *record.Diff) bool { return diff.GeometricMean != nil })
	if len(withLogs) > 0 {
		return withLogs
	}
	return covered
}

// GeomeanChange is the change, in percent, over the given diffs of one case and metric. Unlike their
// Geomean, it covers no diff that a selection has left out. It is nil if it would cover fewer than two.
func GeomeanChange(diffs []*record.Diff) *float64 {
	covered := InGeomean(diffs)
	if len(covered) < 2 {
		return nil
	}
	return record.Finite(100 * math.Expm1(stats.Mean(lists.Map(covered, LogChange))))
}

// Geomean is the geometric mean of positive values.
func Geomean(values []float64) float64 {
	return math.Exp(stats.Mean(lists.Map(values, math.Log)))
}
