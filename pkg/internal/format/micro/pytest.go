package micro

import (
	"errors"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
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
	tests := lists.Map(session["benchmarks"].Items(), newPytestTest)
	if len(tests) == 0 {
		return errors.New("there are no pytest-benchmark results")
	}

	circumstances := pytestCircumstances(session)
	patterns := pytestPatterns(tests)
	for i, test := range tests {
		run := in.NewDraft()
		run.Config = test.config
		run.NamePattern = patterns[i]
		run.Time = scan.StampOf(session["datetime"])
		if run.Time != "" {
			// A session measures each test once, so its time and the name are as good as an id.
			run.ProducerID = test.name.fixed + test.name.text
		}

		run.Meta = slices.Clone(circumstances)
		run.KeepSettings("", test.Get("options"))
		keepPytestExtraInfo(run, test.Get("extra_info"))

		addPytestMetrics(run, test.Get("stats").Index(), in.File.Name)
		if test.Get("has_error").True() {
			run.Fail("the test raised an error")
		}
		in.EmitDraft(run)
	}
	return nil
}

// pytestCircumstances returns where a session ran, and on which code.
func pytestCircumstances(session scan.Members) record.Fields {
	machine := session["machine_info"].Index()

	var meta record.Fields
	scan.CopyKeys(&meta, machine, "node", "machine", "python_implementation", "python_version")
	meta.Set("commit", scan.Setting(session["commit_info"].Get("id")))
	meta.Set("cpu", scan.Setting(machine["cpu"].First("brand_raw", "brand")))
	meta.Set("num_cpus", scan.Setting(machine["cpu"].Get("count")))
	meta.Set("os", scan.Setting(machine["system"]))
	meta.Set("kernel", scan.Setting(machine["release"]))
	meta.Set("pytest_benchmark_version", scan.Setting(session["version"]))
	return meta
}

// keepPytestExtraInfo keeps what a test noted about itself.
func keepPytestExtraInfo(run *scan.Draft, info jsondoc.Node) {
	before := len(run.Meta)
	keepContext(run, info)

	for _, field := range run.Meta[before:] {
		if looksMeasured(field.Key, field.Value) {
			run.Roles.Set(field.Key, record.RolePerRun)
		}
	}
}

// measuredKey matches the names of measurements whose direction is not known.
var measuredKey = parse.NewPattern(`(?i)(?:^|_)(?:peak|mem|used|usage|mean|avg|median|p\d\d)(?:_|$)`)

// looksMeasured finds the measurements that tests note beside their settings: fractions, and numbers named as metrics.
func looksMeasured(key string, value record.Value) bool {
	number, isNumber := value.Float()
	if !isNumber {
		return false
	}
	return number != math.Trunc(number) || unit.Better(key, "") != "" || measuredKey().MatchString(key)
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
