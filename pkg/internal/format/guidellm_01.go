package format

import (
	"math"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// GuideLLM 0.1 writes no aggregates. Each request is folded to these numbers as it is read.
const (
	requestStart = iota
	requestEnd
	requestFirstToken
	requestPromptTokens
	requestOutputTokens
	requestDecodeTime
	requestDecodes
	requestFields
)

func foldRequest(result jsondoc.Node) string {
	r, folded := result.Index(), make(record.Series, requestFields)
	folded[requestStart], folded[requestEnd] = r["start_time"].Number(), r["end_time"].Number()
	folded[requestFirstToken] = r["first_token_time"].Number()
	folded[requestPromptTokens], folded[requestOutputTokens] = r["prompt_token_count"].Number(), r["output_token_count"].Number()
	for _, seconds := range numbersOf(r["decode_times"].Get("data")) {
		folded[requestDecodeTime] += seconds
		folded[requestDecodes]++
	}
	text, _ := folded.MarshalJSON() // a Series always marshals
	return string(text)
}

func readGuideLLM01(in *input, report members) {
	args, steps := report["args"].Index(), report["benchmarks"].Items()
	for i, step := range steps {
		run, b := in.sidecar().newRun(), step.Index()
		setDefault(&run.Config, "model", scan.Setting(args["model"]))
		run.Config.Set("data", describeData(args["data"]))
		if args["mode"].Text() == "sweep" {
			setSweepStep(run, record.Value{}, i, b["mode"], b["rate"])
		} else {
			setStrategy(run, members{"type_": b["mode"], "rate": b["rate"]})
		}
		run.Meta.Set("max_seconds", scan.Setting(args["max_duration"]))
		run.Meta.Set("max_requests", scan.Setting(args["max_number"]))
		var requests [][]float64
		for _, result := range b["results"].Items() {
			if result.IsObject() {
				result = jsondoc.Parse(foldRequest(result))
			}
			if folded := numbersOf(result); len(folded) == requestFields {
				requests = append(requests, folded)
			}
		}
		producerID := ""
		if len(requests) > 0 {
			setTime(run, b["results"].Get("0.0"))
			addRequestMetrics(run, requests, false)
			// The first request's start, to the microsecond, tells one run from another.
			producerID = run.Time
		}
		in.Identify(run, producerID)
		if in.Options.All && len(requests) > 0 {
			addRequestMetrics(run, requests, true)
		}
		judgeRequests(run, len(requests), len(b["errors"].Items()), true)
		in.Emit(run)
	}
}

func addRequestMetrics(run *record.Run, requests [][]float64, all bool) {
	var latencies, firstTokens []float64
	var sums [requestFields]float64
	for _, r := range requests {
		latencies = append(latencies, r[requestEnd]-r[requestStart])
		firstTokens = append(firstTokens, r[requestFirstToken]*1000)
		for i, x := range r {
			sums[i] += x
		}
	}
	distribution := func(name string, values []float64, unit string) {
		values = slices.DeleteFunc(values, math.IsNaN)
		run.AddMetric(name+"_mean", stats.Mean(values), unit)
		run.AddMetric(name+"_p90", stats.Quantile(values, 0.9), unit)
		run.AddMetric(name+"_p95", stats.Quantile(values, 0.95), unit)
		if all {
			run.AddMetric(name+"_median", stats.Median(values), unit)
			run.AddMetric(name+"_p99", stats.Quantile(values, 0.99), unit)
		}
	}
	distribution("request_latency", latencies, "s")
	distribution("ttft", firstTokens, "ms")
	run.AddMetric("itl_mean", 1000*sums[requestDecodeTime]/sums[requestDecodes], "ms")
	duration := requests[len(requests)-1][requestEnd] - requests[0][requestStart]
	run.AddMetric("total_throughput", (sums[requestPromptTokens]+sums[requestOutputTokens])/duration, "tok/s")
	run.AddMetric("output_throughput", sums[requestOutputTokens]/duration, "tok/s")
	if all {
		run.AddMetric("request_throughput", float64(len(requests))/duration, "req/s")
	}
}
