package serving

import (
	"math"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
	"bx/pkg/stats"
)

const millisPerSecond = 1000

// GuideLLM 0.1 writes every request and no statistics, so bx computes those. To
// save memory, each request is folded to a list of numbers as it is read. These
// are the positions in that list. Times are in seconds.
const (
	requestStart = iota
	requestEnd
	requestFirstTokenDelay
	requestPromptTokens
	requestOutputTokens
	// requestDecodeTime is the sum of the gaps between tokens, and requestDecodes is their number.
	requestDecodeTime
	requestDecodes
	requestFields
)

// summariseRequest returns the numbers of one request, in the positions above.
func summariseRequest(result jsondoc.Node) record.Series {
	members := result.Index()

	request := make(record.Series, requestFields)
	request[requestStart] = members["start_time"].Number()
	request[requestEnd] = members["end_time"].Number()
	request[requestFirstTokenDelay] = members["first_token_time"].Number()
	request[requestPromptTokens] = members["prompt_token_count"].Number()
	request[requestOutputTokens] = members["output_token_count"].Number()
	for _, seconds := range scan.Numbers(members["decode_times"].Get("data")) {
		request[requestDecodeTime] += seconds
		request[requestDecodes]++
	}
	return request
}

// foldRequest replaces the JSON of a successful request with that of its numbers.
func foldRequest(raw []byte) string {
	request := summariseRequest(jsondoc.Parse(string(raw)))
	text, _ := request.MarshalJSON() // a Series always marshals
	return string(text)
}

// foldError replaces a failed request with a placeholder, since those are only counted.
func foldError([]byte) string { return "0" }

// readGuideLLM01 reads one report of version 0.1, which has a benchmark for each level of load.
func (r *reader) readGuideLLM01(report scan.Members) {
	args := report["args"].Index()
	for position, node := range report["benchmarks"].Items() {
		entry := node.Index()
		run := r.newRun()
		setModel(run, args["model"])
		run.Config.Set("data", describeData(args["data"]))

		strategy := scan.Members{"type_": entry["mode"], "rate": entry["rate"]}
		if args["mode"].Text() == "sweep" {
			setSweepStep(run, strategy, position, jsondoc.Node{})
		} else {
			setStrategy(run, strategy)
		}
		run.Meta.Set("max_seconds", scan.Setting(args["max_duration"]))
		run.Meta.Set("max_requests", scan.Setting(args["max_number"]))
		declareLimits(run)
		run.KeepSettings("", report["args"], reportArgsLeftOut...)

		requests := requestsOf(entry["results"])
		if len(requests) > 0 {
			// The first request's start, to the microsecond, tells one run from another.
			setTime(run, entry["results"].Get("0.0"))
			run.ProducerID = run.Time
			addRequestMetrics(run, requests)
		}

		failed := len(entry["errors"].Items())
		judge(run, requestCounts{successful: len(requests), failed: failed, known: true})
		r.emit(run)
	}
}

// requestsOf returns the numbers of each request. JSON's were folded as they were read, and YAML's were not.
func requestsOf(results jsondoc.Node) [][]float64 {
	var requests [][]float64
	for _, result := range results.Items() {
		request := scan.Numbers(result)
		if result.IsObject() {
			request = summariseRequest(result)
		}
		if len(request) == requestFields {
			requests = append(requests, request)
		}
	}
	return requests
}

// addRequestMetrics computes a run's metrics from one or more requests.
func addRequestMetrics(run *scan.Draft, requests [][]float64) {
	var latencies, firstTokenDelays []float64
	var sums [requestFields]float64
	for _, request := range requests {
		latencies = append(latencies, request[requestEnd]-request[requestStart])
		firstTokenDelays = append(firstTokenDelays, request[requestFirstTokenDelay]*millisPerSecond)
		for field, value := range request {
			sums[field] += value
		}
	}

	count := float64(len(requests))
	setGuideLLMLengths(run, sums[requestPromptTokens]/count, sums[requestOutputTokens]/count)

	addDistribution(run, "request_latency", latencies, "s")
	addDistribution(run, "ttft", firstTokenDelays, "ms")
	run.AddMetric("itl_mean", millisPerSecond*sums[requestDecodeTime]/sums[requestDecodes], "ms")

	seconds := requests[len(requests)-1][requestEnd] - requests[0][requestStart]
	tokens := sums[requestPromptTokens] + sums[requestOutputTokens]
	run.AddMetric("total_throughput", tokens/seconds, "tok/s")
	run.AddMetric("output_throughput", sums[requestOutputTokens]/seconds, "tok/s")
	run.AddExtra("request_throughput", count/seconds, "req/s")
}

// addDistribution adds the statistics that later versions of GuideLLM write themselves.
func addDistribution(run *scan.Draft, name string, values []float64, unit string) {
	values = slices.DeleteFunc(values, math.IsNaN)

	run.AddMetric(name+"_mean", stats.Mean(values), unit)
	run.AddMetric(name+"_p90", stats.Quantile(values, 0.90), unit)
	run.AddMetric(name+"_p95", stats.Quantile(values, 0.95), unit)
	if run.WantsExtra() {
		run.AddExtra(name+"_median", stats.Median(values), unit)
		run.AddExtra(name+"_p99", stats.Quantile(values, 0.99), unit)
	}
}
