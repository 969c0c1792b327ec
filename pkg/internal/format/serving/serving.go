// Package serving reads the results of benchmarks of LLM servers: GuideLLM, vLLM,
// SGLang, aiperf, inference-perf and llama-bench. It takes their JSON or the text
// that they print, with a test-metadata.json beside it if there is one, and gives
// runs whose metrics have common names and units.
//
// This file holds what all the tools share, with settings.go and requests.go.
// Read it and then sglang.go, which is the shortest format.
package serving

import (
	"math"
	"strings"

	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// A reader reads the documents of one file.
type reader struct {
	in      *scan.Input
	sidecar *sidecar
	// server is the last that an SGLang result described. The results in one file mostly share it.
	server serverSettings
	// data is the last that a GuideLLM benchmark described.
	data dataDescription
}

// withSidecar makes a [scan.JSON.NewReader] of a method of reader.
func withSidecar(read func(*reader, jsondoc.Node) error) func(*scan.Input) scan.DocumentReader {
	return func(in *scan.Input) scan.DocumentReader {
		r := &reader{in: in}
		return func(doc scan.Document) error { return read(r, doc.Node) }
	}
}

// newRun starts a run with the sidecar's settings. The sidecar is read for the file's first run.
func (r *reader) newRun() *scan.Draft {
	if r.sidecar == nil {
		r.sidecar = loadSidecar(r.in)
	}

	run := r.in.NewDraft()
	r.sidecar.describe(run)
	return run
}

// emit completes a run's settings, and emits it.
func (r *reader) emit(run *scan.Draft) {
	r.sidecar.keepSettings(run)
	declareLoadAndWorkload(run)
	r.in.EmitDraft(run)
}

// first returns the first of the nodes that has a value. Tools move their fields between versions.
func first(nodes ...jsondoc.Node) jsondoc.Node {
	for _, node := range nodes {
		if node.Exists() {
			return node
		}
	}
	return jsondoc.Node{}
}

// setModel sets the model. If the sidecar has named another, the file's own is one more setting.
func setModel(run *scan.Draft, model jsondoc.Node) {
	own := scan.Setting(model)
	named := run.Config.Get("model")
	if named.Absent() {
		run.Config.Set("model", own)
	} else if named != own {
		run.KeepSetting("served_model", own)
	}
}

// setTime replaces the sidecar's time with the run's own, if that can be read.
func setTime(run *scan.Draft, time jsondoc.Node) {
	if stamp := scan.StampOf(time); stamp != "" {
		run.Time = stamp
	}
}

// unlimitedRate is the least rate that means no limit. jq writes the largest float for Infinity.
const unlimitedRate = 1e300

// setLoad makes the axis of whichever limits the load: a finite rate, or else the concurrency.
func setLoad(run *scan.Draft, rate, concurrency jsondoc.Node) {
	run.Axis = "rate"

	perSecond, isNumber := rate.Float()
	if isNumber && perSecond < unlimitedRate {
		run.Config.Set("concurrency", scan.Setting(concurrency))
		run.Config.Set("rate", record.Number(perSecond))
		return
	}

	run.Config.Set("rate", record.Text("inf"))
	if concurrency.Exists() {
		run.Axis = "concurrency"
		run.Config.Set("concurrency", scan.Setting(concurrency))
	}
}

// A latency is the distribution of one kind of delay, as a tool reports it.
type latency struct {
	// name starts the names of the metrics, as in ttft_p90.
	name string
	// unit is the tool's own.
	unit string
	// statistic returns "mean", "median", "p90", "p95" or "p99", or NaN if the tool lacks that.
	statistic func(name string) float64
}

// addTo adds the mean, p90 and p95, with the median and p99 as extras. The median
// stands in for a missing mean, and p99 for both of the other percentiles.
func (l latency) addTo(run *scan.Draft) {
	hasMean := l.add("mean", run.AddMetric)
	if !hasMean {
		l.add("median", run.AddMetric)
	} else if run.WantsExtra() {
		l.add("median", run.AddExtra)
	}

	hasP90 := l.add("p90", run.AddMetric)
	hasP95 := l.add("p95", run.AddMetric)
	if !hasP90 && !hasP95 {
		l.add("p99", run.AddMetric)
	} else if run.WantsExtra() {
		l.add("p99", run.AddExtra)
	}
}

// add passes one statistic to addMetric in the unit that GuideLLM uses, and reports whether the tool has it.
func (l latency) add(statistic string, addMetric func(name string, value float64, unit string)) bool {
	target := "ms"
	if l.name == "request_latency" {
		target = "s"
	}

	from := strings.ToLower(strings.Trim(l.unit, " ."))
	value, converted := unit.Convert(l.statistic(statistic), from, target)
	if !converted {
		target = l.unit
	}

	addMetric(l.name+"_"+statistic, value, target)
	return !math.IsNaN(value)
}
