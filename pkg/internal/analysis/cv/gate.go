package cv

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Gate holds CVs to a limit.
type Gate struct {
	// MaxCV is in percent.
	MaxCV float64
	// Certain judges by the 95% interval: all of it must lie on one side of the limit.
	Certain bool
	// Ungraded includes the metrics that stay out of the overall grade.
	Ungraded bool
}

// Judge names each metric that is over the limit, and each thing that cannot be judged.
func (g Gate) Judge(all []*record.Stat, failed []*record.Run) (offenders, undecided []string) {
	configs := lists.Partition(all, func(s *record.Stat) string { return settings.Key(s.Config) })
	fields := lists.Map(configs, func(stats []*record.Stat) record.Fields { return stats[0].Config })
	names := settings.Label(fields, settings.MergeRoles(all, func(s *record.Stat) record.Roles { return s.Roles })).Names
	for i, stats := range configs {
		judged, reason := false, "it has no graded metric"
		for _, s := range stats {
			if s.Ungraded && !g.Ungraded {
				continue
			}
			if s.CV == nil {
				reason = s.Reason
				continue
			}
			judged = true
			about := fmt.Sprintf("%s: %s has a CV of %s", names[i], s.Metric, phrase.Percent(*s.CV))
			if g.Certain {
				about += " (" + Range(s.CVCI) + ")"
			}
			switch {
			case !g.Certain && *s.CV > g.MaxCV, g.Certain && s.CVCI.Low > g.MaxCV:
				offenders = append(offenders, about)
			case g.Certain && s.CVCI.High > g.MaxCV:
				undecided = append(undecided, about+", which may lie on either side of the limit; more runs would tell")
			case g.Certain && s.Unreliable:
				undecided = append(undecided, about+", but an outlier or its size makes that interval unreliable")
			}
		}
		if !judged {
			undecided = append(undecided, names[i]+": nothing to judge: "+reason)
		}
	}
	for _, run := range settings.Uncovered(failed, fields) {
		undecided = append(undecided, fmt.Sprintf("%s: nothing to judge: no run of its configuration succeeded (%s)", run.Source, run.Reason))
	}
	if len(all) == 0 && len(undecided) == 0 {
		undecided = []string{"nothing to judge: the input has no runs"}
	}
	return offenders, slices.Compact(undecided)
}

// Range words an interval of percentages.
func Range(interval *record.Interval) string {
	if math.IsInf(interval.High, 0) {
		return phrase.Percent(interval.Low) + " or more"
	}
	return phrase.Percent(interval.Low) + " to " + phrase.Percent(interval.High)
}
