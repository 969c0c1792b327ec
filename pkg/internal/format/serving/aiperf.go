package serving

import (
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
		"error_summary.0.count",
	).Exists()
}

// aiperfCompanion finds the many files that aiperf writes around an export.
func aiperfCompanion(file *source.File) error {
	name := file.PlainBase()
	if strings.HasPrefix(name, "profile_export") {
		if strings.Contains(name, "_aggregate.") || strings.Contains(name, "_collated.") {
			return scan.Repeat("it sums up aiperf's single runs")
		}
		// The reader decides on the export of a phase, since only that tells how many phases there are.
		if name != aiperfExport && isAIPerfPhase(file) {
			return errOnePhase
		}
	}

	if isAIPerfDetail(name) && (file.Sibling(aiperfExport) != nil || file.Sibling(genaiPerfExport) != nil) {
		return scan.Repeat("it is a detail of the profile export beside it")
	}
	return nil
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

	config := export["input_config"]
	phases, err := phasesOf(r.in.File, config)
	if err != nil {
		return err
	}

	run := r.newRun()
	run.ProducerID = first(export["benchmark_id"], export["start_time"]).Text()
	setTime(run, export["start_time"])
	setAIPerfSettings(run, config, phases, r.in.File)
	scan.CopyKeys(&run.Meta, export, "aiperf_version")
	setAIPerfLengths(run, config, figures)
	addAIPerfMetrics(run, figures)

	requests := countAIPerfRequests(figures, export["error_summary"])
	if planned, isKnown := plannedRequests(config, phases); isKnown {
		requests.cutOff = max(0, planned-requests.total())
	}
	judge(run, requests)
	if export["was_cancelled"].True() {
		run.Fail("the benchmark was cancelled")
	}

	r.emit(run)
	return nil
}

func countAIPerfRequests(figures scan.Members, errorSummary jsondoc.Node) requestCounts {
	summarised := 0
	for _, kind := range errorSummary.Items() {
		count, _ := kind.Get("count").Int()
		summarised += count
	}
	counted, _ := figures["error_request_count"].Get("avg").Int()
	failed := max(counted, summarised)

	// The count of successes is left out when there was none.
	successful, hasSuccessful := figures["request_count"].Get("avg").Int()
	hasLatency := figures["request_latency"].Get("avg").Exists()
	return requestCounts{successful: successful, failed: failed, known: hasSuccessful || (failed > 0 && !hasLatency)}
}

// plannedRequests returns how many requests a run was to make, if no time limit could end it sooner.
func plannedRequests(config jsondoc.Node, phases []jsondoc.Node) (int, bool) {
	if len(phases) == 1 && !phases[0].Get("duration").Exists() {
		return phases[0].Get("requests").Int()
	}
	if config.Get("loadgen.benchmark_duration").Exists() {
		return 0, false
	}
	return config.Get("loadgen.request_count").Int()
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
