package main

import (
	"bufio"
	"fmt"
	"strings"
)

// A sweep is a report with all that GuideLLM 0.6 writes, in the proportions of a real one.
// Of its 4 MB, that has nine tenths in 200 requests, most of the rest in the metrics of five
// benchmarks, and some fifty settings for each. What a tool must do with it depends on all three.
type sweep struct {
	report
	// size is about how many bytes the report has.
	size int
}

const (
	sweepSize = 5
	// summaryBytes is about what a benchmark has besides its requests.
	summaryBytes = 71_000

	target = "http://192.0.2.10:8000"
	// dataSet is in Python's notation, as GuideLLM writes it.
	dataSet = "{'prefix_tokens': 512, 'prompt_tokens': 2560, 'prompt_tokens_stdev': 400, " +
		"'prompt_tokens_min': 256, 'prompt_tokens_max': 5120, 'output_tokens': 48, " +
		"'output_tokens_stdev': 12, 'output_tokens_min': 8, 'output_tokens_max': 96}"
)

func (s sweep) write(dir string) error { return s.writeWith(dir, s.writeBenchmarks) }

func (s sweep) writeBenchmarks(w *bufio.Writer) {
	put(w, `{"metadata": {"version": 1, "guidellm_version": "0.6.0", "python_version": "3.13.1"}, `)
	writeArgs(w)

	put(w, `, "benchmarks": [`)
	for step := range sweepSize {
		if step > 0 {
			put(w, ", ")
		}
		s.writeBenchmark(w, step)
	}
	put(w, "]}\n")
}

func writeArgs(w *bufio.Writer) {
	put(w, `"args": {"target": %q, "data": [%q], "profile": "sweep", "rate": [%d], `, target, dataSet, sweepSize)
	put(w, `"backend": "openai_http", "data_args": [], "data_samples": -1, "data_num_workers": 2, `)
	put(w, `"data_column_mapper": "generative_column_mapper", "data_collator": "generative", `)
	put(w, `"data_request_formatter": "text_completions", "random_seed": 7, "sample_requests": 20, `)
	put(w, `"outputs": ["benchmarks.json"], "output_dir": "/results", "rampup": 0.0, `)
	put(w, `"prefer_response_metrics": true, "max_requests": %d, `, requestCount)
	put(w, "%s}", members("null", `backend_kwargs model processor processor_args data_sampler dataloader_kwargs
		warmup cooldown max_seconds max_errors max_error_rate max_global_error_rate over_saturation`))
}

func (s sweep) writeBenchmark(w *bufio.Writer, step int) {
	start := s.start.Unix() + int64(60*step)

	put(w, `{"type_": "generative_benchmark", `)
	s.writeConfig(w, step)
	writeScheduler(w, start)
	s.writeMetrics(w, step)

	put(w, `"requests": {"successful": [`)
	writeRequests(w, s.size/sweepSize-summaryBytes, s.model, s.random)
	put(w, `], "errored": [], "incomplete": [], "total": null}, `)
	put(w, `"start_time": %d, "end_time": %d, "duration": 45.0, `, start, start+45)
	put(w, `"warmup_duration": 0.0, "cooldown_duration": 0.0}`)
}

// strategy says how a step makes its load: one request at a time, then all at once, and then at rates between.
func (s sweep) strategy(step int) string {
	switch step {
	case 0:
		return `{"type_": "synchronous", "worker_count": 1, "max_concurrency": 1}`
	case 1:
		return `{"type_": "throughput", "worker_count": 8, "max_concurrency": 256, "rampup_duration": 0.0}`
	}

	rate := float64(step) / (s.cost + 0.1)
	return fmt.Sprintf(`{"type_": "constant", "worker_count": 8, "max_concurrency": 256, "rate": %v}`, rate)
}

func (s sweep) writeConfig(w *bufio.Writer, step int) {
	const phase = `{"percent": null, "value": null, "mode": "prefer_duration"}`

	put(w, `"config": {"id_": %q, "run_id": %q, `, uuid(s.random), uuid(s.random))
	put(w, `"run_index": %d, "strategy": %s, "constraints": %s, `, step, s.strategy(step), constraints)
	put(w, `"sample_requests": 20, %s, "prefer_response_metrics": true, `, members(phase, "warmup cooldown"))

	var strategies []string
	for other := range sweepSize {
		strategies = append(strategies, s.strategy(other))
	}
	put(w, `"profile": {"type_": "sweep", "completed_strategies": [%s], `, strings.Join(strategies, ", "))
	put(w, `"sweep_size": %d, "strategy_type": "constant", "random_seed": 7, "rampup_duration": 0.0, `, sweepSize)
	put(w, `"strategy_types": ["synchronous", "throughput", "constant", "constant", "constant"], `)
	put(w, `%s}, `, members(fmt.Sprint(s.jitter(1)), "synchronous_rate throughput_rate"))

	put(w, `"requests": {"data": "[%s]", "data_samples": -1, "num_workers": 2, "random_seed": 7, `, dataSet)
	put(w, `"preprocessors": ["GenerativeColumnMapper"], "collator": "GenerativeRequestCollator"}, `)
	writeBackend(w)
	put(w, `"environment": {%s}}, `, members(`"NonDistributedEnvironment"`, "str type class module"))
}

const constraints = `{"max_requests": {"type_": "max_number", "max_num": 40, "current_index": 0}}`

func writeBackend(w *bufio.Writer) {
	put(w, `"backend": {"target": %q, "model": null, "timeout": 90.0, `, target)
	put(w, `"http2": true, "follow_redirects": true, "verify": false, `)
	put(w, `"openai_paths": {"health": "health", "models": "v1/models", "text_completions": "v1/completions", `)
	put(w, `"chat_completions": "v1/chat/completions", "audio_transcriptions": "v1/audio/transcriptions", `)
	put(w, `"audio_translations": "v1/audio/translations"}, `)
	put(w, `"validate_backend": {"method": "GET", "url": "%s/health"}}, `, target)
}

func writeScheduler(w *bufio.Writer, start int64) {
	times := members(fmt.Sprintf("%d.1234567", start), `start_time request_start_time measure_start_time
		end_queuing_time end_processing_time measure_end_time request_end_time end_time`)
	counts := members("0", "queued_requests pending_requests processing_requests errored_requests cancelled_requests")
	limits := members(constraints, "end_queuing_constraints end_processing_constraints scheduler_constraints")

	put(w, `"scheduler_state": {%s, %s, %s}, `, times, limits, counts)
	put(w, `"scheduler_metrics": {%s, %s}, `, times, counts)
}

// members gives each of the keys, which spaces separate, the same JSON value.
func members(value, keys string) string {
	var all []string
	for key := range strings.FieldsSeq(keys) {
		all = append(all, fmt.Sprintf("%q: %s", key, value))
	}
	return strings.Join(all, ", ")
}
