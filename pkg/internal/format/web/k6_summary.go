package web

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// K6Summary reads the summary of a k6 test, which is one run. It may come from
// --summary-export or from handleSummary.
var K6Summary = scan.Format{
	Name:  "k6-summary",
	About: "k6 --summary-export, or the JSON of handleSummary",
	JSON:  &scan.JSON{Match: isK6Summary, NewReader: scan.EachDocument(readK6Summary)},
}

// k6ToleratedShare is the share of checks that may fail, or of iterations that may be
// dropped, with no more than a note. It is the default limit of bx-steps.
const k6ToleratedShare = 0.05

// k6Metrics holds a summary's metrics by their names.
type k6Metrics map[string]jsondoc.Node

func isK6Summary(doc jsondoc.Node) bool {
	if doc.Has("metrics") {
		return doc.Has("root_group") || doc.Get("metrics.iteration_duration").IsObject()
	}
	return isListedK6Summary(doc)
}

// isListedK6Summary recognises the form of --new-machine-readable-summary, which has its metrics in a list.
func isListedK6Summary(doc jsondoc.Node) bool {
	return doc.Has("results.metrics") && doc.First("metadata.k6Version", "metadata.k6_version").Exists()
}

func readK6Summary(in *scan.Input, doc jsondoc.Node) error {
	if isListedK6Summary(doc) {
		return errors.New("this form of k6's summary is not read; run k6 without --new-machine-readable-summary")
	}
	metrics := k6Metrics(doc.Get("metrics").Index())

	run := in.NewDraft()
	run.Config.Set("vus_max", scan.Setting(metrics.figures("vus_max").First("max", "value")))
	run.Axis = "vus_max"
	run.Declare(record.RoleLoad, "vus_max")

	metrics.addMain(run)
	if run.HasAnyMetric() {
		// The figures, which are part of a run's identity, have enough digits to tell tests apart.
		run.ProducerID = "k6"
	} else {
		run.Fail("the test completed no request and no iteration")
	}

	for _, name := range slices.Sorted(maps.Keys(metrics)) {
		metrics.addExtra(run, name)
		metrics.flagThresholds(run, name)
	}
	metrics.flagLostWork(run)
	in.EmitDraft(run)
	return nil
}

// figures returns the object that holds a metric's numbers.
func (m k6Metrics) figures(name string) jsondoc.Node {
	if values := m[name].Get("values"); values.Exists() {
		return values
	}
	return m[name]
}

// count returns 0 for what k6 leaves out because it never happened.
func (m k6Metrics) count(name, figure string) int {
	count, _ := m.figures(name).Get(figure).Int()
	return count
}

// addMain adds the figures of the HTTP requests, or else of the gRPC requests or the iterations.
func (m k6Metrics) addMain(run *scan.Draft) {
	if requests := m.count("http_reqs", "count"); requests > 0 {
		addRequestRate(run, m.figures("http_reqs").Get("rate").Number())
		m.addLatencies(run, "http_req_duration")
		// The metric is true for a failed request, and k6 calls each true value a pass.
		countRequests(run, requests, m.count("http_req_failed", "passes"))
		return
	}

	if m.count("iterations", "count") > 0 {
		run.AddMetric("iterations_per_second", m.figures("iterations").Get("rate").Number(), "ops/s")
		run.AddMetric("iteration_duration", m.figures("iteration_duration").Get("avg").Number(), "ms")
	}
	m.addLatencies(run, "grpc_req_duration")
}

func (m k6Metrics) addLatencies(run *scan.Draft, name string) {
	trend := m.trend(name)
	// The order of k6's keys changes from one test to the next.
	for _, figure := range slices.Sorted(maps.Keys(trend)) {
		addLatency(run, figure, trend[figure])
	}
}

// trend returns the figures of a distribution under bx's names, such as mean and p95.
func (m k6Metrics) trend(name string) map[string]float64 {
	trend := map[string]float64{}
	for key, value := range m.figures(name).Members() {
		percent, isNumber := parse.Number(strings.Trim(key, "p()"))
		switch {
		case key == "avg":
			trend["mean"] = value.Number()
		case key == "med":
			trend["p50"] = value.Number()
		case key == "min" || key == "max":
			trend[key] = value.Number()
		case isNumber:
			trend[percentile(percent)] = value.Number()
		}
	}
	return trend
}

// addExtra adds any other metric, such as a script's own, for --all.
func (m k6Metrics) addExtra(run *scan.Draft, name string) {
	// The tags of a part of a metric may hold URLs with credentials.
	isPart := strings.Contains(name, "{")
	isReadApart := slices.Contains([]string{"http_reqs", "http_req_duration", "grpc_req_duration"}, name)
	if isPart || isReadApart {
		return
	}

	figures := m.figures(name)
	switch {
	case figures.Has("avg"):
		run.AddExtra(name+"_mean", figures.Get("avg").Number(), m.trendUnit(name))
	case figures.Has("passes"):
		run.AddExtra(name, 100*figures.First("rate", "value").Number(), "%")
	case name == "data_sent" || name == "data_received":
		run.AddExtra(name, figures.Get("rate").Number(), "B/s")
	case figures.Has("count"):
		run.AddExtra(name+"_rate", figures.Get("rate").Number(), "1/s")
	}
}

// trendUnit is "" for a script's own metric, unless the summary says that it holds times.
func (m k6Metrics) trendUnit(name string) string {
	isBuiltIn := strings.HasPrefix(name, "http_req_") || name == "iteration_duration" || name == "group_duration"
	if isBuiltIn || m[name].Get("contains").Text() == "time" {
		return "ms"
	}
	return ""
}

// flagThresholds keeps a test that broke its own limits from passing a gate.
func (m k6Metrics) flagThresholds(run *scan.Draft, name string) {
	thresholds := m[name].Get("thresholds").Index()
	for _, limit := range slices.Sorted(maps.Keys(thresholds)) {
		// In --summary-export, true means breached.
		outcome := thresholds[limit]
		if outcome.True() || (outcome.Has("ok") && !outcome.Get("ok").True()) {
			addFlag(run, record.FlagIncomplete, "k6's threshold %s on %s was breached", limit, name)
		}
	}
}

func (m k6Metrics) flagLostWork(run *scan.Draft) {
	failed := m.count("checks", "fails")
	flagShare(run, failed, failed+m.count("checks", "passes"), "checks failed")

	dropped := m.count("dropped_iterations", "count")
	flagShare(run, dropped, dropped+m.count("iterations", "count"), "iterations were dropped")
}

func flagShare(run *scan.Draft, part, whole int, what string) {
	switch {
	case float64(part) > k6ToleratedShare*float64(whole):
		addFlag(run, record.FlagIncomplete, "%d of %d %s", part, whole, what)
	case part > 0:
		addFlag(run, record.FlagNote, "%d of %d %s", part, whole, what)
	}
}
