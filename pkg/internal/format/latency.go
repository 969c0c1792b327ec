package format

import (
	"math"
	"strings"

	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// addLatency adds a distribution's mean, p90 and p95 in the units that GuideLLM
// uses. The median stands in for a missing mean, and p99 for both percentiles.
func addLatency(run *record.Run, name string, all bool, from string, value func(statistic string) float64) {
	to := "ms"
	if name == "request_latency" {
		to = "s"
	}
	add := func(statistic string) bool {
		x, ok := unit.Convert(value(statistic), strings.ToLower(strings.TrimSpace(from)), to)
		if ok {
			run.AddMetric(name+"_"+statistic, x, to)
		} else {
			run.AddMetric(name+"_"+statistic, x, from)
		}
		return !math.IsNaN(x)
	}
	if !add("mean") || all {
		add("median")
	}
	if hasP90, hasP95 := add("p90"), add("p95"); all || !hasP90 && !hasP95 {
		add("p99")
	}
}
