package command

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

type scriptEntry struct {
	Platform, Model, Workload string
	Version                   string `json:"vllm_version"`
	Cores, Concurrency        int
	TensorParallel            int `json:"tensor_parallel"`
	Metrics                   map[string]map[string]struct {
		Value, Std, CV float64
		Runs           int `json:"n_runs"`
		Grade          string
	}
}

func TestStandInMatchesThePythonScript(t *testing.T) {
	want := fixture.JSON[map[string]scriptEntry](t, fixture.Shared(t, "repeatability/expected.json"))
	out := filepath.Join(t.TempDir(), "report")
	script := exec.Command(fixture.Tool(t, "bash"), fixture.Root("scripts", "analyze-repeatability"), fixture.Shared(t, "repeatability/results"), "-o", out+".md", "-j", out+".json")
	if messages, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, messages)
	}
	got := fixture.JSON[map[string]scriptEntry](t, out+".json")
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d entries, want %d", len(got), len(want))
	}
	for key, w := range want {
		g := got[key]
		if g.Platform != w.Platform || g.Model != w.Model || g.Workload != w.Workload || g.Version != w.Version || g.Cores != w.Cores || g.Concurrency != w.Concurrency || g.TensorParallel != w.TensorParallel {
			t.Errorf("%s: got %+v", key, g)
		}
		for name, statistics := range w.Metrics {
			for statistic, w := range statistics {
				g, what := g.Metrics[name][statistic], key+" "+name+" "+statistic
				fixture.Near(t, what+" value", g.Value, w.Value, 1e-9)
				fixture.Near(t, what+" std", g.Std, w.Std, 1e-9)
				fixture.Near(t, what+" cv", g.CV, w.CV, 1e-9)
				if g.Runs != w.Runs || g.Grade != w.Grade {
					t.Errorf("%s: got %+v, want %+v", what, g, w)
				}
			}
		}
	}
}

func TestRankingMatchesThePythonScript(t *testing.T) {
	var overall []record.Overall
	for _, s := range only[*record.Stat](t, pipe(t, "", "bx-scan", fixture.Shared(t, "repeatability/results"), "|", "bx-group", "|", "bx-cv")) {
		if types := flagTypes(s.Flags); strings.Contains(types, "mixed") || strings.Contains(types, "duplicate") {
			t.Errorf("%v is flagged %s", s.Config, types)
		}
		if !slices.Contains(overall, *s.Overall) {
			overall = append(overall, *s.Overall)
		}
	}
	slices.SortFunc(overall, func(a, b record.Overall) int { return int(1e6 * (a.AvgCV - b.AvgCV)) })
	for i, row := range fixture.Rows(t, fixture.Shared(t, "repeatability/expected_ranking.tsv"), "\t") {
		for j, got := range []float64{overall[i].AvgCV, overall[i].MedianCV, overall[i].MaxCV} {
			fixture.Near(t, "rank "+row[0], got-number(t, row[4+j]), 0, 0.00051)
		}
		if overall[i].Letter != row[7] {
			t.Errorf("rank %s has %s, want %s", row[0], overall[i].Letter, row[7])
		}
	}
}

// toolNames turns a tool's name for a figure into bx's.
var toolNames = strings.NewReplacer(
	"time_to_first_token_ms", "ttft", "inter_token_latency_ms", "itl", "time_per_output_token_ms", "time_per_output_token",
	"output_tokens_per_second.mean", "output_throughput", "tokens_per_second.mean", "total_throughput", "requests_per_second.mean", "request_throughput",
	"mean_e2e_latency_ms", "request_latency_mean", "mean_itl_ms", "itl_mean", "mean_tpot_ms", "tpot_mean", "mean_ttft_ms", "ttft_mean",
	"median_ttft_ms", "ttft_median", "p99_ttft_ms", "ttft_p99", "time_to_first_token", "ttft", "inter_token_latency", "tpot",
	"output_token_throughput.avg", "output_throughput", "request_throughput.avg", "request_throughput", ".avg", "_mean", ".", "_")

var (
	entryIndex = regexp.MustCompile(`^(?:\(-s\) \.|\.benchmarks(?:\[0\]\.benchmarks)?)\[(\d+)\]\.?`)
	pathNoise  = strings.NewReplacer(".records.", "", "metrics.", "", ".successful.percentiles", "", ".successful.", ".")
)

// figure finds in a run what a path of expected.tsv names. It returns nil for what bx does not keep.
func figure(run *record.Run, path string) any {
	setting := func(keys ...string) any {
		for _, key := range keys {
			if value := run.Meta.Get(key); !value.Absent() {
				return value.String()
			} else if value := run.Config.Get(key); !value.Absent() {
				return value.String()
			}
		}
		return "null"
	}
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(path, s) })
	}
	switch {
	case ends("incomplete"), ends("strategy.max_concurrency") && run.Axis == "step":
		return nil
	case ends("model", "model_id", "model_names[0]"):
		return setting("model")
	case ends("type_", "mode"):
		return setting("step_type", "strategy")
	case ends("rate"):
		return setting("step_rate", "rate")
	case ends("streams", "concurrency"):
		return setting("max_concurrency", "concurrency")
	case ends("guidellm_version"):
		return setting("guidellm_version")
	case ends("errored", "failed", "error_request_count.avg"):
		return float64(run.Errors)
	case ends("totals.successful", "completed", "results|length", "request_count.avg"):
		return float64(run.Requests - run.Errors)
	case strings.HasPrefix(path, "results|"):
		for clue, metric := range map[string]string{"output_token_count": "output_throughput", "decode": "itl_mean", "map(.end_time": "request_latency_mean", "first_token": "ttft_mean"} {
			if strings.Contains(path, clue) {
				return run.Metrics.Get(metric)
			}
		}
	}
	name := toolNames.Replace(strings.TrimPrefix(pathNoise.Replace(path), "."))
	if name == "request_latency_mean" && run.Format != "guidellm" {
		return 1000 * run.Metrics.Get(name)
	}
	return run.Metrics.Get(name)
}

func TestServingResultsMatchTheirFiles(t *testing.T) {
	scanned := map[string][]*record.Run{}
	for _, row := range fixture.Rows(t, fixture.Shared(t, "llm/expected.tsv"), "\t") {
		file, path, want := row[0], row[1], row[2]
		if scanned[file] == nil {
			scanned[file] = only[*record.Run](t, pipe(t, "", "bx-scan", "--all", fixture.Shared(t, "llm/"+file)))
		}
		run := scanned[file][0]
		if parts := entryIndex.FindStringSubmatch(path); parts != nil {
			run, path = scanned[file][int(number(t, parts[1]))], path[len(parts[0]):]
		}
		switch got := figure(run, path).(type) {
		case float64:
			fixture.Near(t, file+" "+row[1], got, number(t, strings.Replace(want, "null", "0", 1)), 1e-12)
		case string:
			var a, b float64
			if json.Unmarshal([]byte(got), &a) == nil && json.Unmarshal([]byte(want), &b) == nil && a == b {
				continue
			}
			// Where a report's model is null, bx finds it in a request.
			unlimited := got == "inf" && (want == "Infinity" || strings.HasPrefix(want, "1.797"))
			modelFromElsewhere := want == "null" && strings.HasSuffix(path, "model")
			if got != want && !unlimited && !modelFromElsewhere {
				t.Errorf("%s %s = %s, want %s", file, row[1], got, want)
			}
		}
	}
}

func TestServingRepeatsMatchTheirStatistics(t *testing.T) {
	stats := only[*record.Stat](t, pipe(t, "", "bx-scan", "--all", fixture.Shared(t, "llm"), "|", "bx-group", "--also", "dir", "|", "bx-cv"))
	for _, row := range fixture.Rows(t, fixture.Shared(t, "llm/expected_cv.tsv"), "\t") {
		set, rate, _ := strings.Cut(row[0], "/70b-online* random rate=")
		i := slices.IndexFunc(stats, func(s *record.Stat) bool {
			at, _ := s.Config.Get("rate").Float()
			return s.Metric == toolNames.Replace(row[1]) && strings.HasSuffix(s.Config.Get("dir").String(), set) &&
				(rate == "" || at == number(t, rate) && s.Config.Get("dataset_name").String() == "random")
		})
		if i < 0 {
			t.Fatalf("no stat for %q", row[:2])
		}
		for j, got := range []float64{float64(stats[i].N), *stats[i].Mean, *stats[i].Std, *stats[i].CV} {
			fixture.Near(t, row[0]+" "+row[1], got, number(t, row[2+j]), 1e-9)
		}
	}
}

func TestRealSweepHasFiveConfigurations(t *testing.T) {
	groups := only[*record.Group](t, pipe(t, "", "bx-scan", fixture.Shared(t, "llm/guidellm-v1"), "|", "bx-group"))
	if len(groups) != 5 || groups[0].AxisNote != "synchronous" || groups[2].AxisNote != "constant 1.95/s" {
		t.Errorf("got %d groups: %+v", len(groups), groups)
	}
}

func TestSettingsInFolderNamesAreFlagged(t *testing.T) {
	report := pipe(t, "", "bx-scan", fixture.Shared(t, "llm/guidellm-0.2/repeats"), "|", "bx-cv", "|", "bx-render", "md")
	if !strings.Contains(report, "**Mixed runs**") || !strings.Contains(report, "`bx-group --also dir`") {
		t.Error(report)
	}
}
