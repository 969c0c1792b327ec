package serving

import (
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// VLLMOffline reads the results of vllm bench latency and vllm bench throughput, which
// run the engine without a server. Each result is a run. Only a log has any settings.
var VLLMOffline = scan.Format{
	Name:  "vllm-offline",
	About: "vllm bench latency and vllm bench throughput, as JSON or as the text that they print",
	JSON: &scan.JSON{
		Match:     isOfflineJSON,
		NewReader: withSidecar((*reader).readOfflineJSON),
	},
	Text: &scan.Text{Match: isOfflineLog, Read: readOfflineLog, Anywhere: true},
}

var (
	offlineLatencyKeys    = strings.Fields("avg_latency latencies percentiles")
	offlineThroughputKeys = strings.Fields(
		"elapsed_time num_requests total_num_tokens requests_per_second tokens_per_second")
)

func isOfflineJSON(doc jsondoc.Node) bool {
	return hasOnlyKeys(doc, offlineLatencyKeys) || hasOnlyKeys(doc, offlineThroughputKeys)
}

// hasOnlyKeys reports whether an object has just these keys. The names are
// common, so an object with more is some script's own, and a plain record.
func hasOnlyKeys(doc jsondoc.Node, keys []string) bool {
	found := 0
	for key := range doc.Members() {
		if !slices.Contains(keys, key) {
			return false
		}
		found++
	}
	return found == len(keys)
}

func (r *reader) readOfflineJSON(doc jsondoc.Node) error {
	result := doc.Index()
	run := r.newRun()

	if doc.Has("avg_latency") {
		addBatchLatency(run, result["avg_latency"].Number())
		for percent, seconds := range result["percentiles"].Members() {
			addBatchPercentile(run, percent, seconds.Number())
		}
		latencies := scan.Numbers(result["latencies"])
		if run.HasMetric(batchLatency) && len(latencies) > 1 && !slices.ContainsFunc(latencies, math.IsNaN) {
			run.Repeats.Set(batchLatency, latencies)
		}
	} else {
		addOfflineRates(run, result["requests_per_second"].Number(), result["tokens_per_second"].Number())
		run.AddMetric("elapsed_time", result["elapsed_time"].Number(), "s")
		run.Requests, _ = result["num_requests"].Int()
		run.KeepSettings("num_prompts", result["num_requests"])
		setLength(run, "mean_total_tokens", result["total_num_tokens"].Number()/float64(run.Requests))
	}

	r.emitOffline(run)
	return nil
}

// batchLatency is the mean time in which a whole batch is answered. Like the other
// metrics, it has the name that it gets when the result is read as plain JSON.
const batchLatency = "avg_latency"

func addBatchLatency(run *scan.Draft, seconds float64) {
	run.Config.Set("benchmark", record.Text("latency"))
	if seconds > 0 {
		run.AddMetric(batchLatency, seconds, "s")
		// The log and the JSON both have all the digits, so one is found to repeat the other.
		run.ProducerID = batchLatency
	}
}

func addBatchPercentile(run *scan.Draft, percent string, seconds float64) {
	run.AddExtra("percentiles."+percent, seconds, "s")
}

func addOfflineRates(run *scan.Draft, requests, tokens float64) {
	run.Config.Set("benchmark", record.Text("throughput"))
	if tokens > 0 {
		run.AddMetric("tokens_per_second", tokens, "tok/s")
		run.AddMetric("requests_per_second", requests, "req/s")

		// Under these names the rates stand beside those of a server.
		run.AddExtra("total_throughput", tokens, "tok/s")
		run.AddExtra("request_throughput", requests, "req/s")
	}
}

// offlineUngraded are the metrics that restate tokens_per_second.
var offlineUngraded = strings.Fields(
	"requests_per_second elapsed_time output_throughput total_throughput request_throughput")

func (r *reader) emitOffline(run *scan.Draft) {
	if !run.HasMetric(batchLatency) && !run.HasMetric("tokens_per_second") {
		run.DiscardMetrics()
		run.Fail("the benchmark gave no result")
	} else {
		run.Ungraded = lists.Filter(offlineUngraded, run.HasMetric)
	}

	run.Declare(record.RoleWorkload, "batch_size", "n")
	r.emit(run)
}

var (
	offlineMean       = parse.NewPattern(`Avg latency: (\S+) seconds`)
	offlinePercentile = parse.NewPattern(`(\d+)% percentile latency: (\S+) seconds`)
	// offlineRates also matches early versions, which print only the total, as "tokens/s".
	offlineRates = parse.NewPattern(
		`Throughput: ([\d.]+) requests/s, ([\d.]+) (?:tokens/s|total tokens/s, ([\d.]+) output tokens/s)`)
	offlineTokens = parse.NewPattern(`Total num (prompt|output) tokens: +(\d+)`)
	// offlineStart matches the arguments that the benchmarks print, by options that only they have.
	offlineStart = parse.NewPattern(`Namespace\(.*\b(?:num_iters_warmup|hf_max_batch_size)=`)

	offlineLatencyResult = parse.NewPattern(`Avg latency: [\d.]+ seconds\s.*\s?.*10% percentile latency: \d`)
)

// offlineNotSettings are the arguments that are read apart, or say only how often to measure and where to write.
var offlineNotSettings = strings.Fields("model num_iters output_json download_dir profile_result_dir")

func isOfflineLog(head scan.Head) bool {
	return (head.Contains("% percentile latency: ") && offlineLatencyResult().Match(head.Bytes)) ||
		(head.Contains(" requests/s, ") && offlineRates().Match(head.Bytes)) ||
		(head.Contains("num_iters_warmup=", "hf_max_batch_size=") && offlineStart().Match(head.Bytes))
}

// An offlineLog gathers the benchmarks in one log.
type offlineLog struct {
	reader
	runs []*scan.Draft
	// started is the benchmark that has printed its arguments and no result yet, or nil.
	started *scan.Draft
	// hasEngine says that the engine of that benchmark has printed its arguments.
	hasEngine bool
}

func readOfflineLog(in *scan.Input) error {
	log := &offlineLog{reader: reader{in: in}}
	if err := in.Lines(log.readLine); err != nil {
		return err
	}
	if len(log.runs) == 0 {
		return scan.NotResult("it holds no result of vllm bench latency or throughput")
	}

	isOneResult := len(log.runs) == 1 && len(log.runs[0].Metrics) > 0
	if twin := scan.JSONTwin(in.File); twin != nil && isOneResult && !in.File.Named && isOfflineResult(twin) {
		return scan.Repeat("it repeats " + twin.Base())
	}

	for _, run := range log.runs {
		log.emitOffline(run)
	}
	return nil
}

// isOfflineResult reports whether a file is the JSON of either benchmark.
func isOfflineResult(file *source.File) bool {
	// A file that cannot be read is reported when its own turn comes.
	data, _ := file.ReadAll()
	doc, _ := scan.ParseObject(data)
	return isOfflineJSON(doc)
}

func (l *offlineLog) readLine(line source.Line) error {
	find := func(clue string, pattern parse.Pattern) []string {
		if !strings.Contains(line.Text, clue) {
			return nil
		}
		return pattern().FindStringSubmatch(line.Text)
	}
	number := func(text string) float64 {
		x, _ := parse.Number(text)
		return x
	}

	if match := find("Namespace(", printedArguments); match != nil && offlineStart().MatchString(match[1]) {
		l.start()
		l.keepArguments(match[1])
	}
	if match := find("non-default args: ", printedArguments); match != nil && !isServerStart(match[2]) {
		if l.started == nil || l.hasEngine {
			l.start()
		}
		l.hasEngine = true
		l.keepArguments(match[2])
	}

	if match := find("Avg latency: ", offlineMean); match != nil {
		addBatchLatency(l.finish(), number(match[1]))
	}
	if match := find("Throughput: ", offlineRates); match != nil {
		run := l.finish()
		addOfflineRates(run, number(match[1]), number(match[2]))
		run.AddMetric("output_throughput", number(match[3]), "tok/s")
	} else if strings.Contains(line.Text, "Throughput: ") && strings.Contains(line.Text, " requests/s") {
		l.in.BadLine(line.Number, "this line of results is cut off or damaged")
	}
	if len(l.runs) == 0 {
		return nil
	}

	// These lines follow a result.
	last := l.runs[len(l.runs)-1]
	if match := find("% percentile ", offlinePercentile); match != nil {
		addBatchPercentile(last, match[1], number(match[2]))
	}
	if match := find("Total num ", offlineTokens); match != nil {
		setLength(last, "total_"+match[1]+"_tokens", number(match[2]))
	}
	return nil
}

// isServerStart finds the arguments of vllm serve, which the same job may have run.
func isServerStart(printed string) bool {
	return parsePython(printed).First("model_tag", "host", "port").Exists()
}

// start adds a benchmark, which is a failed run unless a result follows.
func (l *offlineLog) start() {
	l.started = l.newRun()
	l.started.InOrder = true
	l.hasEngine = false
	l.runs = append(l.runs, l.started)
}

// finish returns the benchmark to which a result belongs.
func (l *offlineLog) finish() *scan.Draft {
	if l.started == nil {
		l.start()
	}
	run := l.started
	l.started = nil
	return run
}

func (l *offlineLog) keepArguments(printed string) {
	arguments := parsePython(printed)
	if model := arguments.Get("model"); model.Exists() {
		setModel(l.started, model)
	}
	keepUnmeasured(l.started, "", arguments, offlineNotSettings...)
}
