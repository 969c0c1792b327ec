package micro

import (
	"errors"
	"maps"
	"math"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Pyperf reads the JSON of pyperf and pyperformance. Each worker process is a run, whose values are its repeats.
var Pyperf = scan.Format{
	Name:  "pyperf",
	About: "pyperf's and pyperformance's JSON",
	JSON: &scan.JSON{
		Match:     isPyperf,
		NewReader: scan.EachDocument(readPyperf),
	},
}

// The rest of the metadata differs between processes, or is a path that may hold a user's name.
var (
	pyperfCircumstances = []string{
		"hostname", "platform", "cpu_model_name", "cpu_count", "cpu_affinity", "aslr", "python_compiler",
		"perf_version", "performance_version", "commit_branch",
	}
	pyperfSettings = []string{
		"python_implementation", "python_version", "python_gc", "hooks", "command",
		"timeit_stmt", "timeit_setup", "timeit_teardown", "timeit_duplicate",
	}
)

func isPyperf(doc jsondoc.Node) bool {
	firstRun := doc.Get("benchmarks.0.runs.0")
	return doc.Has("version") && firstRun.First("values", "samples", "warmups").IsArray()
}

func readPyperf(in *scan.Input, doc jsondoc.Node) error {
	benchmarks := doc.Get("benchmarks").Items()
	if len(benchmarks) == 0 {
		return errors.New("there are no pyperf results")
	}

	common := withPyperfMetadata(nil, doc)
	for _, benchmark := range benchmarks {
		readPyperfBenchmark(in, benchmark, withPyperfMetadata(common, benchmark))
	}
	return nil
}

// withPyperfMetadata adds the metadata of a file, a benchmark or a process to that of the level above it.
func withPyperfMetadata(outer scan.Members, level jsondoc.Node) scan.Members {
	merged := scan.Members{}
	maps.Copy(merged, outer)
	maps.Insert(merged, level.Get("metadata").Members())
	return merged
}

func readPyperfBenchmark(in *scan.Input, benchmark jsondoc.Node, metadata scan.Members) {
	isMeasured := false
	for _, process := range benchmark.Get("runs").Items() {
		// Early versions call the values samples. A process without any only calibrated the loops.
		values := scan.Numbers(process.First("values", "samples"))
		if len(values) == 0 {
			continue
		}
		isMeasured = true

		own := withPyperfMetadata(metadata, process)
		run := newPyperfRun(in, own)
		addPyperfValues(run, values, own["unit"].Text())
		in.EmitDraft(run)
	}

	if !isMeasured {
		run := newPyperfRun(in, metadata)
		run.Fail("no process measured a value")
		in.EmitDraft(run)
	}
}

func newPyperfRun(in *scan.Input, metadata scan.Members) *scan.Draft {
	name := metadata["name"].Text()

	run := newRun(in, name)
	run.InOrder = true
	run.Time = scan.StampOf(metadata["date"])
	if run.Time != "" {
		// The uptime tells processes apart where the date is only to the second.
		run.ProducerID = name + metadata["uptime"].Raw() + metadata["duration"].Raw()
	}

	scan.CopyKeys(&run.Meta, metadata, pyperfCircumstances...)
	run.KeepSettings("commit", metadata["commit_id"])
	for _, key := range pyperfSettings {
		run.KeepSettings(key, metadata[key])
	}
	return run
}

func addPyperfValues(run *scan.Draft, values []float64, unitName string) {
	switch unitName {
	case "", "second":
		run.AddRepeats("time", values, "s")
	case "byte":
		run.AddRepeats("memory", values, "B")
	case "integer":
		run.AddRepeats("value", values, "")
		run.Better.Set("value", record.Lower)
	default:
		run.AddRepeats("value", values, unitName)
	}

	if slices.ContainsFunc(values, math.IsNaN) {
		run.Fail("one of its values is not a number")
	}
}
