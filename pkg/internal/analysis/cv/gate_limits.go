package cv

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/limit"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// JudgeLimits holds the mean of each configuration to the gate's limits, which must have been resolved.
// It sets Limits on the stats. leftOut is as for [Gate.Judge].
func (g Gate) JudgeLimits(stats []*record.Stat, leftOut []*record.Run) Findings {
	byConfig, names := nameConfigs(stats)
	failedRuns := settings.NewIndex(outcome.Failed(leftOut))
	tolerance := g.tolerance()
	metrics := dataset.Metrics(stats)

	var found Findings
	for i, same := range byConfig {
		doubts := tolerance.Doubts(same, failedRuns.Of(same[0].Config))
		for _, doubt := range doubts {
			found.Undecided = append(found.Undecided, names[i]+": "+doubt)
		}

		for _, given := range g.Limits {
			checked := limit.Check(given, same, g.Certain)
			if slices.Contains(metrics, given.Metric) {
				found.addLimit(names[i], checked)
			}
			attach(withDoubts(checked, doubts), same)
		}
	}

	// A metric that no configuration has is one cause, and is told once.
	for _, metric := range g.Limits.Metrics() {
		if len(stats) > 0 && !slices.Contains(metrics, metric) {
			found.Undecided = append(found.Undecided, dataset.UnknownMetric(metric, metrics).Error())
		}
	}

	found.addLeftOut(byConfig, leftOut)
	return found
}

func (f *Findings) addLimit(name string, checked record.Limit) {
	switch {
	case checked.Broken():
		f.Offenders = append(f.Offenders, fmt.Sprintf("%s: %s, which breaks %s", name, checked.Reason, checked))
	case checked.Met == nil:
		f.Undecided = append(f.Undecided, fmt.Sprintf("%s: %s cannot be judged: %s", name, checked, checked.Reason))
	}
}

// withDoubts takes back that a limit is met if the mean may flatter the configuration.
func withDoubts(checked record.Limit, doubts []string) record.Limit {
	if len(doubts) > 0 && checked.Met != nil && *checked.Met {
		checked.Met = nil
		checked.Reason = doubts[0]
	}
	return checked
}

// attach puts a limit on the stat of its metric, or else on the configuration's first.
func attach(checked record.Limit, stats []*record.Stat) {
	index := slices.IndexFunc(stats, func(s *record.Stat) bool { return s.Metric == checked.Metric })
	holder := stats[max(index, 0)]
	holder.Limits = append(holder.Limits, checked)
}

// LimitFailure words the verdict on limits that have offenders.
func LimitFailure(found Findings) string {
	if len(found.Offenders) == 1 {
		return "1 mean is past its limit"
	}
	return fmt.Sprintf("%d means are past their limits", len(found.Offenders))
}
