package serving

import (
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// AIPerf reads the profile exports of aiperf, and of genai-perf before it. An export is one run.
var AIPerf = scan.Format{
	Name:  "aiperf",
	About: "aiperf's and genai-perf's profile exports",
	JSON: &scan.JSON{
		Match:     isAIPerf,
		NewReader: withSidecar((*reader).readAIPerf),
		Bulk:      []jsondoc.Rule{{Path: "telemetry_data"}, {Path: "telemetry_stats"}},
	},
	Companion: aiperfCompanion,
}

// These are the files that hold a run's results.
const (
	aiperfExport    = "profile_export_aiperf.json"
	genaiPerfExport = "profile_export_genai_perf.json"
)

func isAIPerf(doc jsondoc.Node) bool {
	if !doc.Has("input_config") {
		return false
	}
	// A run in which every request failed has no latency, so other figures count too.
	return doc.First(
		"request_latency.unit", "records.request_latency", "request_count.unit",
		"error_request_count.unit", "records.error_request_count", "request_throughput.unit",
	).Exists()
}

// aiperfCompanion finds the many files that aiperf writes around an export.
func aiperfCompanion(file *source.File) error {
	name := file.PlainBase()
	if strings.HasPrefix(name, "profile_export") {
		if strings.Contains(name, "_aggregate.") || strings.Contains(name, "_collated.") {
			return scan.Repeat("it sums up aiperf's single runs")
		}
		if isAIPerfPhase(file) {
			return scan.Repeat("it is one phase of the aiperf run above it")
		}
	}

	if isAIPerfDetail(name) && (file.Sibling(aiperfExport) != nil || file.Sibling(genaiPerfExport) != nil) {
		return scan.Repeat("it is a detail of the profile export beside it")
	}
	return nil
}

// isAIPerfPhase reports whether a file lies in phases/NAME below an export.
func isAIPerfPhase(file *source.File) bool {
	return slices.Index(file.Folders(), "phases") == 1 && file.Sibling("../../"+aiperfExport) != nil
}

// isAIPerfDetail reports whether a name is that of a file that accompanies an export.
func isAIPerfDetail(name string) bool {
	if name == aiperfExport || name == genaiPerfExport {
		return false
	}
	return name == "inputs.json" ||
		strings.HasPrefix(name, "profile_export") ||
		strings.HasPrefix(name, "server_metrics_export") ||
		strings.HasPrefix(name, "gpu_telemetry_export")
}

func (r *reader) readAIPerf(doc jsondoc.Node) error {
	export := doc.Index()
	// Early versions keep the figures under "records", and later ones at the top.
	figures := first(export["records"], doc).Index()

	run := r.newRun()
	run.ProducerID = first(export["benchmark_id"], export["start_time"]).Text()
	setTime(run, export["start_time"])
	setAIPerfSettings(run, export["input_config"])
	scan.CopyKeys(&run.Meta, export, "aiperf_version")
	addAIPerfMetrics(run, figures)

	// The count of successes is left out when there was none.
	successful, hasSuccessful := figures["request_count"].Get("avg").Int()
	failed, _ := figures["error_request_count"].Get("avg").Int()
	judge(run, requestCounts{successful: successful, failed: failed, known: hasSuccessful || failed > 0})
	if export["was_cancelled"].True() {
		run.Fail("the benchmark was cancelled")
	}

	r.in.EmitDraft(run)
	return nil
}

// setAIPerfSettings looks for each setting wherever some version of either tool keeps it.
func setAIPerfSettings(run *scan.Draft, config jsondoc.Node) {
	setModel(run, config.First("endpoint.model_names.0", "models.items.0.name", "model_names.0", "model.0"))

	inputLength := config.First(
		"input.prompt.input_tokens.mean", "input.synthetic_tokens.mean",
		"synthetic_input_tokens_mean", "datasets.0.prompts.isl.mean",
	)
	outputLength := config.First(
		"input.prompt.output_tokens.mean", "input.output_tokens.mean",
		"output_tokens_mean", "datasets.0.prompts.osl.mean",
	)
	run.Config.Set("input_len", scan.Setting(inputLength))
	run.Config.Set("output_len", scan.Setting(outputLength))

	phase := measuredPhase(config)
	rate := config.First("loadgen.request_rate", "perf_analyzer.stimulus.request_rate", "request_rate")
	concurrency := config.First("loadgen.concurrency", "perf_analyzer.stimulus.concurrency", "concurrency")
	setLoad(run, first(rate, phase.Get("rate")), first(concurrency, phase.Get("concurrency")))

	prompts := first(config.First("loadgen.request_count", "request_count"), phase.Get("requests"))
	run.Meta.Set("num_prompts", scan.Setting(prompts))
	run.Meta.Set("endpoint_type", scan.Setting(config.First("endpoint.type", "endpoint_type")))
	run.Meta.Set("streaming", scan.Setting(config.First("endpoint.streaming", "streaming")))
	run.Meta.Set("datasets", describeData(config.Get("datasets")))
}

// measuredPhase returns the last phase that is no warm-up, in the versions that have phases.
func measuredPhase(config jsondoc.Node) jsondoc.Node {
	for _, phase := range slices.Backward(config.Get("phases").Items()) {
		if !phase.Get("exclude_from_results").True() {
			return phase
		}
	}
	return jsondoc.Node{}
}

func addAIPerfMetrics(run *scan.Draft, figures scan.Members) {
	aiperfLatency("request_latency", figures["request_latency"]).addTo(run)
	aiperfLatency("ttft", first(figures["time_to_first_token"], figures["ttft"])).addTo(run)
	// aiperf's inter-token latency is a mean per request, which the other tools call TPOT.
	aiperfLatency("tpot", figures["inter_token_latency"]).addTo(run)

	average := func(key string) float64 { return figures[key].Get("avg").Number() }
	run.AddMetric("total_throughput", average("total_token_throughput"), "tok/s")
	run.AddMetric("output_throughput", average("output_token_throughput"), "tok/s")
	run.AddExtra("request_throughput", average("request_throughput"), "req/s")
	run.AddExtra("request_goodput", average("goodput"), "req/s")
}

// aiperfStatistics turns bx's names for statistics into aiperf's.
var aiperfStatistics = strings.NewReplacer("mean", "avg", "median", "p50")

func aiperfLatency(name string, figure jsondoc.Node) latency {
	statistic := func(statistic string) float64 { return figure.Get(aiperfStatistics.Replace(statistic)).Number() }
	return latency{name: name, unit: figure.Get("unit").Text(), statistic: statistic}
}
