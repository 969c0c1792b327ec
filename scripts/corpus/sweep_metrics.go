package main

import (
	"bufio"
	"fmt"
	"math"
	"strings"
)

// requestCount is how many requests a benchmark of a sweep says that it made.
const requestCount = 40

const (
	statistics  = "median mode variance std_dev min max total_sum"
	percentiles = "p001 p01 p05 p10 p25 p50 p75 p90 p95 p99 p999"
)

// noRequests is the distribution over the requests that failed or were cut off, of which there are none.
var noRequests = fmt.Sprintf(`{"mean": 0.0, %s, "count": 0, "percentiles": {%s}, "pdf": null}`,
	members("0.0", statistics), members("0.0", percentiles))

func (s sweep) writeMetrics(w *bufio.Writer, step int) {
	load := float64(1 + step)
	pace := s.cost * s.jitter(0.8)
	firstToken := 300 * pace * math.Sqrt(load) * s.jitter(1)
	nextToken := 21 * pace * s.jitter(0.3)
	latency := (firstToken + 47*nextToken) / 1000

	put(w, `"metrics": {"request_totals": {"successful": %d, "errored": 0, "incomplete": 0, "total": %[1]d}, `,
		requestCount)
	s.writeMeasured(w, latency, "request_latency")
	s.writeMeasured(w, firstToken, "time_to_first_token_ms")
	s.writeMeasured(w, nextToken, "inter_token_latency_ms time_per_output_token_ms")
	s.writeMeasured(w, load/latency, "requests_per_second")
	s.writeMeasured(w, 3120*load/latency, "tokens_per_second prompt_tokens_per_second")
	s.writeMeasured(w, 48*load/latency, "output_tokens_per_second")
	s.writeCounted(w, 3072, "prompt_token_count total_token_count")
	s.writeCounted(w, 48, "output_token_count request_streaming_iterations_count")
	s.writeCounted(w, load, "request_concurrency output_tokens_per_iteration iter_tokens_per_iteration")

	// More than half of the metrics measure the text again, in three units.
	put(w, `"text": {`)
	for i, unit := range []string{"tokens", "words", "characters"} {
		if i > 0 {
			put(w, ", ")
		}
		put(w, `%q: {`, unit)
		s.writeCounted(w, 3072, "input output total input_concurrency output_concurrency total_concurrency")
		s.writeMeasured(w, 3120/latency, "input_per_second output_per_second")
		put(w, `"total_per_second": %s}`, s.metric(3120/latency, measured))
	}

	unmeasured := members("null", `input input_per_second input_concurrency output output_per_second
		output_concurrency total total_per_second total_concurrency`)
	medium := members("{"+unmeasured+"}", "tokens items seconds bytes")
	put(w, `}, %s}, `, members("{"+medium+"}", "image video audio"))
}

// These are the ways to write a number: with all its digits, or as the whole number that a count is.
const (
	measured = "%v"
	counted  = "%.0f.0"
)

// writeMeasured writes a metric, and a comma, for each of the names.
func (s sweep) writeMeasured(w *bufio.Writer, mean float64, names string) {
	put(w, "%s, ", members(s.metric(mean, measured), names))
}

// writeCounted is writeMeasured for a metric whose values are whole numbers.
func (s sweep) writeCounted(w *bufio.Writer, mean float64, names string) {
	put(w, "%s, ", members(s.metric(mean, counted), names))
}

// metric returns a distribution for each way in which a request can end.
func (s sweep) metric(mean float64, format string) string {
	rising := func(names string) string {
		var all []string
		for i, name := range strings.Fields(names) {
			value := mean * (0.7 + 0.07*float64(i)) * s.jitter(0.5)
			all = append(all, members(fmt.Sprintf(format, value), name))
		}
		return strings.Join(all, ", ")
	}

	successful := fmt.Sprintf(`{"mean": %v, %s, "count": %d, "percentiles": {%s}, "pdf": null}`,
		mean, rising(statistics), requestCount, rising(percentiles))
	return fmt.Sprintf(`{"successful": %s, "errored": %s, "incomplete": %[2]s, "total": %[1]s}`, successful, noRequests)
}
