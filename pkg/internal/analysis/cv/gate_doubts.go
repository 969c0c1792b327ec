package cv

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// tolerance says when a configuration is no evidence, however low its CVs are. Failures repeat very well.
func (g Gate) tolerance() outcome.Tolerance {
	return outcome.Tolerance{MaxFailures: g.MaxFailures, Accepted: dataset.NewPatterns(g.Accept)}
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
