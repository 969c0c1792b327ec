package format

import (
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

var aiperf = Format{
	Name:  "aiperf",
	About: "aiperf's and genai-perf's profile exports",
	isDoc: func(doc jsondoc.Node) bool {
		return doc.Has("input_config") && doc.First("request_latency.unit", "records.request_latency", "request_count.unit",
			"error_request_count.unit", "records.error_request_count", "request_throughput.unit").Exists()
	},
	readDoc:   readAIPerf,
	bulk:      []jsondoc.Rule{{Path: "telemetry_data"}, {Path: "telemetry_stats"}},
	companion: aiperfCompanion,
}

func aiperfCompanion(file *source.File) string {
	const export = "profile_export_aiperf.json"
	name := file.PlainBase()
	ownName := strings.HasPrefix(name, "profile_export")
	switch {
	case ownName && (strings.Contains(name, "_aggregate.") || strings.Contains(name, "_collated.")):
		return "it sums up aiperf's single runs"
	case ownName && slices.Index(file.Folders(), "phases") == 1 && file.Sibling("../../"+export) != nil:
		return "it is one phase of the aiperf run above it"
	case name == export || name == "profile_export_genai_perf.json":
	case ownName || name == "inputs.json" || strings.HasPrefix(name, "server_metrics_export") || strings.HasPrefix(name, "gpu_telemetry_export"):
		if file.Sibling(export) != nil || file.Sibling("profile_export_genai_perf.json") != nil {
			return "it is a detail of the profile export beside it"
		}
	}
	return ""
}

var aiperfStatistics = strings.NewReplacer("mean", "avg", "median", "p50")

func readAIPerf(in *input, doc jsondoc.Node) error {
	run, top := in.sidecar().newRun(), doc.Index()
	config, blocks := top["input_config"], first(top["records"], doc).Index()
	var phase jsondoc.Node
	for _, candidate := range config.Get("phases").Items() {
		if !candidate.Get("exclude_from_results").True() {
			phase = candidate
		}
	}
	setTime(run, top["start_time"])
	setDefault(&run.Config, "model", scan.Setting(config.First("endpoint.model_names.0", "models.items.0.name", "model_names.0", "model.0")))
	run.Config.Set("input_len", scan.Setting(config.First("input.prompt.input_tokens.mean", "input.synthetic_tokens.mean",
		"synthetic_input_tokens_mean", "datasets.0.prompts.isl.mean")))
	run.Config.Set("output_len", scan.Setting(config.First("input.prompt.output_tokens.mean", "input.output_tokens.mean",
		"output_tokens_mean", "datasets.0.prompts.osl.mean")))
	setLoad(run, first(config.First("loadgen.request_rate", "perf_analyzer.stimulus.request_rate", "request_rate"), phase.Get("rate")),
		first(config.First("loadgen.concurrency", "perf_analyzer.stimulus.concurrency", "concurrency"), phase.Get("concurrency")))
	run.Meta.Set("num_prompts", scan.Setting(first(config.First("loadgen.request_count", "request_count"), phase.Get("requests"))))
	run.Meta.Set("endpoint_type", scan.Setting(config.First("endpoint.type", "endpoint_type")))
	run.Meta.Set("streaming", scan.Setting(config.First("endpoint.streaming", "streaming")))
	run.Meta.Set("datasets", describeData(config.Get("datasets")))
	copyKeys(&run.Meta, top, "aiperf_version")

	add := func(all bool) {
		// aiperf's inter-token latency is per request, which is what the other tools call TPOT.
		for _, m := range [...][3]string{{"request_latency", "request_latency"}, {"ttft", "time_to_first_token", "ttft"}, {"tpot", "inter_token_latency"}} {
			block := first(blocks[m[1]], blocks[m[2]])
			addLatency(run, m[0], all, block.Get("unit").Text(), func(statistic string) float64 {
				return block.Get(aiperfStatistics.Replace(statistic)).Number()
			})
		}
		run.AddMetric("total_throughput", blocks["total_token_throughput"].Get("avg").Number(), "tok/s")
		run.AddMetric("output_throughput", blocks["output_token_throughput"].Get("avg").Number(), "tok/s")
	}
	add(false)
	in.Identify(run, first(top["benchmark_id"], top["start_time"]).Text())
	if in.Options.All {
		add(true)
		run.AddMetric("request_throughput", blocks["request_throughput"].Get("avg").Number(), "req/s")
		run.AddMetric("request_goodput", blocks["goodput"].Get("avg").Number(), "req/s")
	}
	successful, counted := blocks["request_count"].Get("avg").Int()
	errored, _ := blocks["error_request_count"].Get("avg").Int()
	judgeRequests(run, successful, errored, counted || errored > 0)
	if top["was_cancelled"].True() {
		scan.Fail(run, "the benchmark was cancelled")
	}
	in.Emit(run)
	return nil
}
