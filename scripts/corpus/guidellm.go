package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A server is one setup of an invented LLM server.
type server struct {
	model, version string
	cores          int
	// cost scales every latency; noise is the CV between runs, as a fraction.
	cost, noise float64
}

// A report is one run of a server at several concurrencies.
type report struct {
	server
	start   time.Time
	streams []int
	// slowdown scales this run's latencies; bulk is the size of its per-request data in bytes.
	slowdown float64
	bulk     int
	// full writes every distribution that GuideLLM does, not only those that bx reads.
	full bool
}

// writeFile writes through a buffer, which keeps its first error for Flush.
func writeFile(name string, fill func(*bufio.Writer)) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<16)
	fill(w)
	return errors.Join(w.Flush(), file.Close())
}

func put(w *bufio.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

func (r report) write(dir string, random *rand.Rand) error {
	err := writeFile(filepath.Join(dir, "test-metadata.json"), func(w *bufio.Writer) {
		put(w, `{"test_run_id": %q, "platform": "epyc-9554", "model": %q, "workload": "chat", "core_count": %d, "tensor_parallel": 1, `+
			`"vllm_version": %q, "cpuset_cpus": "0-%d", "timestamp": %q}`+"\n",
			r.start.Format("20060102-150405"), r.model, r.cores, r.version, r.cores-1, r.start.Format(time.RFC3339))
	})
	return errors.Join(err, writeFile(filepath.Join(dir, "benchmarks.json"), func(w *bufio.Writer) {
		put(w, `{"metadata": {"version": 1, "guidellm_version": "0.6.0"}, "args": {"data": ["prompt_tokens=512,output_tokens=128"], "profile": "concurrent"}, "benchmarks": [`)
		for i, streams := range r.streams {
			if i > 0 {
				put(w, ", ")
			}
			r.benchmark(w, i, streams, random)
		}
		put(w, "]}\n")
	}))
}

func (r report) benchmark(w *bufio.Writer, index, streams int, random *rand.Rand) {
	load := float64(streams)
	jitter := func(share float64) float64 { return 1 + share*r.noise*random.NormFloat64() }
	pace := r.cost * r.slowdown * jitter(0.8)
	ttft, itl := 140*pace*math.Pow(load, 0.55)*jitter(1), 21*pace*math.Pow(load, 0.28)*jitter(0.3)
	latency := (ttft + 127*itl) / 1000
	put(w, `{"type_": "generative_benchmark", "config": {"id_": "%016x", "run_index": %d, "strategy": {"type_": "concurrent", "max_concurrency": %d, "streams": %[3]d}}, `+
		`"metrics": {"request_totals": {"successful": 96, "errored": 0, "incomplete": 0, "total": 96}`, random.Uint64(), index, streams)
	distribution := func(name string, mean, tail float64) {
		p90, p95 := mean*(1+tail)*jitter(0.5), mean*(1+1.5*tail)*jitter(0.7)
		text := fmt.Sprintf(`{"mean": %.6g, "count": 96, "percentiles": {"p90": %.6g, "p95": %.6g}}`, mean, p90, p95)
		if r.full {
			var lower strings.Builder
			for _, p := range []string{"p001", "p01", "p05", "p10", "p25", "p50", "p75"} {
				fmt.Fprintf(&lower, `%q: %v, `, p, mean*random.Float64())
			}
			text = fmt.Sprintf(`{"mean": %v, "median": %[1]v, "mode": %[1]v, "variance": %[2]v, "std_dev": %[2]v, "min": %[2]v, "max": %[3]v, "count": 96, "total_sum": %[3]v, `+
				`"percentiles": {%[4]s"p90": %[2]v, "p95": %[3]v, "p99": %[3]v, "p999": %[3]v}, "pdf": null}`, mean, p90, p95, lower.String())
			text += `, "errored": ` + text + `, "incomplete": ` + text + `, "total": ` + text
		}
		put(w, `, %q: {"successful": %s}`, name, text)
	}
	distribution("request_latency", latency, 0.11)
	distribution("time_to_first_token_ms", ttft, 0.3)
	distribution("inter_token_latency_ms", itl, 0.08)
	distribution("tokens_per_second", 640*load/latency, 0.5)
	distribution("output_tokens_per_second", 128*load/latency, 0.5)
	if r.full {
		for _, name := range []string{"time_per_output_token_ms", "requests_per_second", "request_concurrency", "prompt_token_count", "output_token_count"} {
			distribution(name, itl, 0.1)
		}
	}
	put(w, `}, "requests": {"successful": [`)
	for written := 0; written < r.bulk/len(r.streams); {
		if written > 0 {
			put(w, ", ")
		}
		written += request(w, random)
	}
	put(w, `], "errored": []}, "start_time": %d, "duration": 300}`, r.start.Unix()+int64(300*index))
}

var words = strings.Fields(`the of and a to in is that it was for on are as with they at be this have from or one had by word but not what all were when ` +
	`your can said there use each which she how their will other about many then them these some would make like into time look more write number ` +
	`people water first called long down come made part over sound take only little work know place year live back give most very after thing name ` +
	`good sentence think great where help through much before line right mean follow came want show also around form three small. end.\n \"well\"`)

func prose(random *rand.Rand, count int) string {
	var text strings.Builder
	for range count {
		text.WriteString(words[random.IntN(len(words))] + " ")
	}
	return text.String()
}

// request writes one request shaped like GuideLLM's: long texts among many short fields.
func request(w *bufio.Writer, random *rand.Rand) int {
	var timings strings.Builder
	for _, name := range strings.Fields("targeted_start queued dequeued scheduled_at resolve_start request_start first_token_iteration last_token_iteration request_end resolve_end finalized") {
		fmt.Fprintf(&timings, `%q: %.7f, `, name, 1.78e9+1e4*random.Float64())
	}
	n, _ := fmt.Fprintf(w, `{"type_": "generative_request_stats", "request_id": "%016x", "request_type": "text_completions", `+
		`"request_args": "{\"stream\": true, \"body\": {\"model\": \"demo\", \"prompt\": \"%s\"}}", "output": "%s", `+
		`"info": {"status": "completed", "scheduler_process_id": %d, "timings": {%s"token_iterations": 128}, "error": null}, `+
		`"input_metrics": {"text_tokens": 512, "image_tokens": null, "audio_tokens": null}, "output_metrics": {"text_tokens": 128, "image_tokens": null}, `+
		`"request_latency": %v, "time_to_first_token_ms": %v, "inter_token_latency_ms": %v, "tokens_per_second": %v}`,
		random.Uint64(), prose(random, 520), prose(random, 130), random.IntN(10), timings.String(),
		3*random.Float64(), 200*random.Float64(), 30*random.Float64(), 300*random.Float64())
	return n
}
