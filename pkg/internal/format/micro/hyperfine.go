package micro

import (
	"bytes"
	"errors"
	"math"
	"regexp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// Hyperfine reads hyperfine's JSON export, alone or amid its screen output.
// Each execution of a command is a process, and so a run.
var Hyperfine = scan.Format{
	Name:  "hyperfine",
	About: "hyperfine --export-json",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return doc.Has("results.0.command") && doc.Has("results.0.mean") },
		NewReader: newHyperfineReader,
	},
	Text: &scan.Text{
		Match: func(head scan.Head) bool { return hyperfineHeading.MatchString(head.FirstLine()) },
		Read:  readHyperfineScreen,
	},
}

// hyperfineHeading is the first line that hyperfine shows. Older versions have the "#".
var hyperfineHeading = regexp.MustCompile(`^Benchmark #?1: `)

// A hyperfineReader reads the exports in one file. hyperfine exports all results so
// far after each command, and a pipe keeps every export, so most results come again.
type hyperfineReader struct {
	in *scan.Input
	// previous has a hash of each result in the export before.
	previous []string
}

func newHyperfineReader(in *scan.Input) scan.DocumentReader {
	r := &hyperfineReader{in: in}
	return func(doc scan.Document) error { return r.readExport(doc.Node) }
}

func (r *hyperfineReader) readExport(doc jsondoc.Node) error {
	results := doc.Get("results").Items()
	if len(results) == 0 {
		return errors.New("there are no hyperfine results")
	}

	hashes := lists.Map(results, func(result jsondoc.Node) string { return scan.ID(result.Raw()) })
	for i, result := range results {
		isRepeated := i < len(r.previous) && r.previous[i] == hashes[i]
		if !isRepeated {
			r.readResult(result.Index())
		}
	}
	r.previous = hashes
	return nil
}

// readResult emits a run for each execution of one command.
func (r *hyperfineReader) readResult(result scan.Members) {
	command := result["command"].Text()
	config := named(command)
	scan.CopyLabels(&config, result["parameters"])

	times := scan.Numbers(result["times"])
	if len(times) == 0 {
		r.in.Problem(0, "the result for %q has no times", command)
	}

	// Older versions have neither of these lists.
	memory := scan.Numbers(result["memory_usage_byte"])
	exitCodes := result["exit_codes"].Items()

	for i, seconds := range times {
		run := r.in.NewDraft()
		run.InOrder = true
		run.Config = slices.Clone(config)
		run.AddMetric("time", seconds, "s")
		if i < len(memory) && memory[i] > 0 {
			run.AddMetric("memory", memory[i], "B")
			run.Ungraded = []string{"memory"}
		}

		hasExitCode := i < len(exitCodes)
		switch {
		case hasExitCode && !exitCodes[i].Exists():
			run.Fail("the command was killed by a signal")
		case hasExitCode && exitCodes[i].Number() != 0:
			run.Fail("the command exited with status %s", exitCodes[i].Text())
		case math.IsNaN(seconds):
			run.Fail("its time is not a number")
		}
		r.in.EmitDraft(run)
	}
}

// readHyperfineScreen reads exports to stdout, which stand among the text for people.
func readHyperfineScreen(in *scan.Input) error {
	exports, err := exportsOnScreen(in)
	if err != nil {
		return err
	}
	if len(bytes.TrimSpace(exports)) == 0 {
		return scan.NotResult(
			"it is hyperfine's screen output, which lacks the single times; add --export-json /dev/stdout")
	}

	r := &hyperfineReader{in: in}
	decoder := jsondoc.NewDecoder(bytes.NewReader(exports))
	return decoder.Each(false, func(int, bool) error {
		doc, err := decoder.Pruned(nil)
		if err != nil || !doc.Has("results") {
			return err
		}
		return r.readExport(doc)
	})
}

// exportsOnScreen returns the lines from each "{" to its "}". Blank lines stand in
// for all others, so that an error in the JSON names the right line.
func exportsOnScreen(in *scan.Input) ([]byte, error) {
	var exports []byte
	inExport := false
	err := in.Lines(func(line source.Line) error {
		if inExport || line.Text == "{" {
			exports = append(exports, line.Text...)
			inExport = line.Text != "}"
		}
		exports = append(exports, '\n')
		return nil
	})
	return exports, err
}
