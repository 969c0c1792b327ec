package cv

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// doubts says why the CVs of one configuration are no evidence, however low they are. Failures repeat very well.
func (g Gate) doubts(stats []*record.Stat, failed []*record.Run, accepted *dataset.Patterns) []string {
	var doubts []string

	runs := outcome.Runs(stats, failed)
	if runs.Failed > 0 {
		doubts = append(doubts, fmt.Sprintf("%v runs failed, and the CVs cover only the rest", runs))
	}

	doubts = append(doubts, outcome.Requests(stats, nil).Doubt(g.MaxFailures))
	doubts = append(doubts, outcome.StatusDoubt(stats[0], accepted))

	for _, s := range stats {
		for _, flag := range s.Flags {
			if flag.Type == record.FlagIncomplete {
				doubts = append(doubts, flag.Message)
			}
		}
	}
	return slices.DeleteFunc(doubts, func(doubt string) bool { return doubt == "" })
}

// Lacking names each configuration that has no metric which a pattern matches, although
// another with the same keys has. all are the stats from before the patterns chose among them.
// A configuration with other keys is of another benchmark, which need not have the metric.
func Lacking(all []*record.Stat, patterns []string) []string {
	if len(patterns) == 0 {
		return nil
	}
	byConfig, names := nameConfigs(all)
	families := lists.Partition(lists.Indexes(byConfig), func(i int) string {
		return settings.Family(firstConfig(byConfig[i]))
	})

	var lines []string
	for _, pattern := range patterns {
		wanted := dataset.NewPatterns([]string{pattern})
		hasMetric := func(i int) bool {
			return slices.ContainsFunc(byConfig[i], func(s *record.Stat) bool { return wanted.Matches(s.Metric) })
		}

		for _, family := range families {
			if !slices.ContainsFunc(family, hasMetric) {
				continue
			}
			for _, i := range slices.DeleteFunc(slices.Clone(family), hasMetric) {
				lines = append(lines, names[i]+": nothing to judge: it lacks "+pattern)
			}
		}
	}
	return lines
}
