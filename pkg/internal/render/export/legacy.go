package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/record"
)

// legacyEntry is one configuration as analyze_repeatability.py writes it.
type legacyEntry struct {
	Platform       string                               `json:"platform"`
	Model          string                               `json:"model"`
	Workload       string                               `json:"workload"`
	Cores          record.Value                         `json:"cores"`
	TensorParallel record.Value                         `json:"tensor_parallel"`
	VLLMVersion    string                               `json:"vllm_version"`
	Concurrency    record.Value                         `json:"concurrency"`
	Metrics        record.Map[record.Map[legacyMetric]] `json:"metrics"`
	// Config is bx's addition. It tells apart the entries whose other fields agree.
	Config record.Fields `json:"config,omitempty"`
}

type legacyMetric struct {
	Value *float64 `json:"value"`
	Std   *float64 `json:"std"`
	CV    *float64 `json:"cv"`
	Runs  int      `json:"n_runs"`
	Grade string   `json:"grade"`
}

var legacyNames = [][2]string{{"request_latency_mean", "request_latency_"}, {"ttft_mean", "ttft_"}, {"tpot_mean", "itl_"}}

// Legacy writes the configurations that have two runs or more in the JSON shape
// of analyze_repeatability.py, and returns how many there are.
func Legacy(w io.Writer, stats []*record.Stat) (int, error) {
	var entries record.Map[*legacyEntry]
	setups, _ := dataset.Setups(stats)
	uses := map[string]int{}
	for _, setup := range setups {
		for _, point := range setup.Points {
			if point.N < 2 {
				continue
			}
			e := legacyEntryOf(point)
			base := fmt.Sprintf("%s_%s_%s_%sc_TP%s_%s_conc%s", e.Platform, strings.ReplaceAll(e.Model, "/", "_"), e.Workload, e.Cores, e.TensorParallel, e.VLLMVersion, e.Concurrency)
			key := base
			if uses[base]++; uses[base] > 1 {
				key = fmt.Sprintf("%s_%d", base, uses[base])
			}
			e.Config = point.Config
			entries = append(entries, record.Entry[*legacyEntry]{Key: key, Value: e})
		}
	}
	for _, entry := range entries {
		if uses[entry.Key] == 1 {
			entry.Value.Config = nil
		}
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return len(entries), out.Encode(entries)
}

func legacyEntryOf(point *dataset.Point) *legacyEntry {
	text := func(key string) string { return cmp.Or(point.Config.Get(key).String(), "unknown") }
	number := func(key string, fallback float64) record.Value {
		return record.Infer(cmp.Or(point.Config.Get(key), record.Number(fallback)).String())
	}
	e := &legacyEntry{
		Platform: text("platform"), Model: text("model"), Workload: text("workload"), VLLMVersion: text("vllm_version"),
		Cores: number("core_count", 0), TensorParallel: number("tensor_parallel", 1), Concurrency: number("concurrency", 0),
	}
	metric := func(name string) legacyMetric {
		if s := point.Stat(name); s != nil {
			return legacyMetric{s.Mean, s.Std, s.CV, s.N, s.Grade}
		}
		return legacyMetric{Grade: record.NoGrade}
	}
	for _, names := range legacyNames {
		var statistics record.Map[legacyMetric]
		for _, statistic := range []string{"mean", "p90", "p95"} {
			statistics.Set(statistic, metric(names[1]+statistic))
		}
		e.Metrics.Set(names[0], statistics)
	}
	e.Metrics.Set("throughput", record.Map[legacyMetric]{{Key: "mean", Value: metric("total_throughput")}})
	return e
}
