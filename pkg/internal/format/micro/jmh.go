package micro

import (
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// JMH reads JMH's JSON, a list with an entry for each benchmark. Each fork is a
// JVM of its own and so a run, whose iterations are its repeats.
var JMH = scan.Format{
	Name:  "jmh",
	About: "JMH's JSON",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("primaryMetric") && doc.Has("benchmark") },
		NewReader: scan.EachDocument(readJMH),
	},
}

var jmhMeta = []string{
	"jmhVersion", "jdkVersion", "vmName",
	"warmupIterations", "warmupTime", "measurementIterations", "measurementTime",
}

// A jmhMetric is what one metric measured in all the forks of a benchmark.
type jmhMetric struct {
	name string
	unit string
	// forks holds the score of each iteration in each fork.
	forks [][]float64
}

func readJMH(in *scan.Input, doc jsondoc.Node) error {
	entry := doc.Index()
	config := named(entry["benchmark"].Text())
	scan.CopyKeys(&config, entry, "mode", "threads")
	scan.CopyLabels(&config, entry["params"])

	primary := newJMHMetric("time", entry["primaryMetric"])
	better := record.Lower
	if entry["mode"].Text() == "thrpt" {
		primary.name = "throughput"
		better = record.Higher
	}
	if len(primary.forks) == 0 {
		return errors.New("the JMH entry has no raw data")
	}

	var secondary []jmhMetric
	if in.All {
		secondary = secondaryJMHMetrics(entry["secondaryMetrics"])
	}

	for fork, iterations := range primary.forks {
		run := in.NewDraft()
		run.InOrder = true
		run.Config = slices.Clone(config)
		scan.CopyKeys(&run.Meta, entry, jmhMeta...)

		run.AddRepeats(primary.name, iterations, primary.unit)
		run.Better.Set(primary.name, better)
		if len(run.Metrics) == 0 {
			run.Fail("the fork has no finite score")
		}

		for _, metric := range secondary {
			// A profiler's values can be matched with iterations only if it has one for each.
			if fork < len(metric.forks) && len(metric.forks[fork]) == len(iterations) {
				run.AddExtraRepeats(metric.name, metric.forks[fork], metric.unit)
				run.Ungraded = append(run.Ungraded, metric.name)
			}
		}
		in.EmitDraft(run)
	}
	return nil
}

// secondaryJMHMetrics reads what profilers added. Older versions of JMH start those names with a dot.
func secondaryJMHMetrics(object jsondoc.Node) []jmhMetric {
	var metrics []jmhMetric
	for key, node := range object.Members() {
		metrics = append(metrics, newJMHMetric(strings.TrimLeft(key, "·"), node))
	}
	return metrics
}

func newJMHMetric(name string, node jsondoc.Node) jmhMetric {
	forks := lists.Map(node.Get("rawData").Items(), scan.Numbers)

	// In sample mode an iteration is a histogram, and stands for its mean.
	for _, fork := range node.Get("rawDataHistogram").Items() {
		forks = append(forks, lists.Map(fork.Items(), histogramMean))
	}
	return jmhMetric{name: name, unit: node.Get("scoreUnit").Text(), forks: forks}
}

// histogramMean returns the mean of a list of [value, count] pairs.
func histogramMean(histogram jsondoc.Node) float64 {
	var sum, total float64
	for _, pair := range histogram.Items() {
		value := pair.Get("0").Number()
		count := pair.Get("1").Number()
		sum += value * count
		total += count
	}
	return sum / total
}
