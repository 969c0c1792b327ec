package format

import (
	"errors"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

var guideLLM = Format{
	Name:  "guidellm",
	About: "GuideLLM reports from 0.1 on, as JSON or YAML, with test-metadata.json",
	isDoc: func(doc jsondoc.Node) bool {
		first := doc.Get("benchmarks.0")
		return first.First("config.strategy", "args.strategy", "metrics.request_latency", "metrics.time_to_first_token_ms", "benchmarks.0.mode").Exists() ||
			doc.Has("metadata.guidellm_version") || first.Get("type_").Text() == "generative_benchmark"
	},
	readDoc: readGuideLLM,
	bulk: []jsondoc.Rule{
		{Path: "benchmarks.*.requests"},
		{Path: "benchmarks.*.requests.successful.0.request_args", Fold: foldModel},
		{Path: "benchmarks.*.scheduler_state"},
		{Path: "benchmarks.*.scheduler_metrics"},
		{Path: "benchmarks.*.config.environment"},
		{Path: "benchmarks.*.config.constraints"},
		{Path: "benchmarks.*.config.requests"},
		{Path: "benchmarks.*.metrics.text"},
		{Path: "benchmarks.*.metrics.image"},
		{Path: "benchmarks.*.metrics.video"},
		{Path: "benchmarks.*.metrics.audio"},
		{Path: "benchmarks.*.metrics.*.errored"},
		{Path: "benchmarks.*.metrics.*.incomplete"},
		{Path: "benchmarks.*.metrics.*.total"},
		{Path: "benchmarks.*.benchmarks.*.results.*", Fold: func(raw []byte) string { return foldRequest(jsondoc.Parse(string(raw))) }},
		{Path: "benchmarks.*.benchmarks.*.errors.*", Fold: func([]byte) string { return "0" }},
		{Path: "benchmarks.*.benchmarks.*.concurrencies"},
	},
	isStream:   isGuideLLMYAML,
	readStream: readGuideLLMYAML,
	companion:  sidecarCompanion,
}

func readGuideLLM(in *input, doc jsondoc.Node) error {
	report := doc.Index()
	entries := report["benchmarks"].Items()
	if len(entries) == 0 {
		return errors.New("the GuideLLM report holds no benchmarks")
	}
	for i, entry := range entries {
		switch b := entry.Index(); {
		case !entry.IsObject():
			in.Problem(0, "benchmarks[%d] is not an object", i)
		case b["benchmarks"].IsArray():
			readGuideLLM01(in, b)
		default:
			in.Emit(guideLLMRun(in, report, b, i))
		}
	}
	return nil
}

type members = map[string]jsondoc.Node

func first(nodes ...jsondoc.Node) jsondoc.Node {
	for _, node := range nodes {
		if node.Exists() {
			return node
		}
	}
	return jsondoc.Node{}
}

func guideLLMRun(in *input, report, b members, index int) *record.Run {
	run := in.sidecar().newRun()
	setTime(run, b["start_time"])
	// Up to 0.3 a benchmark's settings are its "args", and later its "config".
	setup, args, spec := first(b["config"], b["args"]).Index(), report["args"].Index(), report["config"].Get("spec")
	setDefault(&run.Config, "model", scan.Setting(first(setup["backend"].Get("model"), b["worker"].Get("backend_model"), args["model"],
		args["backend_kwargs"].Get("model"), spec.Get("backend.model"), b["requests"].Get("successful.0.request_args"))))
	run.Config.Set("data", describeData(first(args["data"], spec.Get("data"), b["request_loader"].Get("data"))))
	strategy := setup["strategy"].Index()
	if setup["profile"].First("type_", "kind").Text() == "sweep" || args["profile"].Text() == "sweep" {
		if step, ok := first(setup["run_index"], setup["strategy_index"]).Int(); ok {
			index = step
		}
		setSweepStep(run, scan.Setting(setup["profile"].Get("sweep_size")), index, strategy["type_"], strategy["rate"])
	} else {
		setStrategy(run, strategy)
	}
	run.Meta.Set("guidellm_version", scan.Setting(report["metadata"].Get("guidellm_version")))
	run.Meta.Set("max_seconds", scan.Setting(first(args["max_seconds"], setup["max_duration"], spec.Get(`constraints.#(kind=="max_duration").seconds`))))
	run.Meta.Set("max_requests", scan.Setting(first(args["max_requests"], setup["max_number"], spec.Get(`constraints.#(kind=="max_requests").count`))))
	run.Meta.Set("warmup", scan.Setting(first(setup["warmup"].First("percent", "value"), setup["warmup_number"], setup["warmup_duration"])))
	copyLabels(&run.Meta, first(report["config"].Get("metadata.labels"), b["extras"]))

	metrics := b["metrics"].Index()
	addGuideLLMMetrics(run, metrics, false)
	in.Identify(run, first(setup["id_"], b["id_"]).Text())
	if in.Options.All {
		addGuideLLMMetrics(run, metrics, true)
	}
	totals := first(metrics["request_totals"], b["request_totals"])
	successful, counted := first(totals.Get("successful"), metrics["request_latency"].Get("successful.count")).Int()
	errored, _ := totals.Get("errored").Int()
	judgeRequests(run, successful, errored, counted)
	if latency := metrics["request_latency"].Get("successful.percentiles"); b["run_stats"].Exists() && latency.Has("p001") && !latency.Has("p50") {
		run.Flags = append(run.Flags, record.Flag{Type: record.FlagNote, Metric: "total_throughput",
			Message: "GuideLLM 0.2 counts prompt tokens twice in total_throughput; do not compare it with later versions or other tools"})
	}
	return run
}

func setStrategy(run *record.Run, strategy members) {
	kind := strategy["type_"].Text()
	run.Config.Set("strategy", record.Text(kind))
	switch {
	case strategy["rate"].Exists():
		run.Axis = "rate"
		run.Config.Set("rate", scan.Setting(strategy["rate"]))
		run.Meta.Set("max_concurrency", scan.Setting(strategy["max_concurrency"]))
	case kind == "trace":
		run.Config.Set("time_scale", scan.Setting(strategy["time_scale"]))
	case kind != "synchronous":
		run.Axis = "concurrency"
		run.Config.Set("concurrency", scan.Setting(first(strategy["streams"], strategy["max_concurrency"])))
	}
}

// setSweepStep matches steps by position, as a sweep measures its rates anew in each run.
func setSweepStep(run *record.Run, size record.Value, index int, kind, rate jsondoc.Node) {
	run.Axis = "step"
	run.Config.Set("strategy", record.Text("sweep"))
	run.Config.Set("sweep_size", size)
	run.Config.Set("step", record.Number(float64(index)))
	run.Meta.Set("step_type", scan.Setting(kind))
	run.Meta.Set("step_rate", scan.Setting(rate))
}

// guideLLMMetrics are the distributions; those that are extra need --all.
var guideLLMMetrics = []struct {
	key, name, unit string
	extra           bool
}{
	{"request_latency", "request_latency", "s", false},
	{"time_to_first_token_ms", "ttft", "ms", false},
	{"inter_token_latency_ms", "itl", "ms", false},
	{"tokens_per_second", "total_throughput", "tok/s", false},
	{"output_tokens_per_second", "output_throughput", "tok/s", false},
	{"time_per_output_token_ms", "time_per_output_token", "ms", true},
	{"time_to_first_output_token_ms", "time_to_first_output_token", "ms", true},
	{"prompt_tokens_per_second", "input_throughput", "tok/s", true},
	{"requests_per_second", "request_throughput", "req/s", true},
	{"request_concurrency", "request_concurrency", "", true},
	{"prompt_token_count", "prompt_tokens", "", true},
	{"output_token_count", "output_tokens", "", true},
}

func addGuideLLMMetrics(run *record.Run, metrics members, all bool) {
	for _, m := range guideLLMMetrics {
		if m.extra && !all {
			continue
		}
		dist := metrics[m.key].Get("successful")
		mean, isTime := dist.Get("mean").Number(), strings.HasSuffix(m.unit, "s") && !strings.Contains(m.unit, "/")
		// What was not measured is written as zeros.
		if dist.Get("count").Number() == 0 || isTime && mean == 0 {
			continue
		}
		if !isTime {
			// Percentiles of these are of instantaneous rates, and say little.
			run.AddMetric(m.name, mean, m.unit)
			continue
		}
		percentiles := dist.Get("percentiles")
		run.AddMetric(m.name+"_mean", mean, m.unit)
		run.AddMetric(m.name+"_p90", percentiles.Get("p90").Number(), m.unit)
		run.AddMetric(m.name+"_p95", percentiles.Get("p95").Number(), m.unit)
		if all {
			run.AddMetric(m.name+"_median", dist.Get("median").Number(), m.unit)
			run.AddMetric(m.name+"_p99", percentiles.Get("p99").Number(), m.unit)
		}
	}
}

// judgeRequests finishes a run of any serving benchmark.
func judgeRequests(run *record.Run, successful, errored int, counted bool) {
	run.Requests, run.Errors = successful+errored, errored
	switch {
	case counted && successful == 0:
		// The tools write zeros here, which are not measurements.
		run.Metrics, run.Units = nil, nil
		scan.Fail(run, "no request succeeded (%d failed)", errored)
	case len(run.Metrics) == 0:
		scan.Fail(run, "it has none of the metrics that bx reads")
	}
	// One throughput is graded; the others restate it.
	graded := false
	for _, name := range [...]string{"total_throughput", "output_throughput", "input_throughput", "request_throughput"} {
		if _, ok := run.Metrics.Lookup(name); ok && graded {
			run.Ungraded = append(run.Ungraded, name)
		} else if ok {
			graded = true
		}
	}
	for _, name := range [...]string{"request_concurrency", "prompt_tokens", "output_tokens", "duration"} {
		if _, ok := run.Metrics.Lookup(name); ok {
			run.Ungraded = append(run.Ungraded, name)
		}
	}
}
