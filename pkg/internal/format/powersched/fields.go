package powersched

import (
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
)

// Each generation of the simulator adds fields to an episode's line. Those that
// metrics.go does not know become extra metrics under their own names.

var (
	// knownFields are those that metrics.go reads.
	knownFields = []string{
		"Agent Cost", "Cost", "Baseline Cost", "Baseline Off", "Savings", "Jobs", "Reward",
		"Power", "MeanPrice", "CostPer1kCompleted", "EpisodeMaxQueue", "Dropped", "Lost",
		"PropPower", "PropCost", "PropSavings",
		"Agent Occupancy (Nodes)", "Agent Occupancy (Cores)",
		"Baseline Occupancy (Nodes)", "Baseline Occupancy (Cores)",
	}
	// runningFields cover all the episodes so far.
	runningFields = []string{"MaxQueue", "TimelineMaxQueue"}

	// wordInKey matches each word of a key such as P95Wait.
	wordInKey = parse.NewPattern(`[A-Z]+[a-z\d]*|[a-z]+`)
)

// addOtherFields adds the agent's figure of each other field. It is not for
// logs with running totals, in which a field may or may not be one.
func addOtherFields(run *scan.Draft, e *episode) {
	if !run.WantsExtra() {
		return
	}

	for _, key := range slices.Sorted(maps.Keys(e.fields)) {
		if slices.Contains(knownFields, key) || slices.Contains(runningFields, key) {
			continue
		}

		name := strings.ToLower(strings.Join(wordInKey().FindAllString(key, -1), "_"))
		if run.HasMetric(name) {
			name = "episode_" + name
		}
		addExtra(run, name, e.get(key), unitOfField(key))
	}
}

func unitOfField(key string) string {
	switch {
	case strings.HasSuffix(key, "Wait"):
		return "h"
	case strings.Contains(key, "Oracle"):
		return "€"
	}
	return ""
}
