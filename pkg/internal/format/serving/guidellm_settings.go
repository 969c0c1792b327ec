package serving

import (
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Each block of GuideLLM's settings is kept without the members listed here. Those
// are in the run under other names, say only how the report is written, or list
// the loads of the report's other benchmarks.
var (
	// reportArgsLeftOut is for the "args" of a whole report, up to version 0.6.
	reportArgsLeftOut = strings.Fields(`data model mode rate profile target outputs output_formats sample_requests
		max_duration max_number warmup.percent warmup.value backend_kwargs.model backend_kwargs.target`)
	// specLeftOut is for the "spec" of a whole report, from version 0.7 on.
	specLeftOut = strings.Fields(`data outputs constraints metrics.sample_size backend.model backend.target
		profile.kind profile.rate profile.streams profile.sweep_size profile.warmup profile.cooldown`)
	// setupLeftOut is for a benchmark's own settings. Its profile is mostly the state of the run.
	setupLeftOut = strings.Fields(`run_index strategy_index profile sample_requests sample_size max_duration max_number
		warmup_number warmup_duration warmup.percent warmup.value constraints requests environment
		backend.model backend.target backend.validate_backend strategy.type_ strategy.rate strategy.streams
		strategy.max_concurrency strategy.time_scale strategy.worker_count`)
)

// keepSettings keeps all that the report says of how a benchmark was set up.
func (b *benchmark) keepSettings(run *scan.Draft) {
	run.KeepSettings("", first(b.entry["config"], b.entry["args"]), setupLeftOut...)
	run.KeepSettings("profile.strategy_type", b.setup["profile"].Get("strategy_type"))
	run.KeepSettings("", b.report["args"], reportArgsLeftOut...)
	run.KeepSettings("", b.spec, specLeftOut...)
	keepConstraints(run, b.spec.Get("constraints"))

	// These are of versions 0.2 and 0.3.
	run.KeepSettings("backend", b.entry["worker"].Get("backend_info"))
	run.KeepSettings("", b.entry["worker"], "type_", "backend_info", "backend_model", "backend_target")
	run.KeepSettings("", b.entry["request_loader"], "type_", "data")
}

// keepConstraints names each limit by its kind, since their order means nothing.
func keepConstraints(run *scan.Draft, constraints jsondoc.Node) {
	for _, constraint := range constraints.Items() {
		kind := constraint.Get("kind").Text()
		leftOut := []string{"kind"}
		if kind == "max_duration" || kind == "max_requests" {
			// The run has these as max_seconds and max_requests.
			leftOut = append(leftOut, "seconds", "count")
		}
		run.KeepSettings("constraints."+kind, constraint, leftOut...)
	}
}

// setGuideLLMLengths records the measured lengths that the data's description does not give.
func setGuideLLMLengths(run *scan.Draft, meanInput, meanOutput float64) {
	data := run.Config.Get("data").String()
	if !strings.Contains(data, "prompt_tokens=") {
		setLength(run, meanInputKey, meanInput)
	}
	if !strings.Contains(data, "output_tokens=") && !strings.Contains(data, "generated_tokens=") {
		setLength(run, meanOutputKey, meanOutput)
	}
}

// declareLimits declares the meta that every version of GuideLLM gives under the same names.
func declareLimits(run *scan.Draft) {
	run.Declare(record.RoleSetting, "max_seconds", "max_requests", "warmup", "max_concurrency")
}
