package main

import (
	"bufio"
	"math"
	"math/rand/v2"
	"path/filepath"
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
// It holds little more than what bx reads. A [sweep] is a report in full.
type report struct {
	server
	random        *rand.Rand
	start         time.Time
	concurrencies []int
	// slowdown scales this run's latencies.
	slowdown float64
}

// write writes the report and its sidecar into dir.
func (r report) write(dir string) error { return r.writeWith(dir, r.writeBenchmarks) }

func (r report) writeWith(dir string, writeBenchmarks func(*bufio.Writer)) error {
	if err := writeFile(filepath.Join(dir, "test-metadata.json"), r.writeSidecar); err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, "benchmarks.json"), writeBenchmarks)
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

	put(w, `}, "requests": {"successful": [], "errored": []}, `)
	put(w, `"start_time": %d, "duration": 300}`, r.start.Unix()+int64(300*index))
}

// writeDistribution writes one metric, whose 90th percentile lies the fraction tail above its mean.
func (r report) writeDistribution(w *bufio.Writer, name string, mean, tail float64) {
	p90 := mean * (1 + tail) * r.jitter(0.5)
	p95 := mean * (1 + 1.5*tail) * r.jitter(0.7)

	put(w, `, %q: {"successful": `, name)
	put(w, `{"mean": %.6g, "count": 96, "percentiles": {"p90": %.6g, "p95": %.6g}}}`, mean, p90, p95)
}
