package micro

import (
	"errors"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Pytest reads pytest-benchmark's JSON. A file is one process, with a run for each test.
var Pytest = scan.Format{
	Name:  "pytest",
	About: "pytest-benchmark's JSON",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("machine_info") && doc.Has("benchmarks") },
		NewReader: scan.EachDocument(readPytest),
	},
}

func readPytest(in *scan.Input, doc jsondoc.Node) error {
	session := doc.Index()
	tests := session["benchmarks"].Items()
	if len(tests) == 0 {
		return errors.New("there are no pytest-benchmark results")
	}

	machine := session["machine_info"].Index()
	for _, test := range tests {
		name := test.First("fullname", "name").Text()
		run := newRun(in, name)
		run.Time = scan.StampOf(session["datetime"])
		if run.Time != "" {
			// A session measures each test once, so its time and the name are as good as an id.
			run.ProducerID = name
		}

		addPytestParams(run, test.Get("params"))
		scan.CopyKeys(&run.Meta, machine, "node", "machine", "python_implementation", "python_version")
		run.Meta.Set("commit", scan.Setting(session["commit_info"].Get("id")))
		addPytestMetrics(run, test.Get("stats").Index(), in.File.Name)
		in.EmitDraft(run)
	}
	return nil
}

func addPytestParams(run *scan.Draft, params jsondoc.Node) {
	for key, value := range params.Members() {
		// An object's repr holds its address, which differs in every process.
		if !strings.HasPrefix(value.Text(), "UNSERIALIZABLE[") {
			scan.AddLabel(&run.Config, key, scan.Setting(value))
		}
	}
}

func addPytestMetrics(run *scan.Draft, summary scan.Members, fileName string) {
	run.AddMetric("time", summary["mean"].Number(), "s")
	run.AddExtra("time_median", summary["median"].Number(), "s")
	run.AddExtra("time_min", summary["min"].Number(), "s")
	run.AddExtra("throughput", summary["ops"].Number(), "ops/s")
	if run.WantsExtra() {
		// The throughput is only the inverse of the time.
		run.Ungraded = []string{"throughput"}
	}

	// A file need not list the single rounds at all.
	rounds := scan.Numbers(summary["data"])
	isComplete := float64(len(rounds)) == summary["rounds"].Number() && !slices.ContainsFunc(rounds, math.IsNaN)
	switch {
	case !run.HasMetric("time"):
		run.Fail("it has no mean time")
	case len(rounds) > 0 && !isComplete:
		run.Flags = []record.Flag{{
			Type:    record.FlagNote,
			Source:  fileName,
			Message: "the file's list of rounds is incomplete, so only its mean is used",
		}}
	case len(rounds) > 1:
		run.Repeats.Set("time", rounds)
	}
}
