package serving_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

const (
	heading = "============ Serving Benchmark Result ============\n"
	closing = "==================================================\n"
	figures = "Successful requests: 8\nOutput token throughput (tok/s): 120.50\nMean TTFT (ms): 30.25\n"
	block   = heading + figures + closing

	blockMetrics = "ttft_mean=30.25ms output_throughput=120.5tok/s"
)

func TestPrintedResultGivesTheRunThatItsJSONWould(t *testing.T) {
	run := ft.Read(t, "job.log", fixture.Read(t, fixture.Root("testdata", "formats", "vllm.log"))).Clean(t, 1)[0]

	ft.Want(t, "format", run.Format, "vllm")
	ft.Want(t, "config", ft.Pairs(run.Config), "model=demo/chat-1b burstiness=1 rate=inf concurrency=4")
	ft.Want(t, "meta", ft.Meta(run),
		"backend=openai num_prompts=50 mean_input_tokens=256 mean_output_tokens=64 "+
			"dataset_name=random random_input_len=256")
	ft.Want(t, "metrics", ft.Metrics(run), "ttft_mean=55.25ms ttft_p99=90.75ms tpot_mean=15ms tpot_p99=18.25ms "+
		"total_throughput=1280tok/s output_throughput=256tok/s")
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[50 2]")
}

func TestSGLangsPrintedResultHasItsServerAndItsFailures(t *testing.T) {
	run := ft.Read(t, "job.log",
		"[10:00] server_args=ServerArgs(model_path='m', tp_size=2, port=1, graph=G(sizes=[1, 2]))\n"+
			"Namespace(backend='sglang', num_prompts=10, tag='a, b', func=<function main at 0x7f>)\n"+heading+
			"Backend: sglang\nTraffic request rate: 2.0\nMax request concurrency: not set\n"+figures+
			"Concurrency: 3.5\nMean E2E Latency (ms): 1500.00\n"+closing).Clean(t, 1)[0]

	ft.Want(t, "format", run.Format, "sglang")
	ft.Want(t, "config", ft.Pairs(run.Config), "model=m backend=sglang tp_size=2 rate=2")
	ft.Want(t, "meta", ft.Meta(run), "tag=a, b num_prompts=10 server.graph.sizes=1,2")
	ft.Want(t, "metrics", ft.Metrics(run), "request_latency_mean=1.5s "+blockMetrics)
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[10 2]")
}

func TestBlockIsFoundAmongOtherOutput(t *testing.T) {
	prefixed := func(prefix string) string { return prefix + strings.ReplaceAll(block, "\n", "\n"+prefix) }
	for name, text := range map[string]string{
		"late":        strings.Repeat("loading\n", source.HeadSize) + block,
		"timed":       prefixed("2026-03-01T10:00:00.5Z "),
		"container":   prefixed("bench-1  | "),
		"logger":      prefixed("[rank0]: INFO "),
		"coloured":    strings.ReplaceAll(block, "\n", "\x1b[0m\n"),
		"interleaved": heading + "INFO: 127.0.0.1:1 - POST\nUsing attention backend: fa3\n" + figures + closing,
	} {
		run := ft.Read(t, "job.log", text).Clean(t, 1)[0]
		ft.Want(t, name, run.Format+" "+ft.Metrics(run), "vllm "+blockMetrics)
	}
}

func TestSettingsBelongToOneBlock(t *testing.T) {
	runs := ft.Read(t, "job.log", "Traffic request rate: 0.125\nMaximum request concurrency: 8\n"+
		heading+"Request rate configured (RPS): 0.12\n"+figures+closing+block).Clean(t, 2)

	ft.Want(t, "first", ft.Pairs(runs[0].Config), "concurrency=8 rate=0.125")
	ft.Want(t, "second", ft.Pairs(runs[1].Config), "rate=inf")
}

func TestCommandsMayStandBeforeOrAfterTheirBlocks(t *testing.T) {
	const (
		a = "+ vllm bench serve --model a \\\n  --max-concurrency=2 --random-input-len $N | tee log\n"
		b = "vllm bench serve\n    --model 'b'\n"
	)
	for _, text := range []string{a + block + b + block, block + a + block + b} {
		runs := ft.Read(t, "job.log", text).Clean(t, 2)
		ft.Want(t, "first", ft.Pairs(runs[0].Config)+";"+ft.Meta(runs[0]), "model=a rate=inf concurrency=2;")
		ft.Want(t, "second", ft.Pairs(runs[1].Config), "model=b rate=inf")
	}

	run := ft.Read(t, "job.log", a+b+block).Clean(t, 1)[0]
	ft.Want(t, "after two commands", ft.Pairs(run.Config), "rate=inf")
}

func TestDamagedBlockIsAProblemAndCostsThatBlockAlone(t *testing.T) {
	const (
		few       = heading + "Successful requests: 8\n" + closing
		headless  = "-----Time to First Token-----\n" + closing
		misspelt  = heading + "Mean ITL (ms): 1,5\n" + figures + closing
		entangled = heading + figures + figures + closing
	)
	for text, want := range map[string]string{
		block + heading + figures: "job.log:6: the result that starts here is cut short",
		heading + figures + block: "job.log:1: the result that starts here is cut short",
		few + block:               "job.log:1: the result that starts here is cut short",
		headless + block:          "job.log:1: the start of this result is missing",
		misspelt + block:          `job.log:2: Mean ITL (ms) is "1,5", not a number`,
		entangled + block:         `job.log:5: "Successful requests" is given twice`,
	} {
		result := ft.Read(t, "job.log", text)
		result.WantProblems(t, want)
		ft.Want(t, want, len(result.Runs), "1")
	}
}

func TestBenchmarkWithoutAResultIsAFailedRun(t *testing.T) {
	const start = "Namespace(model='m', num_prompts=8)\nStarting initial single prompt test run...\n"
	runs := ft.Read(t, "job.log", start+"Traceback\n"+start+block+start).Clean(t, 3)

	ft.Want(t, "first", runs[0].Reason, "the benchmark that starts on line 2 printed no result")
	ft.Want(t, "its config", ft.Pairs(runs[0].Config), "model=m rate=inf")
	ft.Want(t, "statuses", runs[1].Status+" "+runs[2].Status, "ok failed")
}

func TestSourceCodeIsNoLog(t *testing.T) {
	code := "print(\"Starting main benchmark run...\")\ngrep '" + strings.TrimSpace(heading) + "' log\n"
	ft.Read(t, "run.py", code).WantSkip(t, "run.py", scan.SkipNoResults, "no format")
}

func TestLogBesideItsJSONCountsOnceOnlyIfTheyAgree(t *testing.T) {
	saved := vllmResult(`"completed": 8, "output_throughput": 120.503, "mean_ttft_ms": 30.248`)
	other := strings.Replace(block, "30.25", "30.26", 1)

	result := ft.Scan(t, format.Options{}, ft.Files{"a.txt": block, "a.json": saved})
	result.Clean(t, 1)
	result.WantSkip(t, "a.txt", scan.SkipRepeat, "it repeats a.json")

	ft.Scan(t, format.Options{}, ft.Files{"a.txt": other, "a.json": saved}).Clean(t, 2)
	ft.Scan(t, format.Options{}, ft.Files{"a.txt": other + block, "a.jsonl": saved}).Clean(t, 2)

	named := "Namespace(num_prompts=8, result_filename='out/b.json')\n" + block
	ft.Scan(t, format.Options{}, ft.Files{"a.txt": named, "b.json": saved}).Clean(t, 1)
}

func TestFailuresThatOnlyTheLogShowsAreAProblem(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"a.log": "Namespace(num_prompts=20)\n" + block,
		"a.jsonl": `{"total_output_tokens_retokenized": 1, "completed": 8,
			"output_throughput": 120.5, "mean_ttft_ms": 30.25}`,
	})
	result.WantProblems(t, "a.log:2: 12 of 20 requests failed")
}
