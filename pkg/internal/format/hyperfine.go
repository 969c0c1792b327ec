package format

import (
	"errors"
	"math"
	"slices"

	"bx/pkg/internal/jsondoc"
	"bx/pkg/internal/reader"
	"bx/pkg/record"
)

var hyperfine = Format{
	Name:    "hyperfine",
	About:   "hyperfine --export-json",
	isDoc:   func(doc jsondoc.Node) bool { return doc.Has("results.0.command") && doc.Has("results.0.mean") },
	readDoc: readHyperfine,
}

func readHyperfine(in *input, doc jsondoc.Node) error {
	results := doc.Get("results").Items()
	if len(results) == 0 {
		return errors.New("there are no hyperfine results")
	}
	for _, result := range results {
		r := result.Index()
		config := named(r["command"].Text())
		copyLabels(&config, r["parameters"])
		times, memory, codes := numbersOf(r["times"]), numbersOf(r["memory_usage_byte"]), r["exit_codes"].Items()
		if len(times) == 0 {
			in.Problem(0, "the result for %q has no times", r["command"].Text())
		}
		for i, seconds := range times {
			run := &record.Run{Config: slices.Clone(config), InOrder: true}
			run.AddMetric("time", seconds, "s")
			if i < len(memory) && memory[i] > 0 {
				run.AddMetric("memory", memory[i], "B")
				run.Ungraded = []string{"memory"}
			}
			switch {
			case i < len(codes) && !codes[i].Exists():
				reader.Fail(run, "the command was killed by a signal")
			case i < len(codes) && codes[i].Number() != 0:
				reader.Fail(run, "the command exited with status %s", codes[i].Text())
			case math.IsNaN(seconds):
				reader.Fail(run, "its time is not a number")
			}
			in.Emit(run)
		}
	}
	return nil
}
