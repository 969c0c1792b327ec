package command

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// A scriptEntry is one configuration in the JSON of the Python script that scripts/analyze-repeatability replaces.
type scriptEntry struct {
	scriptConfig
	// Metrics holds the figures by metric, and then by statistic, such as "p95".
	Metrics map[string]map[string]scriptFigures
}

type scriptConfig struct {
	Platform       string
	Model          string
	Workload       string
	Version        string `json:"vllm_version"`
	Cores          int
	Concurrency    int
	TensorParallel int `json:"tensor_parallel"`
}

// scriptFigures has pointers so that a missing figure is not taken for 0.
type scriptFigures struct {
	Value *float64
	Std   *float64
	CV    *float64
	Runs  int `json:"n_runs"`
	Grade string
}

func TestStandInMatchesThePythonScript(t *testing.T) {
	want := fixture.JSON[map[string]scriptEntry](t, fixture.Shared(t, "repeatability/expected.json"))

	report := filepath.Join(t.TempDir(), "report")
	script := exec.Command(fixture.Tool(t, "bash"), fixture.Root("scripts", "analyze-repeatability"),
		fixture.Shared(t, "repeatability/results"), "-o", report+".md", "-j", report+".json")
	messages, err := script.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, messages)
	}

	got := fixture.JSON[map[string]scriptEntry](t, report+".json")
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d entries, want %d", len(got), len(want))
	}
	for key, entry := range want {
		if got[key].scriptConfig != entry.scriptConfig {
			t.Errorf("%s: got %+v", key, got[key].scriptConfig)
		}
		for metric, statistics := range entry.Metrics {
			for statistic, figures := range statistics {
				compareScriptFigures(t, key+" "+metric+" "+statistic, got[key].Metrics[metric][statistic], figures)
			}
		}
	}
}

func compareScriptFigures(t *testing.T, what string, got, want scriptFigures) {
	t.Helper()
	if got.Value == nil || got.Std == nil || got.CV == nil {
		t.Errorf("%s lacks a figure: %+v", what, got)
		return
	}

	fixture.Near(t, what+" value", *got.Value, *want.Value, 1e-9)
	fixture.Near(t, what+" std", *got.Std, *want.Std, 1e-9)
	fixture.Near(t, what+" cv", *got.CV, *want.CV, 1e-9)
	if got.Runs != want.Runs || got.Grade != want.Grade {
		t.Errorf("%s: got %d runs and %s, want %d and %s", what, got.Runs, got.Grade, want.Runs, want.Grade)
	}
}

func TestRankingMatchesThePythonScript(t *testing.T) {
	out := pipe(t, "", "bx-scan", fixture.Shared(t, "repeatability/results"), "|", "bx-group", "|", "bx-cv")

	var ranking []record.Overall
	for _, stat := range only[*record.Stat](t, out) {
		types := flagTypes(stat.Flags)
		if strings.Contains(types, record.FlagMixed) || strings.Contains(types, record.FlagDuplicate) {
			t.Errorf("%v is flagged %s", stat.Config, types)
		}
		ranking = append(ranking, *stat.Overall)
	}
	ranking = lists.Distinct(ranking)
	slices.SortFunc(ranking, func(a, b record.Overall) int { return cmp.Compare(a.AvgCV, b.AvgCV) })

	// The script prints three decimals.
	const rounding = 0.00051
	for i, row := range fixture.Rows(t, fixture.Shared(t, "repeatability/expected_ranking.tsv"), "\t") {
		got := ranking[i]
		rank := "rank " + row[0]
		fixture.Near(t, rank+" average", got.AvgCV-number(t, row[4]), 0, rounding)
		fixture.Near(t, rank+" median", got.MedianCV-number(t, row[5]), 0, rounding)
		fixture.Near(t, rank+" maximum", got.MaxCV-number(t, row[6]), 0, rounding)
		if got.Letter != row[7] {
			t.Errorf("%s has %s, want %s", rank, got.Letter, row[7])
		}
	}
}

// The reference data names each figure by a jq path into its file. These turn such a path into bx's terms.
var (
	// entryInPath matches the part of a path that picks one of a file's runs.
	entryInPath = regexp.MustCompile(`^(?:\(-s\) \.|\.benchmarks(?:\[0\]\.benchmarks)?)\[(\d+)\]\.?`)
	// nestingInPath removes the objects that only hold others.
	nestingInPath = strings.NewReplacer(
		".records.", "",
		"metrics.", "",
		".successful.percentiles", "",
		".successful.", ".",
	)
	// toolNames turns a tool's name for a figure into bx's.
	toolNames = strings.NewReplacer(
		"time_to_first_token_ms", "ttft",
		"inter_token_latency_ms", "itl",
		"time_per_output_token_ms", "time_per_output_token",
		"output_tokens_per_second.mean", "output_throughput",
		"tokens_per_second.mean", "total_throughput",
		"requests_per_second.mean", "request_throughput",
		"mean_e2e_latency_ms", "request_latency_mean",
		"mean_itl_ms", "itl_mean",
		"mean_tpot_ms", "tpot_mean",
		"mean_ttft_ms", "ttft_mean",
		"median_ttft_ms", "ttft_median",
		"p99_ttft_ms", "ttft_p99",
		"time_to_first_token", "ttft",
		"inter_token_latency", "tpot",
		"output_token_throughput.avg", "output_throughput",
		"request_throughput.avg", "request_throughput",
		".avg", "_mean",
		".", "_",
	)
	// computedMetrics knows the programs that compute GuideLLM 0.1's figures, by a word in each.
	computedMetrics = map[string]string{
		"output_token_count": "output_throughput",
		"decode":             "itl_mean",
		"map(.end_time":      "request_latency_mean",
		"first_token":        "ttft_mean",
	}
)

func TestServingResultsMatchTheirFiles(t *testing.T) {
	scanned := map[string][]*record.Run{}
	for _, row := range fixture.Rows(t, fixture.Shared(t, "llm/expected.tsv"), "\t") {
		figure := toolFigure{file: row[0], path: row[1], want: row[2]}
		if scanned[figure.file] == nil {
			out := pipe(t, "", "bx-scan", "--all", fixture.Shared(t, "llm/"+figure.file))
			scanned[figure.file] = only[*record.Run](t, out)
		}

		entry := 0
		if match := entryInPath.FindStringSubmatch(figure.path); match != nil {
			entry = int(number(t, match[1]))
			figure.path = strings.TrimPrefix(figure.path, match[0])
		}
		figure.check(t, scanned[figure.file][entry])
	}
}

// A toolFigure is a value in a tool's own file. want is "null" if the file has none.
type toolFigure struct {
	file string
	path string
	want string
}

func (f toolFigure) String() string { return f.file + " " + f.path }

func (f toolFigure) endsIn(suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(f.path, suffix) })
}

// check compares the figure with its counterpart in a run.
func (f toolFigure) check(t *testing.T, run *record.Run) {
	t.Helper()
	switch {
	case f.endsIn("incomplete"), f.endsIn("strategy.max_concurrency") && run.Axis == "step":
		// bx does not keep these.
	case f.endsIn("model", "model_id", "model_names[0]"):
		// Where a report's model is null, bx finds it in a request.
		if f.want != "null" {
			f.checkSetting(t, run, "model")
		}
	case f.endsIn("type_", "mode"):
		f.checkSetting(t, run, "step_type", "strategy")
	case f.endsIn("rate"):
		f.checkSetting(t, run, "step_rate", "rate")
	case f.endsIn("streams", "concurrency"):
		f.checkSetting(t, run, "max_concurrency", "concurrency")
	case f.endsIn("guidellm_version"):
		f.checkSetting(t, run, "guidellm_version")
	case f.endsIn("errored", "failed", "error_request_count.avg"):
		fixture.Near(t, f.String(), float64(run.Errors), number(t, f.want), 0)
	case f.endsIn("totals.successful", "completed", "results|length", "request_count.avg"):
		fixture.Near(t, f.String(), float64(run.Requests-run.Errors), number(t, f.want), 0)
	default:
		f.checkMetric(t, run)
	}
}

// checkSetting compares the figure with the first of the keys that the run has, in its meta or its config.
func (f toolFigure) checkSetting(t *testing.T, run *record.Run, keys ...string) {
	t.Helper()
	var value record.Value
	for _, key := range keys {
		value = cmp.Or(value, run.Meta.Get(key), run.Config.Get(key))
	}
	got := cmp.Or(value.String(), "null")

	// jq writes the largest float for Infinity.
	want := f.want
	if want == "Infinity" || strings.HasPrefix(want, "1.797") {
		want = "inf"
	}

	gotNumber, isNumber := value.Float()
	if isNumber {
		fixture.Near(t, f.String(), gotNumber, number(t, want), 0)
	} else if got != want {
		t.Errorf("%s = %s, want %s", f, got, want)
	}
}

func (f toolFigure) checkMetric(t *testing.T, run *record.Run) {
	t.Helper()
	name := f.metricName()
	got, found := run.Metrics.Lookup(name)
	if wanted := f.want != "null"; found != wanted {
		t.Errorf("%s is %s, but the run's having %s is %v", f, f.want, name, found)
		return
	}
	if !found {
		return
	}

	// Only GuideLLM writes a request's latency in seconds.
	if name == "request_latency_mean" && run.Format != "guidellm" {
		got *= 1000
	}
	fixture.Near(t, f.String(), got, number(t, f.want), 1e-12)
}

func (f toolFigure) metricName() string {
	for word, metric := range computedMetrics {
		if strings.HasPrefix(f.path, "results|") && strings.Contains(f.path, word) {
			return metric
		}
	}

	toolName := strings.TrimPrefix(nestingInPath.Replace(f.path), ".")
	return toolNames.Replace(toolName)
}

func TestServingRepeatsMatchTheirStatistics(t *testing.T) {
	out := pipe(t, "", "bx-scan", "--all", fixture.Shared(t, "llm"), "|", "bx-group", "--also", "dir", "|", "bx-cv")
	stats := only[*record.Stat](t, out)

	for _, row := range fixture.Rows(t, fixture.Shared(t, "llm/expected_cv.tsv"), "\t") {
		what := row[0] + " " + row[1]
		stat := servingStat(t, stats, row[0], toolNames.Replace(row[1]))
		fixture.Near(t, what+" n", float64(stat.N), number(t, row[2]), 0)
		fixture.Near(t, what+" mean", *stat.Mean, number(t, row[3]), 1e-9)
		fixture.Near(t, what+" std", *stat.Std, number(t, row[4]), 1e-9)
		fixture.Near(t, what+" cv", *stat.CV, number(t, row[5]), 1e-9)
	}
}

// servingStat finds a metric of a set of repeats. A set is a folder, or the runs at one rate within it.
func servingStat(t *testing.T, stats []*record.Stat, set, metric string) *record.Stat {
	t.Helper()
	folder, rate, byRate := strings.Cut(set, "/70b-online* random rate=")
	for _, stat := range stats {
		if stat.Metric != metric || !strings.HasSuffix(stat.Config.Get("dir").String(), folder) {
			continue
		}
		if !byRate {
			return stat
		}

		statRate, hasRate := stat.Config.Get("rate").Float()
		if hasRate && statRate == number(t, rate) && stat.Config.Get("dataset_name").String() == "random" {
			return stat
		}
	}
	t.Fatalf("no stat for %s of %s", metric, set)
	return nil
}

func TestRealSweepHasFiveConfigurations(t *testing.T) {
	out := pipe(t, "", "bx-scan", fixture.Shared(t, "llm/guidellm-v1"), "|", "bx-group")

	groups := only[*record.Group](t, out)
	if len(groups) != 5 || groups[0].AxisNote != "synchronous" || groups[2].AxisNote != "constant 1.95/s" {
		t.Errorf("got %d groups: %+v", len(groups), groups)
	}
}

func TestRealRepeatsGiveTheirFourSetups(t *testing.T) {
	for _, folder := range []string{"llm/guidellm-0.2/repeats", "llm/vllm/repeats"} {
		groups := only[*record.Group](t, pipe(t, "", "bx-scan", fixture.Shared(t, folder), "|", "bx-group"))

		if len(groups) != 4 {
			t.Errorf("%s gives %d groups", folder, len(groups))
		}
		for _, group := range groups {
			if len(group.Runs) < 3 {
				t.Errorf("%v has %d runs", group.Config, len(group.Runs))
			}
		}
	}
}
