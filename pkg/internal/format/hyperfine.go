package format

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

var hyperfine = Format{
	Name:    "hyperfine",
	About:   "hyperfine --export-json",
	isDoc:   func(doc jsondoc.Node) bool { return doc.Has("results.0.command") && doc.Has("results.0.mean") },
	readDoc: readHyperfine,

	isStream:   func(_ *input, head []byte) bool { return hyperfineScreen.Match(head) },
	readStream: readHyperfineScreen,
}

var hyperfineScreen = regexp.MustCompile(`^(?:\x1b\[[0-9;]*m)*Benchmark (?:\x1b\[[0-9;]*m)*#?1(?:\x1b\[[0-9;]*m)*: `)

// readHyperfineScreen reads an export to stdout, which stands among the text for people.
func readHyperfineScreen(in *input) error {
	var exports bytes.Buffer
	inside, found := false, false
	err := source.Lines(in.Content, in.File.Limits, func(text []byte, _ int) error {
		if inside = inside || string(text) == "{"; inside {
			exports.Write(text)
			inside, found = string(text) != "}", true
		}
		// Blank lines stand in for the rest, so that an error names the right line.
		return exports.WriteByte('\n')
	})
	if err == nil && !found {
		return scan.NotResult("it is hyperfine's screen output, which lacks the single times; add --export-json /dev/stdout")
	}
	if err != nil {
		return err
	}
	decoder := jsondoc.NewDecoder(&exports)
	return decoder.Each(false, func(int, bool) error {
		doc, err := decoder.Pruned(nil)
		if err == nil && doc.Has("results") {
			err = readHyperfine(in, doc)
		}
		return err
	})
}

func readHyperfine(in *input, doc jsondoc.Node) error {
	results := doc.Get("results").Items()
	if len(results) == 0 {
		return errors.New("there are no hyperfine results")
	}
	// Given a file name, hyperfine exports all results so far after each command, and a pipe keeps every export.
	earlier := in.lastExport
	in.lastExport = nil
	for i, result := range results {
		if in.lastExport = append(in.lastExport, scan.ID(result.Raw())); i < len(earlier) && earlier[i] == in.lastExport[i] {
			continue
		}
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
				scan.Fail(run, "the command was killed by a signal")
			case i < len(codes) && codes[i].Number() != 0:
				scan.Fail(run, "the command exited with status %s", codes[i].Text())
			case math.IsNaN(seconds):
				scan.Fail(run, "its time is not a number")
			}
			in.Emit(run)
		}
	}
	return nil
}
