// Package serving reads the results of benchmarks of LLM servers: GuideLLM, vLLM,
// SGLang and aiperf. It takes their JSON, with a test-metadata.json beside it if
// there is one, and gives runs whose metrics have the same names and units
// whichever tool measured them.
//
// This file holds what all the tools share. Read it and then sglang.go, which is
// the shortest format.
package serving

import (
	"math"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// A reader reads the documents of one file.
type reader struct {
	in      *scan.Input
	sidecar *sidecar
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

// first returns the first of the nodes that has a value. Tools move their fields between versions.
func first(nodes ...jsondoc.Node) jsondoc.Node {
	for _, node := range nodes {
		if node.Exists() {
			return node
		}
	}
	return jsondoc.Node{}
}

// setModel sets the model, unless the sidecar has named it.
func setModel(run *scan.Draft, model jsondoc.Node) {
	if run.Config.Get("model").Absent() {
		run.Config.Set("model", scan.Setting(model))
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

	from := strings.ToLower(strings.TrimSpace(l.unit))
	value, converted := unit.Convert(l.statistic(statistic), from, target)
	if !converted {
		target = l.unit
	}

	addMetric(l.name+"_"+statistic, value, target)
	return !math.IsNaN(value)
}

// requestCounts says how a run's requests ended.
type requestCounts struct {
	successful int
	failed     int
	// known is false if the tool does not say how many succeeded.
	known bool
}

var (
	// throughputs restate each other, so only the first that a run has is graded.
	throughputs = []string{"total_throughput", "output_throughput", "input_throughput", "request_throughput"}
	// workloadMetrics describe the work and not the server, so they are never graded.
	workloadMetrics = []string{"request_concurrency", "prompt_tokens", "output_tokens", "duration"}
)

// judge fails a run that measured nothing, and chooses which metrics of any other are graded.
func judge(run *scan.Draft, requests requestCounts) {
	run.Requests = requests.successful + requests.failed
	run.Errors = requests.failed

	switch {
	case requests.known && requests.successful == 0:
		// The tools write zeros here, which are not measurements.
		run.DiscardMetrics()
		run.Fail("no request succeeded (%d failed)", requests.failed)
	case !run.HasAnyMetric():
		run.Fail("it has none of the metrics that bx reads")
	default:
		markUngraded(run)
	}
}

func markUngraded(run *scan.Draft) {
	if present := lists.Filter(throughputs, run.HasMetric); len(present) > 1 {
		run.Ungraded = present[1:]
	}
	run.Ungraded = append(run.Ungraded, lists.Filter(workloadMetrics, run.HasMetric)...)
}
