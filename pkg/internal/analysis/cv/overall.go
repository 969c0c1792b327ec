package cv

import (
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// WithOverall returns copies of the stats whose Overall covers these stats alone.
// It is for a selection, where the Overall that came with them covers others too.
func WithOverall(selected []*record.Stat) []*record.Stat {
	copies := lists.Map(selected, func(stat *record.Stat) *record.Stat {
		own := *stat
		own.Overall = nil
		return &own
	})

	// Where streams were joined, a result occurs again, and each stream keeps its own summary.
	type member struct {
		setup  string
		stream int
	}
	occurrences := map[string]int{}
	setups := lists.Partition(copies, func(stat *record.Stat) member {
		result := settings.Key(stat.Config) + stat.Metric
		occurrences[result]++
		return member{setup: settings.Key(stat.Config, stat.Axis), stream: occurrences[result]}
	})

	for _, setup := range setups {
		setOverall(setup)
	}
	return copies
}
