package serving

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// A script that tries several setups shows each in its log, by the server's command or in a heading of its own.

// serverStart matches a server's command: its program, a model, and its options.
var serverStart = parse.NewPattern(
	`(vllm serve|vllm\.entrypoints\.[\w.]*api_server|sglang\.launch_server|sglang serve)` +
		`(?:\s+([^\s\\-]\S*))?(\s+-.*|\s*\\|\s+\d?[&>|].*)?\s*$`)

// A serverCommand is the command line of a server, as a log shows it.
type serverCommand struct {
	command
	model string
}

// parseServerCommand reads the first line of a server's command.
func parseServerCommand(line string) (server serverCommand, found bool) {
	if !strings.Contains(line, "serve") {
		return server, false
	}
	match := serverStart().FindStringSubmatch(line)
	// Without an option or a model's path, it is a sentence such as "vllm serve stopped".
	if match == nil || (!strings.ContainsAny(match[3], `-\`) && !strings.Contains(match[2], "/")) {
		return server, false
	}

	server.model = match[2]
	server.texts = []string{match[3]}
	server.isSGLang = strings.HasPrefix(match[1], "sglang")
	server.mayContinue = true
	return server, true
}

// The servers take several spellings of some options. These are the ones that they print.
var (
	vllmServerOptions = map[string]string{
		"tp": "tensor_parallel_size", "pp": "pipeline_parallel_size", "dp": "data_parallel_size", "q": "quantization",
	}
	sglangServerOptions = map[string]string{
		"tp": "tp_size", "tensor_parallel_size": "tp_size", "dp": "dp_size", "data_parallel_size": "dp_size",
		"ep": "ep_size", "pipeline_parallel_size": "pp_size", "model": "model_path",
	}
)

// arguments returns the command's options as the server would print them.
func (s *serverCommand) arguments() jsondoc.Node {
	text := s.texts[0]
	if s.model != "" {
		text = "--model " + s.model + " " + text
	}
	if s.isSGLang {
		return parseOptions(text, sglangServerOptions)
	}
	return parseOptions(text, vllmServerOptions)
}

var (
	// headingMark matches what sets a script's heading off from the lines of a program.
	headingMark = parse.NewPattern(`(?i)(?:^|\s)(?:={2,}|-{3,}|\*{2,}|>{2,}|#{2,})\s|` +
		`^(?:\[[^]]*\])?\s*(?:#|running|testing|benchmarking)\s`)
	headingPair = parse.NewPattern(`(?:^|[\s,;(\[])([A-Za-z][\w.-]*)=([^\s,;=)\]]+)`)
)

// withHeading returns the settings with those of a line such as "=== TP=2 run 0 ===".
// The others stay, since an inner loop does not repeat the heading of the outer one.
func withHeading(settings record.Fields, line string) record.Fields {
	if !strings.Contains(line, "=") || !headingMark().MatchString(line) {
		return settings
	}

	settings = slices.Clone(settings)
	for _, pair := range headingPair().FindAllStringSubmatch(line, -1) {
		key := optionName(strings.ToLower(pair[1]))
		namesRun := key == "i" || slices.Contains(nonSettings, key)
		if !namesRun && !namesResult(key) {
			settings.Set(key, record.Infer(strings.TrimRight(pair[2], ".:")))
		}
	}
	return settings
}

// keepHeadings adds the settings of the headings. What the run itself says under one of their keys stands.
func keepHeadings(run *scan.Draft, settings record.Fields) {
	for _, field := range settings {
		run.KeepSetting(field.Key, field.Value)
	}
}
