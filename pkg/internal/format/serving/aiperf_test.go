package serving_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
)

const aiperfExport = `{
	"aiperf_version": "1.0", "start_time": "2026-03-01T10:00:00",
	"request_latency": {"unit": "ms", "avg": 1500, "p50": 1250, "p95": 2000},
	"time_to_first_token": {"unit": "Sec", "avg": 0.25},
	"inter_token_latency": {"unit": "ticks", "avg": 11},
	"output_token_throughput": {"avg": 340}, "request_throughput": {"avg": 2},
	"request_count": {"avg": 60}, "error_request_count": {"avg": 4},
	"input_config": {
		"models": {"items": [{"name": "m"}]}, "endpoint": {"type": "chat"},
		"phases": [{"concurrency": 4, "requests": 64}, {"exclude_from_results": true, "concurrency": 1}]
	}
}`

func TestAIPerfIsReadInTheCommonNamesAndUnits(t *testing.T) {
	run := ft.Scan(t, format.Options{All: true}, ft.Files{"a.json": aiperfExport}).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "model=m rate=inf concurrency=4")
	ft.Want(t, "meta", ft.Meta(run), "num_prompts=64 endpoint_type=chat warmup.0.concurrency=1 aiperf_version=1.0")
	ft.Want(t, "metrics", ft.Metrics(run), "request_latency_mean=1.5s request_latency_p95=2s ttft_mean=250ms "+
		"tpot_mean=11ticks output_throughput=340tok/s request_latency_median=1.25s request_throughput=2req/s")
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[64 4]")
}

func TestAIPerfsEarlyLayoutIsRead(t *testing.T) {
	run := ft.Read(t, "a.json", `{
		"records": {"request_latency": {"unit": "ms", "avg": 500}, "ttft": {"unit": "ms", "avg": 20}},
		"input_config": {"model": ["m"], "synthetic_input_tokens_mean": 64, "output_tokens_mean": 8, "request_rate": 3}
	}`).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "model=m input_len=64 output_len=8 rate=3")
	ft.Want(t, "metrics", ft.Metrics(run), "request_latency_mean=0.5s ttft_mean=20ms")
}

func TestAIPerfsFailuresAreFailedRuns(t *testing.T) {
	for members, want := range map[string]string{
		`"error_request_count": {"unit": "requests", "avg": 5}`:                "no request succeeded (5 failed)",
		`"request_latency": {"unit": "ms", "avg": 500}, "was_cancelled": true`: "the benchmark was cancelled",
	} {
		run := ft.Read(t, "a.json", `{"input_config": {}, `+members+`}`).Clean(t, 1)[0]
		ft.Want(t, "reason", run.Reason, want)
	}
}

// aiperfWith makes an export of 40 successful requests with the given settings.
func aiperfWith(config string) string {
	return `{"request_latency": {"unit": "ms", "avg": 500}, "request_count": {"avg": 40},
		"input_sequence_length": {"avg": 70.25}, "input_config": {` + config + `}}`
}

func TestAIPerfKeepsItsSettingsWithTheirRoles(t *testing.T) {
	run := ft.Read(t, "a.json", aiperfWith(`
		"endpoint": {"urls": ["http://a"], "api_key": "x", "headers": {"A": "x"}, "timeout": 9},
		"datasets": [{"prompts": {"isl": {"value": 64}, "osl": 8}, "random_seed": 3}], "artifacts": {"dir": "out"},
		"phases": [{"name": "p", "type": "gamma", "rate": 2, "smoothness": 0.5}]`)).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "input_len=64 output_len=8 rate=2")
	ft.Want(t, "roles", ft.Pairs(run.Roles), "input_len=workload output_len=workload rate=load "+
		"endpoint.timeout=setting datasets.0.prompts.osl=workload phase.type=load phase.smoothness=load")
}

func TestAIPerfGivesTheMeasuredLengthOfPromptsFromAFile(t *testing.T) {
	for file, want := range map[string]string{"": "", "p.jsonl": "70.3"} {
		text := aiperfWith(`"input": {"file": "` + file + `", "synthetic_tokens": {"mean": 550}}`)
		ft.Want(t, file, ft.Read(t, "a.json", text).Clean(t, 1)[0].Meta.Get("mean_input_tokens"), want)
	}
}

func TestAIPerfsSeveralPhasesAreSeparateRuns(t *testing.T) {
	text := aiperfWith(`"phases": [{"name": "warm", "kind": "warmup", "concurrency": 1},
		{"name": "a", "concurrency": 2}, {"name": "b", "concurrency": 32}]`)
	result := ft.Scan(t, format.Options{}, ft.Files{
		"profile_export_aiperf.json":             text,
		"phases/a/profile_export_aiperf.json":    text,
		"phases/b/profile_export_aiperf.json":    text,
		"phases/warm/profile_export_aiperf.json": text,
	})

	runs := result.Clean(t, 2)
	ft.Want(t, "first", ft.Pairs(runs[0].Config), "rate=inf concurrency=2")
	ft.Want(t, "second", ft.Pairs(runs[1].Config), "rate=inf concurrency=32")
	result.WantSkip(t, "profile_export_aiperf.json", scan.SkipRepeat, "pools the phases")

	pooled := ft.Read(t, "a.json", text).Clean(t, 1)[0]
	ft.Want(t, "without the phases' exports", ft.Pairs(pooled.Config), "phases=2")
}

func TestGenAIPerfsAnalysisTakesTheSweptValueFromItsFolder(t *testing.T) {
	text := aiperfWith(`"subcommand": "analyze", "perf_analyzer": {"stimulus": {"concurrency": 1}}`)
	for folder, want := range map[string]string{
		"m-chat-concurrency16":            "rate=inf concurrency=16",
		"m-chat-request_rate2.5":          "rate=2.5",
		"m-chat-input_sequence_length200": "input_len=200 rate=inf concurrency=1",
		"renamed":                         "rate=inf",
	} {
		ft.Want(t, folder, ft.Pairs(ft.Read(t, folder+"/a.json", text).Clean(t, 1)[0].Config), want)
	}
}

func TestAIPerfCountsTheErrorsInItsSummary(t *testing.T) {
	run := ft.Read(t, "a.json", `{"request_latency": {"unit": "ms", "avg": 5}, "request_count": {"avg": 7},
		"error_summary": [{"count": 2}, {"count": 1}], "input_config": {}}`).Clean(t, 1)[0]
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[10 3]")
}

func TestAIPerfThatStoppedEarlyIsIncomplete(t *testing.T) {
	for loadgen, want := range map[string]string{
		`"request_count": 40`:                           "0",
		`"request_count": 100`:                          "1",
		`"request_count": 100, "benchmark_duration": 5`: "0",
	} {
		run := ft.Read(t, "a.json", aiperfWith(`"loadgen": {`+loadgen+`}`)).Clean(t, 1)[0]
		ft.Want(t, loadgen, len(run.Flags), want)
	}
}

func TestOnlyAIPerfsExportCounts(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"profile_export_aiperf.json":               aiperfExport,
		"profile_export_aiperf_aggregate.json":     aiperfExport,
		"phases/warmup/profile_export_aiperf.json": aiperfExport,
		"profile_export.jsonl":                     `{"latency": 1}`,
		"inputs.json":                              `{"size": 1}`,
	})

	result.Clean(t, 1)
	result.WantSkip(t, "profile_export_aiperf_aggregate.json", scan.SkipRepeat, "sums up")
	result.WantSkip(t, "phases/warmup/profile_export_aiperf.json", scan.SkipRepeat, "one phase")
	result.WantSkip(t, "profile_export.jsonl", scan.SkipRepeat, "a detail")
	result.WantSkip(t, "inputs.json", scan.SkipRepeat, "a detail")
}
