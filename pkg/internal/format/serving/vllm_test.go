package serving_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// vllmResult makes a result with the given members.
func vllmResult(members string) string {
	return `{"model_id": "m", "tokenizer_id": "m", ` + members + `}`
}

// readVLLM reads a result with the given members.
func readVLLM(t *testing.T, members string) *record.Run {
	t.Helper()
	return ft.Read(t, "v.json", vllmResult(members)).Clean(t, 1)[0]
}

func TestVLLMsExtraMetricsFollowTheUsualOnes(t *testing.T) {
	files := ft.Files{"v.json": vllmResult(`"date": "20260301-100000", "duration": 50, "completed": 9,
		"mean_e2el_ms": 2500, "median_e2el_ms": 2000, "p90_e2el_ms": 3000, "p99_e2el_ms": 4000,
		"median_ttft_ms": 80, "p99_ttft_ms": 190,
		"total_token_throughput": 900, "output_throughput": 400, "request_throughput": 2, "request_goodput:": 1`)}

	// The median and p99 of ttft stand in for its mean and other percentiles.
	const usual = "request_latency_mean=2.5s request_latency_p90=3s ttft_median=80ms ttft_p99=190ms " +
		"total_throughput=900tok/s output_throughput=400tok/s"
	run := ft.Scan(t, format.Options{}, files).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), usual)
	ft.Want(t, "ungraded", run.Ungraded, "[output_throughput]")
	ft.Want(t, "time", run.Time, "2026-03-01T10:00:00Z")

	run = ft.Scan(t, format.Options{All: true}, files).Clean(t, 1)[0]
	ft.Want(t, "all metrics", ft.Metrics(run), usual+" request_latency_median=2s request_latency_p99=4s "+
		"request_throughput=2req/s request_goodput=1req/s duration=50s")
	ft.Want(t, "all ungraded", run.Ungraded, "[output_throughput request_throughput duration]")
}

func TestAxisIsWhateverLimitsTheLoad(t *testing.T) {
	for members, want := range map[string]string{
		`"request_rate": 4, "max_concurrency": 8`:           "rate: model=m concurrency=8 rate=4",
		`"request_rate": "inf", "max_concurrency": 8`:       "concurrency: model=m rate=inf concurrency=8",
		`"request_rate": 1.79e308, "max_concurrency": 8`:    "concurrency: model=m rate=inf concurrency=8",
		`"request_rate": Infinity, "max_concurrency": null`: "rate: model=m rate=inf",
	} {
		run := readVLLM(t, members)
		ft.Want(t, members, run.Axis+": "+ft.Pairs(run.Config), want)
	}
}

func TestVLLMsMetadataIsASettingUnlessItNamesTheRun(t *testing.T) {
	run := readVLLM(t, `"label": "a", "slurm_job": "17", "node": "n1", "tp": "2",
		"cache": {"on": true, "hits": 0.123456789}`)
	ft.Want(t, "config", ft.Pairs(run.Config), "model=m rate=inf")
	ft.Want(t, "meta", ft.Meta(run), "label=a slurm_job=17 node=n1 tp=2 cache.on=true")
	ft.Want(t, "roles", ft.Pairs(run.Roles), "rate=load label=setting slurm_job=per-run tp=setting cache.on=setting")
}

func TestSweptKeysAreSettingsUnlessTheyDifferWithinAFolder(t *testing.T) {
	const swept = `"max_concurrency": 8, "max-concurrency": 8, "batch": 32, "draft": {"tokens": 3}, `
	runs := ft.Scan(t, format.Options{}, ft.Files{
		"a/run=0.json": vllmResult(swept + `"run_number": 0, "novel": 11`),
		"a/run=1.json": vllmResult(swept + `"run_number": 1, "novel": 11`),
		"a/run=2.json": vllmResult(swept + `"run_number": 2, "novel": 12`),
	}).Clean(t, 3)

	for _, run := range runs {
		ft.Want(t, "config", ft.Pairs(run.Config), "model=m batch=32 rate=inf concurrency=8")
		ft.Want(t, "roles", ft.Pairs(run.Roles), "rate=load concurrency=load draft.tokens=setting")
	}
}

func TestVLLMsLengthsAreMeansOfTheSuccessfulRequests(t *testing.T) {
	run := readVLLM(t, `"completed": 4, "failed": 6, "total_input_tokens": 402, "total_output_tokens": 40`)
	ft.Want(t, "meta", ft.Meta(run), "mean_input_tokens=100.5 mean_output_tokens=10")
	ft.Want(t, "role", run.Roles.Get("mean_input_tokens"), "length")
}

func TestShareOfTheHighestRateIsTheAxis(t *testing.T) {
	run := ft.Read(t, "sweep-75pct.json", vllmResult(`"request_rate": 9.13`)).Clean(t, 1)[0]
	ft.Want(t, "config", run.Axis+": "+ft.Pairs(run.Config), "rate_percent: model=m rate_percent=75")
	ft.Want(t, "meta", ft.Meta(run), "step_rate=9.13")
}

func TestVLLMsZerosAreNoMeasurements(t *testing.T) {
	run := readVLLM(t, `"completed": 5, "mean_ttft_ms": 4, "mean_tpot_ms": 0, "p99_tpot_ms": 0, "median_itl_ms": 0.0`)
	ft.Want(t, "metrics", ft.Metrics(run), "ttft_mean=4ms")
}

func TestPromptsThatNeverEndedMakeARunIncomplete(t *testing.T) {
	run := readVLLM(t, `"num_prompts": 100, "completed": 10, "failed": 0, "mean_ttft_ms": 4`)
	ft.Want(t, "flag", run.Flags[0].Type+": "+run.Flags[0].Message,
		"incomplete: 90 of 100 requests were cut off, and the figures leave them out")
}

func TestRunWithoutMeasurementsIsFailed(t *testing.T) {
	run := readVLLM(t, `"num_prompts": 10, "completed": 0, "output_throughput": 0`)
	ft.Want(t, "reason", run.Reason, "no request succeeded (10 failed)")
	ft.Want(t, "metrics", ft.Metrics(run), "")

	run = readVLLM(t, `"num_prompts": 10, "completed": 7, "failed": 1`)
	ft.Want(t, "reason", run.Reason, "it has none of the metrics that bx reads")
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[8 1]")
}

func TestVLLMsSummariesAreRepeats(t *testing.T) {
	text := vllmResult(`"output_throughput": 400`)
	result := ft.Scan(t, format.Options{}, ft.Files{
		"one.json":         text,
		"one.pytorch.json": "[]",
		"a/run=0.json":     text,
		"a/summary.json":   "[" + text + "]",
		"summary.csv":      "output_throughput\n400\n",
	})

	result.Clean(t, 2)
	result.WantSkip(t, "one.pytorch.json", scan.SkipRepeat, "one.json")
	result.WantSkip(t, "a/summary.json", scan.SkipRepeat, "run=N.json")
	result.WantSkip(t, "summary.csv", scan.SkipRepeat, "the sweep below it")
}
