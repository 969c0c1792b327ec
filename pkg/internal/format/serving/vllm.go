package serving

import (
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// VLLM reads the results of vllm bench serve, in which each object is a run.
var VLLM = scan.Format{
	Name:  vllmName,
	About: "vllm bench serve: single, appended, sweeps, and the text that it prints",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("model_id") && doc.Has("tokenizer_id") },
		NewReader: withSidecar((*reader).readVLLM),
		Bulk:      perRequestLists,
	},
	Text:      consoleText,
	Companion: vllmCompanion,
}

const vllmName = "vllm"

// perRequestLists are what --save-detailed adds to a result.
var perRequestLists = []jsondoc.Rule{
	{Path: "input_lens"},
	{Path: "output_lens"},
	{Path: "start_times"},
	{Path: "ttfts"},
	{Path: "itls"},
	{Path: "generated_texts"},
	{Path: "errors", Fold: foldErrors},
}

// foldErrors replaces a list that has a text for each request, which is empty if that succeeded.
// It gives an object with a null under the position of each failure. The rule meets the
// documents of every format, and the others take such an object for no value.
func foldErrors(raw []byte) string {
	errors := jsondoc.Parse(string(raw))
	if !errors.IsArray() && !errors.IsObject() {
		return errors.Raw()
	}

	var failures []string
	for i, message := range errors.Items() {
		if message.Text() != "" {
			failures = append(failures, `"`+strconv.Itoa(i)+`":null`)
		}
	}
	if len(failures) == 0 {
		return "null"
	}
	return "{" + strings.Join(failures, ",") + "}"
}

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
	r.emit(r.newVLLMRun(doc))
	return nil
}

func (r *reader) newVLLMRun(doc jsondoc.Node) *scan.Draft {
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
	run.Declare(record.RoleSetting, "backend", "label", "num_prompts")
	if result["run_number"].Exists() {
		addSweptKeys(run, doc, &sweepFolder{file: r.in.File})
	} else {
		addUnknownKeys(run, doc)
	}
	setVLLMLoad(run, result, r.in.File)

	// These two usually restate the backend and the model.
	if result["endpoint_type"].Text() != result["backend"].Text() {
		run.KeepSettings("endpoint_type", result["endpoint_type"])
	}
	if result["tokenizer_id"].Text() != result["model_id"].Text() {
		run.KeepSettings("tokenizer", result["tokenizer_id"])
	}

	setVLLMLengths(run, result)
	addVLLMResults(run, result, "e2el")
	return run
}

// percentOfMaximum matches the name that vllm-cpu-perf-eval gives to a run at a share of the highest rate.
var percentOfMaximum = parse.NewPattern(`^sweep-(\d+)pct\.`)

// setVLLMLoad is [setLoad], but makes the axis of the share if the rate is a share of
// the highest one. That is measured anew each time, so repeats differ in their rates.
func setVLLMLoad(run *scan.Draft, result scan.Members, file *source.File) {
	match := percentOfMaximum().FindStringSubmatch(file.PlainBase())
	rate, isNumber := result["request_rate"].Float()
	if match == nil || !isNumber || rate >= unlimitedRate {
		setLoad(run, result["request_rate"], result["max_concurrency"])
		return
	}

	run.Axis = "rate_percent"
	run.Config.Set("concurrency", scan.Setting(result["max_concurrency"]))
	run.Config.Set("rate_percent", record.Infer(match[1]))
	run.Meta.Set("step_rate", record.Number(rate))
	run.DeclareMeta("step_rate", record.RoleAxisRate)
}

// setVLLMLengths works out the size of a request from the totals, which count only the successful ones.
func setVLLMLengths(run *scan.Draft, result scan.Members) {
	completed := result["completed"].Number()
	setLength(run, meanInputKey, result["total_input_tokens"].Number()/completed)
	setLength(run, meanOutputKey, result["total_output_tokens"].Number()/completed)
}

// addVLLMResults reads the figures that vLLM and SGLang share. They differ in
// endToEndKey, their name for a whole request's latency.
func addVLLMResults(run *scan.Draft, result scan.Members, endToEndKey string) {
	requests := countVLLMRequests(result)

	addLatency := func(name, key string) {
		statistic := func(statistic string) float64 { return result[statistic+"_"+key+"_ms"].Number() }
		// The tools write zeros for what they did not measure, such as the gaps in a reply of one
		// token. Those of a failed run are never written, but are a part of its identity.
		isMeasured := first(result["mean_"+key+"_ms"], result["median_"+key+"_ms"]).Number() != 0
		if isMeasured || requests.noneSucceeded() {
			latency{name: name, unit: "ms", statistic: statistic}.addTo(run)
		}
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

	judge(run, requests)
}

// countVLLMRequests takes the prompts that did not complete as failed, if the result does not count those.
func countVLLMRequests(result scan.Members) requestCounts {
	completed, hasCompleted := result["completed"].Int()
	failed, hasFailed := result["failed"].Int()
	prompts, _ := result["num_prompts"].Int()

	if !hasFailed && hasCompleted {
		failed = max(0, prompts-completed)
	}
	failed = max(failed, len(result["errors"].Index())) // see foldErrors
	cutOff := max(0, prompts-completed-failed)
	return requestCounts{successful: completed, failed: failed, known: hasCompleted, cutOff: cutOff}
}
