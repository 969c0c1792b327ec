package format

import (
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

var vllm = Format{
	Name:    "vllm",
	About:   "vllm bench serve: single, appended, and sweeps",
	isDoc:   func(doc jsondoc.Node) bool { return doc.Has("model_id") && doc.Has("tokenizer_id") },
	readDoc: readVLLM,
	bulk: []jsondoc.Rule{
		{Path: "input_lens"}, {Path: "output_lens"}, {Path: "start_times"}, {Path: "ttfts"},
		{Path: "itls"}, {Path: "generated_texts"}, {Path: "errors"},
	},
	companion: func(file *source.File) string {
		name := file.PlainBase()
		if stem, ok := strings.CutSuffix(source.Uncompressed(file.Base()), ".pytorch.json"); ok && file.Sibling(stem+".json") != nil {
			return "it repeats " + stem + ".json"
		}
		if name == "summary.json" && !file.Named && file.Sibling("run=0.json") != nil {
			return "it repeats the run=N.json files beside it"
		}
		if name == "summary.csv" && !file.Named && slices.ContainsFunc(file.List("."), func(dir string) bool { return file.Sibling(dir+"/run=0.json") != nil }) {
			return "it repeats the runs of the sweep below it"
		}
		return ""
	},
}

// vllmOwn matches the keys that vLLM writes itself. Others come from --metadata or from a sweep.
var vllmOwn = regexp.MustCompile(`^(?:date|endpoint_type|backend|label|model_id|tokenizer_id|num_prompts|request_rate|burstiness|max_concurrency|` +
	`ramp_up_\w+|duration|completed|failed|run_number|rtfx|errors|total_\w+|\w+_throughput|request_goodput:?|(?:mean|median|std|p[\d.]+)_\w+|` +
	`max_output_tokens_per_s|max_concurrent_requests|spec_decode_\w+|rps_change_events)$`)

func readVLLM(in *input, doc jsondoc.Node) error {
	run, result := in.sidecar().newRun(), doc.Index()
	setTime(run, result["date"])
	setDefault(&run.Config, "model", scan.Setting(result["model_id"]))
	copyKeys(&run.Config, result, "burstiness", "ramp_up_strategy", "ramp_up_start_rps", "ramp_up_end_rps")
	copyKeys(&run.Meta, result, "backend", "label", "num_prompts", "run_number")
	for key, value := range doc.Members() {
		switch {
		case vllmOwn.MatchString(key) || value.IsObject() || value.IsArray():
		case result["run_number"].Exists():
			addLabel(&run.Config, key, scan.Setting(value))
		case value.IsString():
			addLabel(&run.Meta, key, scan.Setting(value))
		}
	}
	setLoad(run, result["request_rate"], result["max_concurrency"])
	// A time to the second, with the model and the duration, is as good as an id.
	producerID := ""
	if result["date"].Exists() {
		producerID = result["model_id"].Text() + result["duration"].Raw()
	}
	finishServing(in, run, result, "e2el", producerID)
	return nil
}

// setLoad makes the axis of whichever limits the load: a finite rate, else the concurrency.
func setLoad(run *record.Run, rate, concurrency jsondoc.Node) {
	run.Axis = "rate"
	// jq writes the largest float for Infinity.
	if x, ok := rate.Float(); ok && x < 1e300 {
		run.Config.Set("concurrency", scan.Setting(concurrency))
		run.Config.Set("rate", record.Number(x))
		return
	}
	run.Config.Set("rate", record.Text("inf"))
	if concurrency.Exists() {
		run.Axis = "concurrency"
		run.Config.Set("concurrency", scan.Setting(concurrency))
	}
}

// finishServing reads the flat results that vLLM and SGLang share, and emits the run.
func finishServing(in *input, run *record.Run, result members, latencyKey, producerID string) {
	add := func(all bool) {
		for _, m := range [...][2]string{{latencyKey, "request_latency"}, {"ttft", "ttft"}, {"tpot", "tpot"}, {"itl", "itl"}} {
			addLatency(run, m[1], all, "ms", func(statistic string) float64 { return result[statistic+"_"+m[0]+"_ms"].Number() })
		}
		run.AddMetric("total_throughput", first(result["total_token_throughput"], result["total_throughput"]).Number(), "tok/s")
		run.AddMetric("output_throughput", result["output_throughput"].Number(), "tok/s")
	}
	add(false)
	in.Identify(run, producerID)
	if in.Options.All {
		add(true)
		run.AddMetric("input_throughput", result["input_throughput"].Number(), "tok/s")
		run.AddMetric("request_throughput", result["request_throughput"].Number(), "req/s")
		run.AddMetric("request_goodput", first(result["request_goodput"], result["request_goodput:"]).Number(), "req/s")
		run.AddMetric("duration", result["duration"].Number(), "s")
	}
	completed, counted := result["completed"].Int()
	failed, ok := result["failed"].Int()
	if asked, known := result["num_prompts"].Int(); !ok && known && counted {
		failed = max(0, asked-completed)
	}
	judgeRequests(run, completed, failed, counted)
	in.Emit(run)
}
