package serving

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// The tools name their settings alike, so one table says which are the load and which the workload.
// A name that ends in "*" stands for all that start so.
var (
	loadKeys = newKeySet(`concurrency rate rate_percent request_rate max_concurrency burstiness strategy step
		sweep_size time_scale arrival_pattern load_model ramp_up_* rampup strategy.* profile.* loadgen.* phase.* phases*
		perf_analyzer.stimulus.*`)
	workloadKeys = newKeySet(`workload scenario scenario_name request_type endpoint_type num_prompts ignore_eos
		disable_ignore_eos data data_args* data_samples data_preprocessors* dataset* input* output_len output_tokens*
		isl osl random_* sharegpt_* sonnet_* gsp_* hf_* custom_* prefix_repetition_* synthetic_* audio_* image_*
		embedding_random_input_len extra_body* extra_inputs* extra_request_body* backend.max_tokens backend.extras.*
		backend.max_output_tokens backend.request_format endpoint.extra*`)
)

// A keySet holds names and starts of names. They are filed by their first byte, since every setting is looked up.
type keySet map[byte][]string

func newKeySet(list string) keySet {
	set := keySet{}
	for name := range strings.FieldsSeq(list) {
		set[name[0]] = append(set[name[0]], name)
	}
	return set
}

func (s keySet) has(key string) bool {
	fits := func(name string) bool {
		start, isPrefix := strings.CutSuffix(name, "*")
		return key == name || (isPrefix && strings.HasPrefix(key, start))
	}
	return key != "" && slices.ContainsFunc(s[key[0]], fits)
}

// declareLoadAndWorkload gives those roles to the config keys and settings that the table names.
func declareLoadAndWorkload(run *scan.Draft) {
	for _, field := range run.Config {
		if role := roleOfSetting(field.Key); role != record.RoleSetting {
			run.Roles.Set(field.Key, role)
		}
	}
	for i, declared := range run.Roles {
		if declared.Value == record.RoleSetting {
			run.Roles[i].Value = roleOfSetting(declared.Key)
		}
	}
}

func roleOfSetting(key string) string {
	// A server has hundreds of settings, and none is in the table.
	if strings.HasPrefix(key, "server.") || strings.HasPrefix(key, "prefill.") {
		return record.RoleSetting
	}

	key = optionName(key)
	switch {
	case loadKeys.has(key):
		return record.RoleLoad
	case workloadKeys.has(key):
		return record.RoleWorkload
	}
	return record.RoleSetting
}

// optionName spells an option such as --max-concurrency as the tools do in their results.
func optionName(option string) string {
	return strings.ReplaceAll(strings.TrimLeft(option, "-"), "-", "_")
}

// nonSettings are the names under which users note where a run took place, and which repeat it was.
var nonSettings = strings.Fields(`node nodename node_name nodelist machine pod pod_name user cpuset time
	run run_name rep repeat repetition iter iteration attempt round job slurm_job episode`)

// addUserLabel adds a value that the user attached to a run. It is a setting, unless it only names the run.
func addUserLabel(run *scan.Draft, key string, value jsondoc.Node) {
	if value.IsObject() {
		keepUnmeasured(run, key, value)
		return
	}

	before := len(run.Meta)
	scan.AddLabel(&run.Meta, key, scan.Setting(value))

	namesRun := scan.NamesRun(key, value.Text()) || slices.Contains(nonSettings, strings.ToLower(key))
	// The keys dir and file always tell where the run was read from.
	isReserved := key == "dir" || key == "file"
	if len(run.Meta) > before && !namesRun && !isReserved {
		run.DeclareMeta(run.Meta[before].Key, record.RoleSetting)
	}
}

// resultWords show that a key holds a result, if one of its dotted parts ends in them.
var resultWords = strings.Fields(
	"result results metrics stats summary timing timings elapsed uptime usage throughput completed successful")

func namesResult(key string) bool {
	for part := range strings.SplitSeq(key, ".") {
		lastWord := part[strings.LastIndexByte(part, '_')+1:]
		if slices.Contains(resultWords, lastWord) {
			return true
		}
	}
	return false
}

// keepUnmeasured is [scan.Draft.KeepSettings] for a block that may hold measurements among its settings.
func keepUnmeasured(run *scan.Draft, prefix string, block jsondoc.Node, except ...string) {
	before := len(run.Meta)
	run.KeepSettings(prefix, block, except...)

	kept := slices.DeleteFunc(run.Meta[before:], func(field record.Entry[record.Value]) bool {
		x, isNumber := field.Value.Float()
		return isNumber && (hasManyDigits(x) || namesResult(field.Key))
	})
	run.Meta = run.Meta[:before+len(kept)]
}

// hasManyDigits reports whether a number is a fraction with more digits than a person would choose.
func hasManyDigits(x float64) bool {
	const (
		chosenDigits = 7
		// Digits beyond these are the rounding errors of sums such as 0.1 + 0.2.
		exactDigits = 13
	)
	isFraction := x != math.Trunc(x)
	return isFraction && strconv.FormatFloat(x, 'g', chosenDigits, 64) != strconv.FormatFloat(x, 'g', exactDigits, 64)
}

// These keys of the meta hold the mean tokens of a successful request.
const (
	meanInputKey  = "mean_input_tokens"
	meanOutputKey = "mean_output_tokens"
)

// setLength records a measured size of the work, to one decimal.
func setLength(run *scan.Draft, key string, size float64) {
	const tenths = 10
	if size > 0 && !math.IsInf(size, 0) {
		run.Meta.Set(key, record.Number(math.Round(size*tenths)/tenths))
		run.DeclareMeta(key, record.RoleLength)
	}
}
