package serving

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// consoleText reads the block of figures that vLLM and SGLang print at the end of a benchmark.
//
// console_log.go finds each benchmark in a log. This file makes of it the object that
// the tool would have saved, so that the text and the JSON give the same run.
var consoleText = &scan.Text{Match: isConsoleLog, Read: readConsoleLog, Anywhere: true}

func readConsoleLog(in *scan.Input) error {
	log := &consoleLog{in: in}
	if err := in.Lines(log.readLine); err != nil {
		return err
	}
	benchmarks := log.finish()

	saved := savedResults{file: in.File}
	r := &reader{in: in}
	var twins []string
	for _, benchmark := range benchmarks {
		twin, isSaved := saved.take(benchmark)
		if isSaved {
			twins = append(twins, twin.name)
		}

		if isSaved && !in.File.Named {
			reportUnsavedFailures(in, benchmark, twin)
		} else {
			r.emitPrinted(benchmark)
		}
	}

	names := strings.Join(lists.Distinct(twins), " and ")
	switch {
	case len(benchmarks) == 0 && !log.hasProblem:
		return scan.NotResult("it holds no result of vLLM or SGLang")
	case len(twins) == 0:
		return nil
	case in.File.Named:
		in.Sink.Note(in.File.Name + " repeats " + names + "; give only one of them, or their folder")
	case len(twins) == len(benchmarks) && !log.hasProblem && !slices.ContainsFunc(benchmarks, hasFailures):
		return scan.Repeat("it repeats " + names)
	}
	return nil
}

func hasFailures(benchmark *printedBenchmark) bool {
	return countVLLMRequests(benchmark.result()).failed > 0
}

// reportUnsavedFailures tells of failed requests that only the log shows, as SGLang's JSON does not count them.
func reportUnsavedFailures(in *scan.Input, benchmark *printedBenchmark, twin savedResult) {
	printed := countVLLMRequests(benchmark.result())
	if printed.failed > 0 && countVLLMRequests(twin.members).failed == 0 {
		in.Problem(benchmark.line, "%d of %d requests failed, which bx cannot tell from %s; give this log in its place",
			printed.failed, printed.total(), twin.name)
	}
}

// These arguments of a benchmark are in its saved result too.
var (
	savedArguments  = []string{"backend", "num_prompts", "request_rate", "max_concurrency", "burstiness"}
	vllmArguments   = slices.Concat(savedArguments, loadOptions, []string{"label", "endpoint_type"})
	sglangArguments = slices.Concat(savedArguments, sglangConfig, []string{"tag"})
)

// outputArguments say only what is printed and saved, or are read in another way.
var outputArguments = strings.Fields(`model metadata subparser bench_type save_result save_detailed append_result
	output_details disable_tqdm percentile_metrics metric_percentiles plot_timeline plot_throughput print_requests`)

// result returns the members of the object that the tool would have saved.
func (p *printedBenchmark) result() scan.Members {
	names := vllmArguments
	if p.isSGLang() {
		names = sglangArguments
	}

	arguments := p.arguments().Index()
	result := scan.Members{"model_id": arguments["model"]}
	for _, name := range names {
		result[name] = arguments[name]
	}
	if p.isSGLang() {
		result["server_info"] = p.server
	}

	// The block rounds the rate, so the arguments and the lines before it go first.
	for _, printed := range []scan.Members{p.announced, p.figures} {
		for key, value := range printed {
			if key != "request_rate" || !isSameFigure(result[key], value) {
				result[key] = value
			}
		}
	}
	return result
}

func (p *printedBenchmark) isSGLang() bool {
	return p.figures["backend"].Exists() ||
		p.figures["total_output_tokens_retokenized"].Exists() ||
		p.namespace.Has("disable_ignore_eos") ||
		(p.figures == nil && p.command.isSGLang)
}

// emitPrinted emits the run of one benchmark in a log.
func (r *reader) emitPrinted(p *printedBenchmark) {
	result := p.result()
	doc := objectOf(result, slices.Sorted(maps.Keys(result)))

	var run *scan.Draft
	if p.isSGLang() {
		r.in.Format = sglangName
		run = r.newSGLangRun(doc)
	} else {
		r.in.Format = vllmName
		run = r.newVLLMRun(doc)
		keepUnmeasured(run, "server", p.server)
	}
	run.InOrder = true
	keepArguments(run, p.arguments(), slices.Collect(maps.Keys(result)))
	keepHeadings(run, p.headings)

	if p.figures == nil {
		run.Fail("the benchmark that starts on line %d printed no result", p.line)
	} else {
		// No two runs agree in every figure, so those show a copy of the log.
		run.ProducerID = doc.Raw()
	}
	r.emit(run)
}

// keepArguments keeps a benchmark's arguments, but for those that its result has given to the run.
func keepArguments(run *scan.Draft, arguments jsondoc.Node, inResult []string) {
	run.KeepSettings("", arguments, slices.Concat(inResult, outputArguments)...)

	for _, pair := range asList(arguments.Get("metadata")) {
		key, value, _ := strings.Cut(pair.Text(), "=")
		addUserLabel(run, cmp.Or(key, "metadata"), jsondoc.Parse(quote(value)))
	}
}

// asList returns the items of a list, or any other value as the only item.
func asList(node jsondoc.Node) []jsondoc.Node {
	if node.Exists() && !node.IsArray() {
		return []jsondoc.Node{node}
	}
	return node.Items()
}
