package format

import (
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

var jmh = Format{
	Name:    "jmh",
	About:   "JMH's JSON",
	isDoc:   func(doc jsondoc.Node) bool { return doc.Has("primaryMetric") && doc.Has("benchmark") },
	readDoc: readJMH,
}

func readJMH(in *input, doc jsondoc.Node) error {
	entry := doc.Index()
	config := named(entry["benchmark"].Text())
	copyKeys(&config, entry, "mode", "threads")
	copyLabels(&config, entry["params"])
	name, better := "time", record.Lower
	if entry["mode"].Text() == "thrpt" {
		name, better = "throughput", record.Higher
	}
	forks := jmhForks(entry["primaryMetric"])
	if len(forks) == 0 {
		return errors.New("the JMH entry has no raw data")
	}
	for i, iterations := range forks {
		run := &record.Run{Config: slices.Clone(config), InOrder: true}
		copyKeys(&run.Meta, entry, "jmhVersion", "jdkVersion", "vmName", "warmupIterations", "warmupTime", "measurementIterations", "measurementTime")
		addRepeats(run, name, iterations, entry["primaryMetric"].Get("scoreUnit").Text())
		run.Better.Set(name, better)
		if len(run.Metrics) == 0 {
			scan.Fail(run, "the fork has no finite score")
		}
		in.Identify(run, "")
		for key, metric := range entry["secondaryMetrics"].Members() {
			if values := jmhForks(metric); in.Options.All && i < len(values) && len(values[i]) == len(iterations) {
				key = strings.TrimLeft(key, "·")
				addRepeats(run, key, values[i], metric.Get("scoreUnit").Text())
				run.Ungraded = append(run.Ungraded, key)
			}
		}
		in.Emit(run)
	}
	return nil
}

// jmhForks returns each fork's iterations. In sample mode an iteration is a
// histogram of [value, count] pairs, and stands for its mean.
func jmhForks(metric jsondoc.Node) [][]float64 {
	var forks [][]float64
	for _, fork := range metric.Get("rawData").Items() {
		forks = append(forks, numbersOf(fork))
	}
	for _, fork := range metric.Get("rawDataHistogram").Items() {
		var means []float64
		for _, iteration := range fork.Items() {
			var sum, count float64
			for _, pair := range iteration.Items() {
				sum += pair.Get("0").Number() * pair.Get("1").Number()
				count += pair.Get("1").Number()
			}
			means = append(means, sum/count)
		}
		forks = append(forks, means)
	}
	return forks
}
