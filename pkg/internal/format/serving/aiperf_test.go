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
	ft.Want(t, "meta", ft.Meta(run), "num_prompts=64 endpoint_type=chat aiperf_version=1.0")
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
