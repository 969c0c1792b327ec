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

// vLLM and SGLang write settings and results side by side in one flat object.
// This file sorts out the keys that bx does not know.

// vllmOwnKey matches the keys that vLLM writes itself. Others come from --metadata, a sweep or a later version.
var vllmOwnKey = parse.NewPattern(`^(?:` +
	`date|endpoint_type|backend|label|model_id|tokenizer_id|num_prompts|request_rate|burstiness|max_concurrency|` +
	`ramp_up_\w+|duration|completed|failed|run_number|rtfx|errors|total_\w+|\w+_throughput|request_goodput:?|` +
	`(?:mean|median|std|p[\d.]+)_\w+|max_output_tokens_per_s|max_concurrent_requests|spec_decode_\w+|` +
	`rps_change_events)$`)

// addUnknownKeys keeps the settings among the keys that are neither vLLM's own nor in known.
//
// Both tools write their arguments first, and their results from "duration" on. So a
// number or a list is surely a setting only before that key. Text is one wherever it stands.
func addUnknownKeys(run *scan.Draft, doc jsondoc.Node, known ...string) {
	inArguments := startsWithArguments(doc)
	for key, value := range doc.Members() {
		if key == "duration" {
			inArguments = false
		}
		if !value.Exists() || slices.Contains(known, key) || vllmOwnKey().MatchString(key) {
			continue
		}

		switch {
		case !value.IsNumber() && !value.IsArray():
			addUserLabel(run, key, value)
		case inArguments:
			keepUnmeasured(run, key, value)
		case value.IsNumber():
			keepUnknownNumber(run, key, value.Number())
		}
	}
}

// keepUnknownNumber keeps a number that a script may have added as a setting, or a later version as a result.
// As a label it splits runs only if its values in all of them show it to be a setting.
func keepUnknownNumber(run *scan.Draft, key string, x float64) {
	if namesResult(key) || slices.Contains(nonSettings, strings.ToLower(key)) || math.IsNaN(x) || math.IsInf(x, 0) {
		return
	}

	before := len(run.Meta)
	run.KeepSetting(key, record.Number(x))
	if len(run.Meta) == before || run.Roles.Get(key) != record.RoleSetting {
		return
	}

	role := record.RoleLabel
	if hasManyDigits(x) {
		role = record.RolePerRun
	}
	run.Roles.Set(key, role)
}

// startsWithArguments reports whether the keys are in the tool's order. Sorted ones have "duration" early.
func startsWithArguments(doc jsondoc.Node) bool {
	hasRate := false
	for key := range doc.Members() {
		switch key {
		case "request_rate":
			hasRate = true
		case "duration":
			return hasRate
		}
	}
	return false
}

// loadOptions are in the config already. A sweep writes them again, as the user spelt them.
var loadOptions = []string{
	"max_concurrency", "request_rate", "burstiness", "ramp_up_strategy", "ramp_up_start_rps", "ramp_up_end_rps",
}

// addSweptKeys adds the settings of a run of vllm bench sweep, which appends them to the result.
func addSweptKeys(run *scan.Draft, doc jsondoc.Node, folder *sweepFolder) {
	for key, value := range doc.Members() {
		switch {
		case vllmOwnKey().MatchString(key) || slices.Contains(loadOptions, optionName(key)):
			continue
		case value.IsObject():
			keepUnmeasured(run, key, value)
		case folder.isResult(key, value):
			continue
		case value.IsArray():
			run.KeepSettings(key, value)
		default:
			scan.AddLabel(&run.Config, key, scan.Setting(value))
		}
	}
}

// maxSweepRuns is how many runs of a folder are compared, since each run's reader opens them all.
const maxSweepRuns = 16

var sweepRunName = parse.NewPattern(`^run=\d+\.json$`)

// A sweepFolder holds the repeats of one combination of a sweep's settings.
type sweepFolder struct {
	// file is the one that is being read.
	file *source.File
	// runs are read when they are first needed.
	runs   []scan.Members
	loaded bool
}

// isResult reports whether an unknown key holds something measured. A setting is the same throughout the folder.
func (f *sweepFolder) isResult(key string, value jsondoc.Node) bool {
	if (!value.IsNumber() && !value.IsArray()) || strings.Contains(f.file.Dir(), key+"=") {
		return false
	}

	differs := func(run scan.Members) bool {
		return run[key].Exists() && scan.Setting(run[key]) != scan.Setting(value)
	}
	return slices.ContainsFunc(f.repeats(), differs)
}

func (f *sweepFolder) repeats() []scan.Members {
	if f.loaded {
		return f.runs
	}
	f.loaded = true

	isRun := func(name string) bool { return sweepRunName().MatchString(source.Uncompressed(name)) }
	if !isRun(f.file.Base()) && f.file.PlainBase() != "summary.json" {
		return nil
	}

	names := lists.Filter(f.file.List("."), isRun)
	for _, name := range names[:min(len(names), maxSweepRuns)] {
		f.runs = append(f.runs, lists.Map(readNeighbour(f.file.Sibling(name)), jsondoc.Node.Index)...)
	}
	return f.runs
}

var withoutRequestLists = jsondoc.NewPruner(perRequestLists...)

// readNeighbour returns the JSON documents of another file, which may be nil. A faulty
// one gives none, and is reported when its own turn comes.
func readNeighbour(file *source.File) []jsondoc.Node {
	if file == nil {
		return nil
	}
	content, err := file.Open()
	if err != nil {
		return nil
	}
	defer content.Close()

	decoder := jsondoc.NewDecoder(content)
	decoder.MaxValue = int(file.Limits.Value)

	var docs []jsondoc.Node
	err = decoder.Each(true, func(int, bool) error {
		doc, err := decoder.Pruned(withoutRequestLists)
		docs = append(docs, doc)
		return err
	})
	if err != nil {
		return nil
	}
	return docs
}
