package serving

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// These are the places in which some version of either tool keeps a setting.
var (
	modelPaths       = strings.Fields("endpoint.model_names.0 models.items.0.name model_names.0 model.0")
	inputLengthPaths = strings.Fields(`input.prompt.input_tokens.mean input.synthetic_tokens.mean
		synthetic_input_tokens_mean datasets.0.prompts.isl.mean datasets.0.prompts.isl.value`)
	outputLengthPaths = strings.Fields(`input.prompt.output_tokens.mean input.output_tokens.mean
		output_tokens_mean datasets.0.prompts.osl.mean datasets.0.prompts.osl.value`)
	ratePaths         = strings.Fields("loadgen.request_rate perf_analyzer.stimulus.request_rate request_rate")
	concurrencyPaths  = strings.Fields("loadgen.concurrency perf_analyzer.stimulus.concurrency concurrency")
	promptCountPaths  = strings.Fields("loadgen.request_count request_count")
	endpointTypePaths = strings.Fields("endpoint.type endpoint_type")
	streamingPaths    = strings.Fields("endpoint.streaming streaming")
)

// aiperfLeftOut are the settings that the run has under other names, and those that
// concern only the tool's output or its other runs.
var aiperfLeftOut = slices.Concat(
	inputLengthPaths, outputLengthPaths, ratePaths, concurrencyPaths,
	promptCountPaths, endpointTypePaths, streamingPaths,
	strings.Fields(`phases cli_command output artifacts logging verbose gpu_telemetry server_metrics
		server_metrics_url u subcommand analyze sweep sweep_type sweep_range sweep_list
		multi_run loadgen.num_profile_runs`),
)

// setAIPerfSettings describes a run by the export's "input_config", and by the phases that the run measured.
func setAIPerfSettings(run *scan.Draft, config jsondoc.Node, phases []jsondoc.Node, file *source.File) {
	var phase jsondoc.Node
	if len(phases) == 1 {
		phase = phases[0]
	}

	values := scan.Members{
		"input_sequence_length": first(config.First(inputLengthPaths...), fixedLength(config, "isl")),
		"request_rate":          first(config.First(ratePaths...), phase.Get("rate")),
		"concurrency":           first(config.First(concurrencyPaths...), phase.Get("concurrency")),
	}
	if config.Get("subcommand").Text() == "analyze" {
		takeSweptValue(run, values, file)
	}

	setModel(run, config.First(modelPaths...))
	run.Config.Set("input_len", scan.Setting(values["input_sequence_length"]))
	run.Config.Set("output_len", scan.Setting(first(config.First(outputLengthPaths...), fixedLength(config, "osl"))))
	if len(phases) > 1 {
		run.Config.Set("phases", record.Number(float64(len(phases))))
	} else {
		setLoad(run, values["request_rate"], values["concurrency"])
	}

	run.Meta.Set("num_prompts", scan.Setting(first(config.First(promptCountPaths...), phase.Get("requests"))))
	run.Meta.Set("endpoint_type", scan.Setting(config.First(endpointTypePaths...)))
	run.Meta.Set("streaming", scan.Setting(config.First(streamingPaths...)))
	run.Meta.Set("datasets", describeData(config.Get("datasets")))
	run.Declare(record.RoleSetting, "num_prompts", "endpoint_type", "streaming")

	run.KeepSettings("", config, slices.Concat(aiperfLeftOut, singleModelPaths(config))...)
	keepPhases(run, config, phases)
}

// fixedLength returns a length that is written as a plain number, in place of a distribution.
func fixedLength(config jsondoc.Node, key string) jsondoc.Node {
	if length := config.Get("datasets.0.prompts." + key); length.IsNumber() {
		return length
	}
	return jsondoc.Node{}
}

// singleModelPaths returns the lists of models that say no more than the config's model.
func singleModelPaths(config jsondoc.Node) []string {
	isSingle := func(path string) bool { return len(config.Get(path).Items()) == 1 }
	paths := lists.Filter([]string{"endpoint.model_names", "model_names", "model"}, isSingle)
	return append(paths, "models.items.0.name")
}

// sweptValue matches the end of the name that genai-perf analyze gives to the folder of each run.
var sweptValue = parse.NewPattern(
	`(concurrency|request_rate|input_sequence_length|num_dataset_entries|batch_size)((?:0|[1-9]\d*)(?:\.\d+)?)$`)

// takeSweptValue corrects the values for a run of genai-perf analyze, whose export keeps the default of what was swept.
func takeSweptValue(run *scan.Draft, values scan.Members, file *source.File) {
	match := sweptValue().FindStringSubmatch(nearestFolder(file))
	if match == nil {
		delete(values, "concurrency")
		delete(values, "request_rate")
		run.Flags = append(run.Flags, record.Flag{
			Type:    record.FlagNote,
			Message: "the load is unknown: genai-perf analyze writes it only in the name of the export's folder",
		})
		return
	}

	key := match[1]
	value := jsondoc.Parse(match[2])
	switch key {
	case "concurrency", "request_rate":
		delete(values, "concurrency")
		delete(values, "request_rate")
	case "num_dataset_entries", "batch_size":
		run.Config.Set(key, scan.Setting(value))
		run.Declare(record.RoleWorkload, key)
	}
	values[key] = value
}

// nearestFolder returns the name of a file's folder, or "" if it has none.
func nearestFolder(file *source.File) string {
	folders := file.Folders()
	if len(folders) == 0 {
		return ""
	}
	return folders[0]
}

// setAIPerfLengths records the measured lengths that the settings do not give.
func setAIPerfLengths(run *scan.Draft, config jsondoc.Node, figures scan.Members) {
	// The synthetic lengths are written even if the prompts come from a file.
	fromFile := config.First("input.file", "input_file", "input.public_dataset").Text() != ""
	isGiven := func(key string) bool {
		tokens, _ := run.Config.Get(key).Float()
		return tokens > 0 && !fromFile
	}

	if !isGiven("input_len") {
		setLength(run, meanInputKey, figures["input_sequence_length"].Get("avg").Number())
	}
	if !isGiven("output_len") {
		setLength(run, meanOutputKey, figures["output_sequence_length"].Get("avg").Number())
	}
}
