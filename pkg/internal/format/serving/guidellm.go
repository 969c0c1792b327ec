package serving

import (
	"errors"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// GuideLLM reads GuideLLM's reports, in which each entry of "benchmarks" is a run.
// Version 0.1 is unlike the later ones, and is read in guidellm_01.go.
var GuideLLM = scan.Format{
	Name:  "guidellm",
	About: "GuideLLM reports from 0.1 on, as JSON or YAML, with test-metadata.json",
	JSON: &scan.JSON{
		Match:     isGuideLLM,
		NewReader: withSidecar((*reader).readGuideLLM),
		Bulk:      guideLLMBulk,
	},
	Text:      &scan.Text{Match: isGuideLLMText, Read: readGuideLLMText},
	Companion: sidecarCompanion,
}

func isGuideLLMText(head scan.Head) bool { return isGuideLLMYAML(head) || isGuideLLMCSV(head) }

func readGuideLLMText(in *scan.Input) error {
	if isGuideLLMCSV(in.Head()) {
		return refuseGuideLLMCSV(in)
	}
	return readGuideLLMYAML(in)
}

// guideLLMBulk is nearly all of a report, which lists every request with its text.
var guideLLMBulk = []jsondoc.Rule{
	{Path: "benchmarks.*.requests"},
	{Path: "benchmarks.*.requests.successful.0.request_args", Fold: foldToModel},
	{Path: "benchmarks.*.scheduler_state"},
	{Path: "benchmarks.*.scheduler_metrics"},
	{Path: "benchmarks.*.config.environment"},
	{Path: "benchmarks.*.config.constraints"},
	{Path: "benchmarks.*.config.requests"},
	{Path: "benchmarks.*.metrics.text"},
	{Path: "benchmarks.*.metrics.image"},
	{Path: "benchmarks.*.metrics.video"},
	{Path: "benchmarks.*.metrics.audio"},
	{Path: "benchmarks.*.metrics.request_streaming_iterations_count"},
	{Path: "benchmarks.*.metrics.total_token_count"},
	{Path: "benchmarks.*.metrics.output_tokens_per_iteration"},
	{Path: "benchmarks.*.metrics.iter_tokens_per_iteration"},
	{Path: "benchmarks.*.metrics.*.errored"},
	{Path: "benchmarks.*.metrics.*.incomplete"},
	{Path: "benchmarks.*.metrics.*.total"},
	// Of this metric, the mean over all requests stays too.
	{Path: "benchmarks.*.metrics.output_tokens_per_second.errored"},
	{Path: "benchmarks.*.metrics.output_tokens_per_second.incomplete"},
	{Path: "benchmarks.*.metrics.output_tokens_per_second.total"},
	{Path: "benchmarks.*.metrics.output_tokens_per_second.total.mean", Fold: keepWhole},

	// These are of version 0.1.
	{Path: "benchmarks.*.benchmarks.*.results.*", Fold: foldRequest},
	{Path: "benchmarks.*.benchmarks.*.errors.*", Fold: foldError},
	{Path: "benchmarks.*.benchmarks.*.concurrencies"},
}

// keepWhole is the fold that saves a value within a part that is dropped.
func keepWhole(raw []byte) string { return string(raw) }

// isGuideLLM tries the marks of every version, as other tools have a list of "benchmarks" too.
func isGuideLLM(doc jsondoc.Node) bool {
	entry := doc.Get("benchmarks.0")
	mark := entry.First(
		"config.strategy", "args.strategy",
		"metrics.request_latency", "metrics.time_to_first_token_ms", "benchmarks.0.mode",
	)
	return mark.Exists() ||
		doc.Has("metadata.guidellm_version") ||
		entry.Get("type_").Text() == "generative_benchmark"
}

func (r *reader) readGuideLLM(doc jsondoc.Node) error {
	report := doc.Index()
	entries := report["benchmarks"].Items()
	if len(entries) == 0 {
		return errors.New("the GuideLLM report holds no benchmarks")
	}

	for i, node := range entries {
		entry := node.Index()
		switch {
		case !node.IsObject():
			r.in.Problem(0, "benchmarks[%d] is not an object", i)
		case entry["benchmarks"].IsArray():
			r.readGuideLLM01(entry)
		default:
			r.readBenchmark(newBenchmark(report, entry, i))
		}
	}
	return nil
}

// A benchmark is one entry of a report, with the places in which the versions keep its settings.
type benchmark struct {
	report scan.Members
	entry  scan.Members
	// position is the entry's index in the report.
	position int

	// setup holds the entry's own settings: its "args" up to version 0.3, and later its "config".
	setup scan.Members
	// args and spec hold the settings of the whole report. A version has at most one of them.
	args scan.Members
	spec jsondoc.Node
}

func newBenchmark(report, entry scan.Members, position int) *benchmark {
	return &benchmark{
		report:   report,
		entry:    entry,
		position: position,
		setup:    first(entry["config"], entry["args"]).Index(),
		args:     report["args"].Index(),
		spec:     report["config"].Get("spec"),
	}
}

func (r *reader) readBenchmark(b *benchmark) {
	run := r.newRun()
	run.ProducerID = first(b.setup["id_"], b.entry["id_"]).Text()
	setTime(run, b.entry["start_time"])
	b.setConfig(run, &r.data)
	b.setMeta(run)
	b.keepSettings(run)

	metrics := b.entry["metrics"].Index()
	meanOf := func(key string) float64 { return metrics[key].Get("successful.mean").Number() }
	setGuideLLMLengths(run, meanOf("prompt_token_count"), meanOf("output_token_count"))
	addGuideLLMMetrics(run, metrics)
	judge(run, b.countRequests(metrics))
	if b.isVersion02(metrics) {
		run.Flags = append(run.Flags, record.Flag{
			Type:   record.FlagNote,
			Metric: "total_throughput",
			Message: "GuideLLM 0.2 counts prompt tokens twice in total_throughput; " +
				"do not compare it with later versions or other tools",
		})
	}

	r.emit(run)
}

func (b *benchmark) setConfig(run *scan.Draft, described *dataDescription) {
	setModel(run, first(
		b.setup["backend"].Get("model"),
		b.entry["worker"].Get("backend_model"),
		b.args["model"],
		b.args["backend_kwargs"].Get("model"),
		b.spec.Get("backend.model"),
		b.entry["requests"].Get("successful.0.request_args"), // see foldToModel
	))

	data := first(b.args["data"], b.spec.Get("data"), b.entry["request_loader"].Get("data"))
	run.Config.Set("data", described.of(data))

	strategy := b.setup["strategy"].Index()
	profile := b.setup["profile"]
	inSweep := profile.First("type_", "kind").Text() == "sweep" || b.args["profile"].Text() == "sweep"
	if !inSweep {
		setStrategy(run, strategy)
		return
	}

	step, stated := first(b.setup["run_index"], b.setup["strategy_index"]).Int()
	if !stated {
		step = b.position
	}
	setSweepStep(run, strategy, step, profile.Get("sweep_size"))
}

func (b *benchmark) setMeta(run *scan.Draft) {
	maxSeconds := first(
		b.args["max_seconds"],
		b.setup["max_duration"],
		b.spec.Get(`constraints.#(kind=="max_duration").seconds`),
	)
	maxRequests := first(
		b.args["max_requests"],
		b.setup["max_number"],
		b.spec.Get(`constraints.#(kind=="max_requests").count`),
	)
	warmup := first(b.setup["warmup"].First("percent", "value"), b.setup["warmup_number"], b.setup["warmup_duration"])
	labels := first(b.report["config"].Get("metadata.labels"), b.entry["extras"])

	run.Meta.Set("guidellm_version", scan.Setting(b.report["metadata"].Get("guidellm_version")))
	run.Meta.Set("max_seconds", scan.Setting(maxSeconds))
	run.Meta.Set("max_requests", scan.Setting(maxRequests))
	run.Meta.Set("warmup", scan.Setting(warmup))
	declareLimits(run)
	for key, value := range labels.Members() {
		addUserLabel(run, key, value)
	}
}

func (b *benchmark) countRequests(metrics scan.Members) requestCounts {
	totals := first(metrics["request_totals"], b.entry["request_totals"])
	successful, known := first(totals.Get("successful"), metrics["request_latency"].Get("successful.count")).Int()
	failed, _ := totals.Get("errored").Int()
	cutOff, _ := totals.Get("incomplete").Int()
	streams, _ := b.setup["strategy"].Get("streams").Int()

	return requestCounts{
		successful:        successful,
		failed:            failed,
		known:             known,
		cutOff:            cutOff,
		streams:           streams,
		overallThroughput: metrics["output_tokens_per_second"].Get("total.mean").Number(),
	}
}

// isVersion02 goes by the percentiles that are written, since such a report does not state its version.
func (b *benchmark) isVersion02(metrics scan.Members) bool {
	if !b.entry["run_stats"].Exists() {
		return false
	}
	percentiles := metrics["request_latency"].Get("successful.percentiles")
	return percentiles.Has("p001") && !percentiles.Has("p50")
}

// setStrategy sets how the load was made, and makes the axis of its level.
func setStrategy(run *scan.Draft, strategy scan.Members) {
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
		concurrency := first(strategy["streams"], strategy["max_concurrency"])
		run.Config.Set("concurrency", scan.Setting(concurrency))
	}
}

// setSweepStep makes the axis of a step's position. Its rate will not do, as a
// sweep works out its rates anew each time that it runs.
func setSweepStep(run *scan.Draft, strategy scan.Members, step int, sweepSize jsondoc.Node) {
	run.Axis = "step"
	run.Config.Set("strategy", record.Text("sweep"))
	run.Config.Set("sweep_size", scan.Setting(sweepSize))
	run.Config.Set("step", record.Number(float64(step)))

	run.Meta.Set("step_type", scan.Setting(strategy["type_"]))
	run.Meta.Set("step_rate", scan.Setting(strategy["rate"]))
	run.DeclareMeta("step_type", record.RoleAxisType)
	run.DeclareMeta("step_rate", record.RoleAxisRate)
}
