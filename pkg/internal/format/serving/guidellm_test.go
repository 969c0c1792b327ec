package serving_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// oneLatency is the least that makes a benchmark a sound run.
const oneLatency = `"metrics": {"request_latency": {"successful": {"mean": 2}}}`

// readGuideLLM reads a report with one benchmark, given the members of each.
func readGuideLLM(t *testing.T, reportArgs, benchmark string) *record.Run {
	t.Helper()
	text := `{"args": {` + reportArgs + `}, "benchmarks": [{` + benchmark + `}]}`
	return ft.Read(t, "g.json", text).Clean(t, 1)[0]
}

func TestGuideLLMsMetricsAreThoseThatWereMeasured(t *testing.T) {
	files := ft.Files{"g.json": `{"benchmarks": [{"metrics": {
		"request_totals": {"successful": 9, "errored": 1},
		"request_latency": {"successful": {"mean": 2, "median": 1, "percentiles": {"p90": 3, "p95": 4, "p99": 5}}},
		"time_to_first_token_ms": {"successful": {"mean": 0, "count": 9}},
		"tokens_per_second": {"successful": {"mean": 50, "percentiles": {"p90": 900}}},
		"output_tokens_per_second": {"successful": {"mean": 0, "count": 0}},
		"time_per_output_token_ms": {"successful": {"mean": 7}},
		"prompt_token_count": {"successful": {"mean": 64}}
	}}]}`}

	const usual = "request_latency_mean=2s request_latency_p90=3s request_latency_p95=4s total_throughput=50tok/s"
	run := ft.Scan(t, format.Options{}, files).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), usual)
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[10 1]")

	run = ft.Scan(t, format.Options{All: true}, files).Clean(t, 1)[0]
	ft.Want(t, "all metrics", ft.Metrics(run),
		usual+" request_latency_median=1s request_latency_p99=5s time_per_output_token_mean=7ms prompt_tokens=64")
	ft.Want(t, "ungraded", run.Ungraded, "[prompt_tokens]")
}

func TestGuideLLMsStrategyGivesTheAxis(t *testing.T) {
	for strategy, want := range map[string]string{
		`{"type_": "constant", "rate": 4}`:              "rate: strategy=constant rate=4",
		`{"type_": "concurrent", "streams": 8}`:         "concurrency: strategy=concurrent concurrency=8",
		`{"type_": "throughput", "max_concurrency": 9}`: "concurrency: strategy=throughput concurrency=9",
		`{"type_": "synchronous", "streams": 1}`:        ": strategy=synchronous",
		`{"type_": "trace", "time_scale": 2}`:           ": strategy=trace time_scale=2",
	} {
		run := readGuideLLM(t, "", `"config": {"strategy": `+strategy+`}, `+oneLatency)
		ft.Want(t, strategy, run.Axis+": "+ft.Pairs(run.Config), want)
	}
}

func TestGuideLLMsSweepStepsGoByPosition(t *testing.T) {
	runs := ft.Read(t, "g.json", `{"args": {"profile": "sweep"}, "benchmarks": [
		{"config": {"strategy": {"type_": "synchronous"}}},
		{"config": {"run_index": 4, "profile": {"sweep_size": 5}, "strategy": {"type_": "constant", "rate": 1.5}}}
	]}`).Clean(t, 2)

	ft.Want(t, "first config", ft.Pairs(runs[0].Config), "strategy=sweep step=0")
	ft.Want(t, "first roles", ft.Pairs(runs[0].Roles), "strategy=load step=load step_type=axis-type")
	ft.Want(t, "config", ft.Pairs(runs[1].Config), "strategy=sweep sweep_size=5 step=4")
	ft.Want(t, "meta", ft.Meta(runs[1]), "step_type=constant step_rate=1.5")
	ft.Want(t, "roles", ft.Pairs(runs[1].Roles),
		"strategy=load sweep_size=load step=load step_type=axis-type step_rate=axis-rate")
}

func TestGuideLLMsDataIsOneSettingHoweverItIsSpelt(t *testing.T) {
	for data, want := range map[string]string{
		`"tokens=64,stream=true"`:                       "tokens=64,stream=true",
		`{"tokens": 64, "stream": true, "columns": []}`: "tokens=64,stream=true",
		`["{\"tokens\": 64, \"stream\": true}"]`:        "tokens=64,stream=true",
		`"{'tokens': 64, 'stream': True, 'min': None}"`: "tokens=64,stream=true",
		`["a.txt", {"path": "b", "api_key": "x"}]`:      "a.txt + path=b",
		`"[unclosed"`: "[unclosed",
	} {
		run := readGuideLLM(t, `"data": `+data, oneLatency)
		ft.Want(t, data, run.Config.Get("data"), want)
	}
}

func TestGuideLLMsModelIsFoundInARequestAsALastResort(t *testing.T) {
	for args, want := range map[string]string{
		`"{\"body\": {\"model\": \"org/m\"}}"`: "org/m",
		`"body={'model': 'org/m'}"`:            "org/m",
		`"a model prompt"`:                     "",
		`"a prompt"`:                           "",
	} {
		run := readGuideLLM(t, "", oneLatency+`, "requests": {"successful": [{"request_args": `+args+`}]}`)
		ft.Want(t, args, run.Config.Get("model"), want)
	}
}

func TestGuideLLMKeepsItsSettingsButNotThoseOfItsOtherBenchmarks(t *testing.T) {
	run := ft.Read(t, "g.json", `{"config": {
		"metadata": {"labels": {"gpu": "a", "run": 3, "cache": {"on": true}}}, "spec": {
		"backend": {"target": "http://a", "api_key": "x", "max_tokens": 4, "novel": 1},
		"profile": {"kind": "concurrent", "streams": [2, 4]}, "seed": {"value": 7}, "outputs": [{"path": "g.json"}],
		"constraints": [{"kind": "max_errors", "count": 5}, {"kind": "max_requests", "count": 9}]
	}}, "benchmarks": [{"config": {"id_": "a", "run_id": "b", "strategy": {"streams": 2, "worker_count": 2}},
		"metrics": {"request_latency": {"successful": {"mean": 2}}, "prompt_token_count": {"successful": {"mean": 64}}}
	}]}`).Clean(t, 1)[0]

	ft.Want(t, "meta", ft.Meta(run), "max_requests=9 gpu=a run=3 cache.on=true backend.max_tokens=4 backend.novel=1 "+
		"constraints.max_errors.count=5 mean_input_tokens=64")
	ft.Want(t, "roles", ft.Pairs(run.Roles), "concurrency=load max_requests=setting gpu=setting cache.on=setting "+
		"backend.max_tokens=workload backend.novel=setting constraints.max_errors.count=setting "+
		"mean_input_tokens=length")
}

func TestGuideLLMIsIncompleteWhenManyRequestsWereCutOff(t *testing.T) {
	const flagged = "requests were cut off, and the figures leave them out; " +
		"over all requests the output throughput is 900 tok/s"
	for _, test := range []struct {
		strategy, totals, want string
	}{
		{strategy: `"rate": 5`, totals: `"successful": 75, "incomplete": 25`},
		{strategy: `"rate": 5`, totals: `"successful": 74, "incomplete": 26`, want: "26 of 100 " + flagged},
		{strategy: `"streams": 30`, totals: `"successful": 60, "incomplete": 30`},
		{strategy: `"streams": 30`, totals: `"successful": 30, "incomplete": 30`, want: "30 of 60 " + flagged},
		{strategy: `"streams": 1`, totals: `"successful": 1, "incomplete": 1`},
	} {
		run := readGuideLLM(t, "", `"config": {"strategy": {`+test.strategy+`}}, "metrics": {"request_totals": {`+
			test.totals+`}, "output_tokens_per_second": {"successful": {"mean": 500}, "total": {"mean": 900}}}`)

		got := ""
		if len(run.Flags) > 0 && run.Flags[0].Type == record.FlagIncomplete {
			got = run.Flags[0].Message
		}
		ft.Want(t, test.totals, got, test.want)
		ft.Want(t, "metrics", ft.Metrics(run), "output_throughput=500tok/s")
	}
}

func TestGuideLLMsCSVIsOneProblem(t *testing.T) {
	for _, text := range []string{
		"Run Info,Run Info,Timings\nRun ID,Run Index,Duration\n,,Sec\na,0,3\n",
		"\"Run Info\";\"Run Info\";\"Timings\"\n\"Run ID\";\"Run Index\";\"Duration\"\na;0;3\n",
		"Type,Run Id,Id,Name,Start Time,Duration\ngenerative_benchmark,a,b,c,d,3\n",
	} {
		ft.Read(t, "b.csv", text).WantProblems(t, "b.csv: this is GuideLLM's CSV; give its JSON")
	}
}

func TestGuideLLM02IsFlaggedForItsThroughput(t *testing.T) {
	for percentiles, wantFlags := range map[string]string{`{"p001": 1}`: "1", `{"p001": 1, "p50": 2}`: "0"} {
		run := readGuideLLM(t, "",
			`"run_stats": {}, "metrics": {"request_latency": {"successful": {"percentiles": `+percentiles+`}}}`)
		ft.Want(t, "flags with "+percentiles, len(run.Flags), wantFlags)
	}
}

func TestGuideLLMsUnusableBenchmarksAreProblems(t *testing.T) {
	const version = `"metadata": {"guidellm_version": "0.5"}`
	ft.Read(t, "g.json", `{`+version+`, "benchmarks": []}`).WantProblems(t, "holds no benchmarks")
	ft.Read(t, "g.json", `{`+version+`, "benchmarks": [7]}`).WantProblems(t, "benchmarks[0] is not an object")
}

// guideLLM01 has two requests, which take 1 s and 3 s, within 4 s.
const guideLLM01 = `{"benchmarks": [{"args": {"model": "m", "mode": "sweep", "max_number": 3}, "benchmarks": [
	{"mode": "constant", "rate": 2, "errors": [{"message": "timeout"}], "results": [
		{"start_time": 1772359200, "end_time": 1772359201, "first_token_time": 0.25,
		 "prompt_token_count": 10, "output_token_count": 2, "decode_times": {"data": [0.5]}},
		{"start_time": 1772359201, "end_time": 1772359204, "first_token_time": 0.75,
		 "prompt_token_count": 22, "output_token_count": 6, "decode_times": {"data": [0.25, 0.75]}}
	]},
	{"mode": "throughput", "errors": [{}, {}], "results": []}
]}]}`

func TestGuideLLM01sStatisticsAreComputedFromItsRequests(t *testing.T) {
	runs := ft.Scan(t, format.Options{All: true}, ft.Files{"g.json": guideLLM01}).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[0].Config), "model=m strategy=sweep step=0")
	ft.Want(t, "time", runs[0].Time, "2026-03-01T10:00:00Z")
	ft.Want(t, "requests and errors", []int{runs[0].Requests, runs[0].Errors}, "[3 1]")
	ft.Want(t, "metrics", ft.Metrics(runs[0]),
		"request_latency_mean=2s request_latency_p90=2.8s request_latency_p95=2.9s "+
			"ttft_mean=500ms ttft_p90=700ms ttft_p95=725ms itl_mean=500ms "+
			"total_throughput=10tok/s output_throughput=2tok/s "+
			"request_latency_median=2s request_latency_p99=2.98s ttft_median=500ms ttft_p99=745ms "+
			"request_throughput=0.5req/s")
	ft.Want(t, "reason", runs[1].Reason, "no request succeeded (2 failed)")
}

func TestGuideLLM01IsReadFromYAML(t *testing.T) {
	run := ft.Read(t, "g.yaml", `benchmarks:
- args: {mode: constant}
  benchmarks:
  - mode: constant
    rate: 2
    results:
    - start_time: 10
      end_time: 12
      output_token_count: 8
      decode_times: {data: [0.25]}
`).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "strategy=constant rate=2")
	ft.Want(t, "metrics", ft.Metrics(run),
		"request_latency_mean=2s request_latency_p90=2s request_latency_p95=2s itl_mean=250ms output_throughput=4tok/s")
}

// guideLLMYAML has requests that are no valid YAML, which shows that they never reach the parser.
const guideLLMYAML = `benchmarks:
- type_: generative_benchmark
  metrics:
    request_latency:
      successful: {mean: 1.75}
  requests:
    successful: [

    "
  start_time: 1772359200
`

func TestGuideLLMsYAMLIsReadWithoutItsRequests(t *testing.T) {
	run := ft.Read(t, "g.yaml", guideLLMYAML).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), "request_latency_mean=1.75s")
	ft.Want(t, "time", run.Time, "2026-03-01T10:00:00Z")
}

func TestGuideLLMsTruncatedYAMLIsAProblem(t *testing.T) {
	cut, _, _ := strings.Cut(guideLLMYAML, "  start_time")
	ft.Read(t, "g.yaml", cut).WantProblems(t, "the file is truncated")
}

func TestGuideLLMsYAMLBesideItsJSONIsARepeat(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"g.yaml": guideLLMYAML,
		"g.json": `{"benchmarks": [{` + oneLatency + `}]}`,
	})

	result.Clean(t, 1)
	result.WantSkip(t, "g.yaml", scan.SkipRepeat, "it repeats g.json")
}
