package format

import (
	"errors"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

var pytestBenchmark = Format{
	Name:    "pytest",
	About:   "pytest-benchmark's JSON",
	isDoc:   func(doc jsondoc.Node) bool { return doc.Has("machine_info") && doc.Has("benchmarks") },
	readDoc: readPytest,
}

func readPytest(in *input, doc jsondoc.Node) error {
	top := doc.Index()
	benchmarks := top["benchmarks"].Items()
	if len(benchmarks) == 0 {
		return errors.New("there are no pytest-benchmark results")
	}
	for _, b := range benchmarks {
		name, summary := b.First("fullname", "name").Text(), b.Get("stats").Index()
		run := &record.Run{Config: named(name), Time: scan.StampOf(top["datetime"])}
		for key, value := range b.Get("params").Members() {
			// An object's repr holds its address, which differs in every process.
			if !strings.HasPrefix(value.Text(), "UNSERIALIZABLE[") {
				addLabel(&run.Config, key, scan.Setting(value))
			}
		}
		copyKeys(&run.Meta, top["machine_info"].Index(), "node", "machine", "python_implementation", "python_version")
		run.Meta.Set("commit", scan.Setting(top["commit_info"].Get("id")))
		run.AddMetric("time", summary["mean"].Number(), "s")
		producerID := ""
		if run.Time != "" {
			producerID = name
		}
		in.Identify(run, producerID)
		rounds := numbersOf(summary["data"])
		switch {
		case len(run.Metrics) == 0:
			scan.Fail(run, "it has no mean time")
		case len(rounds) > 0 && (float64(len(rounds)) != summary["rounds"].Number() || slices.ContainsFunc(rounds, math.IsNaN)):
			run.Flags = []record.Flag{{Type: record.FlagNote, Source: in.File.Name, Message: "the file's list of rounds is incomplete, so only its mean is used"}}
		case len(rounds) > 1:
			run.Repeats.Set("time", rounds)
		}
		if in.Options.All {
			run.AddMetric("time_median", summary["median"].Number(), "s")
			run.AddMetric("time_min", summary["min"].Number(), "s")
			run.AddMetric("throughput", summary["ops"].Number(), "ops/s")
			run.Ungraded = []string{"throughput"}
		}
		in.Emit(run)
	}
	return nil
}
