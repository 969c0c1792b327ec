package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// This file writes the JSON of analyze_repeatability.py, for the programs that
// read that script's output. The names of keys and metrics here are that format's.

// A legacyEntry is one configuration.
type legacyEntry struct {
	Platform       string       `json:"platform"`
	Model          string       `json:"model"`
	Workload       string       `json:"workload"`
	Cores          record.Value `json:"cores"`
	TensorParallel record.Value `json:"tensor_parallel"`
	VLLMVersion    string       `json:"vllm_version"`
	Concurrency    record.Value `json:"concurrency"`
	// Metrics holds, for each metric, its statistics by name: mean, p90 and p95.
	Metrics record.Map[record.Map[legacyStatistic]] `json:"metrics"`
	// Config is bx's addition. It tells apart the entries whose other fields agree.
	Config record.Fields `json:"config,omitempty"`
}

// A legacyStatistic tells how well one figure, such as the p90 of a latency, repeats between runs.
type legacyStatistic struct {
	Value *float64 `json:"value"`
	Std   *float64 `json:"std"`
	CV    *float64 `json:"cv"`
	Runs  int      `json:"n_runs"`
	Grade string   `json:"grade"`
}

// legacyLatencies pairs the script's name for each latency with the start of bx's names for it.
var legacyLatencies = []struct{ name, prefix string }{
	{name: "request_latency_mean", prefix: "request_latency_"},
	{name: "ttft_mean", prefix: "ttft_"},
	{name: "tpot_mean", prefix: "itl_"},
}

// legacyMinRuns is the fewest runs with which the script lists a configuration.
const legacyMinRuns = 2

// Legacy writes the configurations that have two runs or more in the JSON shape
// of analyze_repeatability.py, and returns how many there are.
func Legacy(w io.Writer, stats []*record.Stat) (int, error) {
	setups, _ := dataset.Setups(stats)
	repeated := lists.Filter(dataset.Points(setups), func(point *dataset.Point) bool {
		return point.N >= legacyMinRuns
	})
	entries := legacyEntries(repeated)

	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return len(entries), out.Encode(entries)
}

// legacyEntries makes an entry of each point. Where several would have the same
// key, the later ones get a number after it, and all of them state their config.
func legacyEntries(points []*dataset.Point) record.Map[*legacyEntry] {
	var entries record.Map[*legacyEntry]
	uses := map[string]int{}
	for _, point := range points {
		entry := newLegacyEntry(point)
		key := entry.key()
		uses[key]++
		if uses[key] > 1 {
			key = fmt.Sprintf("%s_%d", key, uses[key])
		}
		entries = append(entries, record.Entry[*legacyEntry]{Key: key, Value: entry})
	}

	for _, entry := range entries {
		if uses[entry.Key] == 1 {
			entry.Value.Config = nil
		}
	}
	return entries
}

func newLegacyEntry(point *dataset.Point) *legacyEntry {
	config := point.Config
	entry := &legacyEntry{
		Platform:       legacyText(config, "platform"),
		Model:          legacyText(config, "model"),
		Workload:       legacyText(config, "workload"),
		Cores:          legacyNumber(config, "core_count", 0),
		TensorParallel: legacyNumber(config, "tensor_parallel", 1),
		VLLMVersion:    legacyText(config, "vllm_version"),
		Concurrency:    legacyNumber(config, "concurrency", 0),
		Config:         config,
	}

	for _, latency := range legacyLatencies {
		var statistics record.Map[legacyStatistic]
		for _, name := range []string{"mean", "p90", "p95"} {
			statistics.Set(name, newLegacyStatistic(point.Stat(latency.prefix+name)))
		}
		entry.Metrics.Set(latency.name, statistics)
	}

	throughput := newLegacyStatistic(point.Stat("total_throughput"))
	entry.Metrics.Set("throughput", record.Map[legacyStatistic]{{Key: "mean", Value: throughput}})
	return entry
}

// key is the name under which the script lists the entry.
func (e *legacyEntry) key() string {
	model := strings.ReplaceAll(e.Model, "/", "_")
	return fmt.Sprintf("%s_%s_%s_%sc_TP%s_%s_conc%s",
		e.Platform, model, e.Workload, e.Cores, e.TensorParallel, e.VLLMVersion, e.Concurrency)
}

func legacyText(config record.Fields, key string) string {
	return cmp.Or(config.Get(key).String(), "unknown")
}

// legacyNumber gives a setting as a JSON number, even if it was read as text.
func legacyNumber(config record.Fields, key string, fallback float64) record.Value {
	value := config.Get(key)
	if value.Absent() {
		return record.Number(fallback)
	}
	return record.Infer(value.String())
}

// newLegacyStatistic takes nil for a metric that was not measured.
func newLegacyStatistic(stat *record.Stat) legacyStatistic {
	if stat == nil {
		return legacyStatistic{Grade: record.NoGrade}
	}
	return legacyStatistic{Value: stat.Mean, Std: stat.Std, CV: stat.CV, Runs: stat.N, Grade: stat.Grade}
}
