package serving

import (
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// VLLM reads the results of vllm bench serve, in which each object is a run.
var VLLM = scan.Format{
	Name:  "vllm",
	About: "vllm bench serve: single, appended, and sweeps",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("model_id") && doc.Has("tokenizer_id") },
		NewReader: withSidecar((*reader).readVLLM),
		Bulk:      perRequestLists,
	},
	Companion: vllmCompanion,
}

// perRequestLists are what --save-detailed adds to a result.
var perRequestLists = []jsondoc.Rule{
	{Path: "input_lens"},
	{Path: "output_lens"},
	{Path: "start_times"},
	{Path: "ttfts"},
	{Path: "itls"},
	{Path: "generated_texts"},
	{Path: "errors"},
}

// vllmOwnKey matches the keys that vLLM writes itself. Others come from --metadata or from a sweep.
var vllmOwnKey = regexp.MustCompile(`^(?:` +
	`date|endpoint_type|backend|label|model_id|tokenizer_id|num_prompts|request_rate|burstiness|max_concurrency|` +
	`ramp_up_\w+|duration|completed|failed|run_number|rtfx|errors|total_\w+|\w+_throughput|request_goodput:?|` +
	`(?:mean|median|std|p[\d.]+)_\w+|max_output_tokens_per_s|max_concurrent_requests|spec_decode_\w+|` +
	`rps_change_events)$`)

// vllmCompanion finds the files in which vLLM repeats its results.
func vllmCompanion(file *source.File) error {
	stem, forPyTorch := strings.CutSuffix(source.Uncompressed(file.Base()), ".pytorch.json")
	if forPyTorch && file.Sibling(stem+".json") != nil {
		return scan.Repeat("it repeats " + stem + ".json")
	}
	if file.Named {
		return nil
	}

	// A sweep has a folder for each combination of settings, with run=0.json and so on in it.
	holdsRuns := func(folder string) bool { return file.Sibling(folder+"/run=0.json") != nil }
	name := file.PlainBase()
	switch {
	case name == "summary.json" && holdsRuns("."):
		return scan.Repeat("it repeats the run=N.json files beside it")
	case name == "summary.csv" && slices.ContainsFunc(file.List("."), holdsRuns):
		return scan.Repeat("it repeats the runs of the sweep below it")
	}
	return nil
}

func (r *reader) readVLLM(doc jsondoc.Node) error {
	result := doc.Index()

	run := r.newRun()
	setTime(run, result["date"])
	if result["date"].Exists() {
		// A time to the second, with the model and the duration, is as good as an id.
		run.ProducerID = result["model_id"].Text() + result["duration"].Raw()
	}

	setModel(run, result["model_id"])
	scan.CopyKeys(&run.Config, result, "burstiness", "ramp_up_strategy", "ramp_up_start_rps", "ramp_up_end_rps")
	scan.CopyKeys(&run.Meta, result, "backend", "label", "num_prompts", "run_number")
	run.DeclareMeta("label", record.RoleLabel)
	addVLLMUserKeys(run, doc, result["run_number"].Exists())
	setLoad(run, result["request_rate"], result["max_concurrency"])

	addVLLMMetrics(run, result, "e2el")
	judge(run, countVLLMRequests(result))
	r.in.EmitDraft(run)
	return nil
}

// addVLLMUserKeys copies the keys that are not vLLM's own. In a sweep they are the
// swept settings. Elsewhere they come from --metadata, which writes only strings.
func addVLLMUserKeys(run *scan.Draft, doc jsondoc.Node, inSweep bool) {
	for key, value := range doc.Members() {
		if value.IsObject() || value.IsArray() || vllmOwnKey.MatchString(key) {
			continue
		}

		switch {
		case inSweep:
			scan.AddLabel(&run.Config, key, scan.Setting(value))
		case value.IsString():
			scan.AddLabel(&run.Meta, key, scan.Setting(value))
		}
	}
}

// addVLLMMetrics reads the figures that vLLM and SGLang share. They differ in
// endToEndKey, their name for a whole request's latency.
func addVLLMMetrics(run *scan.Draft, result scan.Members, endToEndKey string) {
	addLatency := func(name, key string) {
		statistic := func(statistic string) float64 { return result[statistic+"_"+key+"_ms"].Number() }
		latency{name: name, unit: "ms", statistic: statistic}.addTo(run)
	}
	addLatency("request_latency", endToEndKey)
	addLatency("ttft", "ttft")
	addLatency("tpot", "tpot")
	addLatency("itl", "itl")

	total := first(result["total_token_throughput"], result["total_throughput"])
	run.AddMetric("total_throughput", total.Number(), "tok/s")
	run.AddMetric("output_throughput", result["output_throughput"].Number(), "tok/s")

	// Some versions of vLLM have a stray colon in this key.
	goodput := first(result["request_goodput"], result["request_goodput:"])
	run.AddExtra("input_throughput", result["input_throughput"].Number(), "tok/s")
	run.AddExtra("request_throughput", result["request_throughput"].Number(), "req/s")
	run.AddExtra("request_goodput", goodput.Number(), "req/s")
	run.AddExtra("duration", result["duration"].Number(), "s")
}

// countVLLMRequests takes the prompts that did not complete as failed, if the result does not count those.
func countVLLMRequests(result scan.Members) requestCounts {
	completed, hasCompleted := result["completed"].Int()
	failed, hasFailed := result["failed"].Int()
	prompts, hasPrompts := result["num_prompts"].Int()
	if !hasFailed && hasPrompts && hasCompleted {
		failed = max(0, prompts-completed)
	}
	return requestCounts{successful: completed, failed: failed, known: hasCompleted}
}
