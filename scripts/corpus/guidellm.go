package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"
)

// A server is one setup of an invented LLM server.
type server struct {
	model   string
	version string
	cores   int
	// cost scales every latency.
	cost float64
	// noise is the CV between runs, as a fraction.
	noise float64
}

// A report is one GuideLLM run of a server, with a benchmark for each concurrency.
type report struct {
	server
	random        *rand.Rand
	start         time.Time
	concurrencies []int
	// slowdown scales this run's latencies.
	slowdown float64
	// requestBytes is the size of the per-request data. With any, the report also has
	// every distribution that GuideLLM writes, and not only those that bx reads.
	requestBytes int
}

// write writes the report and its sidecar into dir.
func (r report) write(dir string) error {
	if err := writeFile(filepath.Join(dir, "test-metadata.json"), r.writeSidecar); err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, "benchmarks.json"), r.writeBenchmarks)
}

func (r report) writeSidecar(w *bufio.Writer) {
	put(w, `{"test_run_id": %q, "platform": "epyc-9554", `, r.start.Format("20060102-150405"))
	put(w, `"model": %q, "workload": "chat", "core_count": %d, "tensor_parallel": 1, `, r.model, r.cores)
	put(w, `"vllm_version": %q, "cpuset_cpus": "0-%d", `, r.version, r.cores-1)
	put(w, `"timestamp": %q}`+"\n", r.start.Format(time.RFC3339))
}

func (r report) writeBenchmarks(w *bufio.Writer) {
	put(w, `{"metadata": {"version": 1, "guidellm_version": "0.6.0"}, `)
	put(w, `"args": {"data": ["prompt_tokens=512,output_tokens=128"], "profile": "concurrent"}, "benchmarks": [`)
	for index := range r.concurrencies {
		if index > 0 {
			put(w, ", ")
		}
		r.writeBenchmark(w, index)
	}
	put(w, "]}\n")
}

// jitter returns a random factor near 1, with the given share of the server's noise.
func (r report) jitter(share float64) float64 {
	return 1 + share*r.noise*r.random.NormFloat64()
}

// unreadDistributions are in real reports, and bx reads them only with --all.
var unreadDistributions = []string{
	"time_per_output_token_ms", "requests_per_second", "request_concurrency",
	"prompt_token_count", "output_token_count",
}

func (r report) writeBenchmark(w *bufio.Writer, index int) {
	// Latencies grow with the load, and the time to the first token grows fastest.
	concurrency := r.concurrencies[index]
	load := float64(concurrency)
	pace := r.cost * r.slowdown * r.jitter(0.8)
	firstToken := 140 * pace * math.Pow(load, 0.55) * r.jitter(1)
	nextToken := 21 * pace * math.Pow(load, 0.28) * r.jitter(0.3)
	latency := (firstToken + 127*nextToken) / 1000

	put(w, `{"type_": "generative_benchmark", "config": {"id_": "%016x", "run_index": %d, `, r.random.Uint64(), index)
	put(w, `"strategy": {"type_": "concurrent", "max_concurrency": %d, "streams": %[1]d}}, `, concurrency)

	put(w, `"metrics": {"request_totals": {"successful": 96, "errored": 0, "incomplete": 0, "total": 96}`)
	r.writeDistribution(w, "request_latency", latency, 0.11)
	r.writeDistribution(w, "time_to_first_token_ms", firstToken, 0.3)
	r.writeDistribution(w, "inter_token_latency_ms", nextToken, 0.08)
	r.writeDistribution(w, "tokens_per_second", 640*load/latency, 0.5)
	r.writeDistribution(w, "output_tokens_per_second", 128*load/latency, 0.5)
	if r.requestBytes > 0 {
		for _, name := range unreadDistributions {
			r.writeDistribution(w, name, nextToken, 0.1)
		}
	}

	put(w, `}, "requests": {"successful": [`)
	writeRequests(w, r.requestBytes/len(r.concurrencies), r.random)
	put(w, `], "errored": []}, "start_time": %d, "duration": 300}`, r.start.Unix()+int64(300*index))
}

// writeDistribution writes one metric, whose 90th percentile lies the fraction tail above its mean.
func (r report) writeDistribution(w *bufio.Writer, name string, mean, tail float64) {
	p90 := mean * (1 + tail) * r.jitter(0.5)
	p95 := mean * (1 + 1.5*tail) * r.jitter(0.7)

	put(w, `, %q: {"successful": `, name)
	if r.requestBytes == 0 {
		put(w, `{"mean": %.6g, "count": 96, "percentiles": {"p90": %.6g, "p95": %.6g}}}`, mean, p90, p95)
		return
	}
	put(w, `%s, "errored": %[1]s, "incomplete": %[1]s, "total": %[1]s}`, r.fullDistribution(mean, p90, p95))
}

func (r report) fullDistribution(mean, p90, p95 float64) string {
	var text strings.Builder
	fmt.Fprintf(&text, `{"mean": %v, "median": %[1]v, "mode": %[1]v, `, mean)
	fmt.Fprintf(&text, `"variance": %v, "std_dev": %[1]v, "min": %[1]v, `, p90)
	fmt.Fprintf(&text, `"max": %v, "count": 96, "total_sum": %[1]v, "percentiles": {`, p95)
	for _, percentile := range []string{"p001", "p01", "p05", "p10", "p25", "p50", "p75"} {
		fmt.Fprintf(&text, `%q: %v, `, percentile, mean*r.random.Float64())
	}
	fmt.Fprintf(&text, `"p90": %v, "p95": %v, "p99": %[2]v, "p999": %[2]v}, "pdf": null}`, p90, p95)
	return text.String()
}
