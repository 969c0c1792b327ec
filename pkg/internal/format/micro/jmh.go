package micro

import (
	"errors"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/secret"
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

var (
	jmhCircumstances = []string{"jmhVersion", "jdkVersion", "vmName", "vmVersion"}
	// jmhNotSettings are the members of an entry that are read apart, or left out. The number
	// of forks is that of the repeats, and the JVM's path may hold a user's name.
	jmhNotSettings = []string{"benchmark", "params", "primaryMetric", "secondaryMetrics", "forks", "jvm", "jvmArgs"}
)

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
	if isJMHThroughput(primary.unit, entry["mode"].Text()) {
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

	jvmArgs := jvmArgsSetting(entry["jvmArgs"])
	for fork, iterations := range withMissingForks(primary.forks, entry["forks"]) {
		run := in.NewDraft()
		run.InOrder = true
		run.Config = slices.Clone(config)
		run.Roles.Set("threads", record.RoleLoad)
		scan.CopyKeys(&run.Meta, entry, jmhCircumstances...)
		run.KeepSetting("jvmArgs", jvmArgs)
		run.KeepSettings("", doc, jmhNotSettings...)
		run.DeclareMeta("measurementBatchSize", record.RoleWorkload)

		run.AddRepeats(primary.name, iterations, primary.unit)
		run.Better.Set(primary.name, better)
		checkJMHFork(run, iterations)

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

// jvmArgsSetting joins the JVM's arguments. Properties such as -Ddb.key=... are a usual way to pass a credential.
func jvmArgsSetting(list jsondoc.Node) record.Value {
	args := lists.Map(list.Items(), jsondoc.Node.Text)
	for i, arg := range args {
		option, value, hasValue := strings.Cut(arg, "=")
		property, isProperty := strings.CutPrefix(option, "-D")
		if !isProperty || !hasValue {
			continue
		}

		if strings.HasSuffix(strings.ToLower(property), "key") {
			args[i] = option + "=" + secret.Withhold(value)
		} else {
			args[i] = option + "=" + secret.Clean(property, value)
		}
	}
	return record.Text(strings.Join(args, " "))
}

// isJMHThroughput goes by the unit, such as ops/s or ms/op, and by the mode only if that says nothing.
func isJMHThroughput(unit, mode string) bool {
	switch {
	case strings.HasPrefix(unit, "ops/"):
		return true
	case strings.HasSuffix(unit, "/op"):
		return false
	}
	return mode == "thrpt"
}

// withMissingForks adds one empty fork if there are fewer than the entry announces.
func withMissingForks(forks [][]float64, announced jsondoc.Node) [][]float64 {
	if count, _ := announced.Int(); count > len(forks) {
		return append(forks, nil)
	}
	return forks
}

func checkJMHFork(run *scan.Draft, iterations []float64) {
	switch {
	case len(run.Metrics) == 0:
		run.Fail("the fork has no finite score")
	case slices.ContainsFunc(iterations, math.IsNaN):
		run.Flags = []record.Flag{{
			Type:    record.FlagIncomplete,
			Message: "some iterations have no finite score, and the mean leaves them out",
		}}
	}
}

// secondaryJMHMetrics reads what profilers added. Older versions of JMH start those names with a dot.
func secondaryJMHMetrics(object jsondoc.Node) []jmhMetric {
	var metrics []jmhMetric
	for key, node := range object.Members() {
		name := strings.TrimLeft(key, "·")
		if name == "time" || name == "throughput" {
			// These are the names of the primary metric.
			name = "secondary_" + name
		}
		metrics = append(metrics, newJMHMetric(name, node))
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
