package serving

import (
	"slices"

	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// A guideLLMMetric is one of the distributions in a benchmark's "metrics".
type guideLLMMetric struct {
	// key is GuideLLM's name for it, and name is bx's.
	key  string
	name string
	unit string
	// extra says that only --all shows it.
	extra bool
}

var guideLLMMetrics = []guideLLMMetric{
	{key: "request_latency", name: "request_latency", unit: "s"},
	{key: "time_to_first_token_ms", name: "ttft", unit: "ms"},
	{key: "inter_token_latency_ms", name: "itl", unit: "ms"},
	{key: "tokens_per_second", name: "total_throughput", unit: "tok/s"},
	{key: "output_tokens_per_second", name: "output_throughput", unit: "tok/s"},
	{key: "time_per_output_token_ms", name: "time_per_output_token", unit: "ms", extra: true},
	{key: "time_to_first_output_token_ms", name: "time_to_first_output_token", unit: "ms", extra: true},
	{key: "prompt_tokens_per_second", name: "input_throughput", unit: "tok/s", extra: true},
	{key: "requests_per_second", name: "request_throughput", unit: "req/s", extra: true},
	{key: "request_concurrency", name: "request_concurrency", extra: true},
	{key: "prompt_token_count", name: "prompt_tokens", extra: true},
	{key: "output_token_count", name: "output_tokens", extra: true},
}

// addGuideLLMMetrics adds the figures of a benchmark's successful requests.
func addGuideLLMMetrics(run *scan.Draft, metrics scan.Members) {
	const usualCount = 11
	run.Metrics = slices.Grow(run.Metrics, usualCount)
	run.Units = slices.Grow(run.Units, usualCount)

	for _, metric := range guideLLMMetrics {
		if !metric.extra || run.WantsExtra() {
			metric.addTo(run, metrics[metric.key].Get("successful"))
		}
	}
}

func (m guideLLMMetric) addTo(run *scan.Draft, distribution jsondoc.Node) {
	add := run.AddMetric
	if m.extra {
		add = run.AddExtra
	}

	// GuideLLM writes zeros for what it did not measure.
	mean := distribution.Get("mean").Number()
	isTime := unit.IsTime(m.unit)
	if distribution.Get("count").Number() == 0 || (isTime && mean == 0) {
		return
	}

	// The percentiles of a throughput are those of instantaneous rates, and say little.
	if !isTime {
		add(m.name, mean, m.unit)
		return
	}

	percentiles := distribution.Get("percentiles")
	add(m.name+"_mean", mean, m.unit)
	add(m.name+"_p90", percentiles.Get("p90").Number(), m.unit)
	add(m.name+"_p95", percentiles.Get("p95").Number(), m.unit)
	if run.WantsExtra() {
		run.AddExtra(m.name+"_median", distribution.Get("median").Number(), m.unit)
		run.AddExtra(m.name+"_p99", percentiles.Get("p99").Number(), m.unit)
	}
}
