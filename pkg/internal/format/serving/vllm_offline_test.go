package serving_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
)

const (
	offlineLatencyJSON = `{"avg_latency": 1.5, "latencies": [1, 2], "percentiles": {"50": 1.5}}`
	offlineLatencyText = "Avg latency: 1.5 seconds\n10% percentile latency: 1.1 seconds\n"
)

func TestVLLMsOfflineJSONKeepsItsNames(t *testing.T) {
	runs := ft.Read(t, "out.jsonl", offlineLatencyJSON+"\n"+`{"elapsed_time": 4, "num_requests": 10, `+
		`"total_num_tokens": 4000, "requests_per_second": 2.5, "tokens_per_second": 1000}`).Clean(t, 2)

	ft.Want(t, "latency", ft.Metrics(runs[0]), "avg_latency=1.5s")
	ft.Want(t, "repeats", ft.Pairs(runs[0].Repeats), "avg_latency=[1 2]")
	ft.Want(t, "throughput", ft.Metrics(runs[1]),
		"tokens_per_second=1000tok/s requests_per_second=2.5req/s elapsed_time=4s")
	ft.Want(t, "meta", ft.Meta(runs[1]), "num_prompts=10 mean_total_tokens=400")
}

func TestVLLMsOfflineLogGivesEachResultItsOwnArguments(t *testing.T) {
	runs := ft.Read(t, "job.log", formatSample(t, "vllm-offline.log")).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[0].Config), "model=tiny benchmark=latency")
	ft.Want(t, "first meta", ft.Meta(runs[0]), "input_len=32 batch_size=8 num_iters_warmup=10")
	ft.Want(t, "second meta", ft.Meta(runs[1]),
		"tensor_parallel_size=2 total_prompt_tokens=3000 total_output_tokens=1000")
	ft.Want(t, "metrics", ft.Metrics(runs[1]),
		"tokens_per_second=1000tok/s requests_per_second=2.5req/s output_throughput=250tok/s")
}

func TestVLLMsOfflineBenchmarkWithoutAResultFails(t *testing.T) {
	const start = "Namespace(model='m', num_iters_warmup=1)\n"
	runs := ft.Read(t, "job.log", start+"Traceback\n"+start+offlineLatencyText).Clean(t, 2)

	ft.Want(t, "statuses", []string{runs[0].Status, runs[1].Status}, "[failed ok]")
}

func TestVLLMsOfflineLogRepeatsItsJSON(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{"a.json": offlineLatencyJSON, "a.log": offlineLatencyText})

	result.Clean(t, 1)
	result.WantSkip(t, "a.log", scan.SkipRepeat, "a.json")
}

func TestOtherLatenciesAreNotVLLMs(t *testing.T) {
	ft.Read(t, "job.log", "Avg latency: 1.5 seconds\n").Clean(t, 0)

	run := ft.Read(t, "a.json", `{"engine": "x", `+offlineLatencyJSON[1:]).Clean(t, 1)[0]
	ft.Want(t, "format", run.Format, "json")
}
