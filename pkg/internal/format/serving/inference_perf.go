package serving

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// InferencePerf reads inference-perf's lifecycle reports. Each stage has a file, and is a run.
var InferencePerf = scan.Format{
	Name:  "inference-perf",
	About: "inference-perf's reports of stages",
	JSON: &scan.JSON{
		Match: func(doc jsondoc.Node) bool {
			return doc.Has("load_summary") && doc.Has("successes") && doc.Has("failures")
		},
		NewReader: withSidecar((*reader).readInferencePerf),
	},
	Companion: inferencePerfCompanion,
}

var (
	// The user may choose a prefix for the names of all reports, which is the group in both of these.
	stageReportName = parse.NewPattern(`^(.*)stage_\d+_lifecycle_metrics\.json$`)
	otherReportName = parse.NewPattern(
		`^(.*?)(?:(?:summary|per_request)_lifecycle|(?:summary|stage_\d+)_prometheus)_metrics\.json$`)
)

// inferencePerfCompanion finds the reports that pool the stages, list their requests, or give the server's view.
func inferencePerfCompanion(file *source.File) error {
	if file.Named || !strings.HasSuffix(file.PlainBase(), "_metrics.json") {
		return nil
	}
	other := otherReportName().FindStringSubmatch(file.PlainBase())
	if other == nil {
		return nil
	}

	isItsStage := func(name string) bool {
		stage := stageReportName().FindStringSubmatch(source.Uncompressed(name))
		return stage != nil && stage[1] == other[1]
	}
	if slices.ContainsFunc(file.List("."), isItsStage) {
		return scan.Repeat("it covers the same requests as the stages beside it")
	}
	return nil
}

func (r *reader) readInferencePerf(doc jsondoc.Node) error {
	report := doc.Index()
	load := report["load_summary"].Index()
	successes := report["successes"]

	run := r.newRun()
	setStageLoad(run, load)
	setLength(run, meanInputKey, successes.First("prompt_tokens.mean", "prompt_len.mean").Number())
	setLength(run, meanOutputKey, successes.First("output_len.mean", "output_tokens.mean").Number())

	addStageMetrics(run, successes)
	run.AddExtra("achieved_rate", load["achieved_rate"].Number(), "req/s")
	if mean := successes.Get("latency.request_latency.mean"); mean.Exists() {
		// A report has no id or time, but no two runs share all the digits of a mean.
		run.ProducerID = mean.Raw()
	}

	successful, isKnown := successes.Get("count").Int()
	failed, _ := report["failures"].Get("count").Int()
	sent, _ := load["count"].Int()
	cutOff := max(0, sent-successful-failed)
	judge(run, requestCounts{successful: successful, failed: failed, known: isKnown, cutOff: cutOff})
	if run.HasMetric("achieved_rate") {
		run.Ungraded = append(run.Ungraded, "achieved_rate")
	}

	r.emit(run)
	return nil
}

func setStageLoad(run *scan.Draft, load scan.Members) {
	switch {
	case load["concurrency"].Exists():
		// Such a stage may state a rate too, which limits nothing.
		setLoad(run, jsondoc.Node{}, load["concurrency"])
	case load["requested_rate"].Exists():
		setLoad(run, load["requested_rate"], jsondoc.Node{})
		flagLateRequests(run, load)
	default:
		run.Config.Set("stage", record.Text("all"))
		run.Flags = append(run.Flags, record.Flag{
			Type:    record.FlagNote,
			Message: "this report names no load: a summary pools all stages, whatever their loads were",
		})
	}
}

// flagLateRequests says if the client could not offer the rate that the stage is listed under.
func flagLateRequests(run *scan.Draft, load scan.Members) {
	// Random arrivals may fall short of the rate by chance, but then they are sent on time.
	const (
		leastShare      = 0.9
		maxDelaySeconds = 1
	)
	requested := load["requested_rate"].Number()
	achieved := load["achieved_rate"].Number()

	isLate := load["schedule_delay"].Get("mean").Number() > maxDelaySeconds
	if isLate && achieved < leastShare*requested {
		run.Flags = append(run.Flags, record.Flag{
			Type: record.FlagNote,
			Message: fmt.Sprintf("only %.4g of the requested %.4g req/s were sent, "+
				"and the latencies leave out the wait to be sent", achieved, requested),
		})
	}
}

func addStageMetrics(run *scan.Draft, successes jsondoc.Node) {
	addLatency := func(name, key string) {
		summary := successes.Get("latency." + key).Index()
		statistic := func(statistic string) float64 {
			if statistic == "median" {
				return first(summary["median"], summary["p50"]).Number()
			}
			return summary[statistic].Number()
		}
		latency{name: name, unit: "s", statistic: statistic}.addTo(run)
	}
	addLatency("request_latency", "request_latency")
	addLatency("ttft", "time_to_first_token")
	addLatency("tpot", "time_per_output_token")
	addLatency("itl", "inter_token_latency")

	throughput := successes.Get("throughput").Index()
	run.AddMetric("total_throughput", throughput["total_tokens_per_sec"].Number(), "tok/s")
	run.AddMetric("output_throughput", throughput["output_tokens_per_sec"].Number(), "tok/s")
	run.AddExtra("input_throughput", throughput["input_tokens_per_sec"].Number(), "tok/s")
	run.AddExtra("request_throughput", throughput["requests_per_sec"].Number(), "req/s")
}
