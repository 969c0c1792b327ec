package micro

import (
	"errors"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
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
		Match: func(head scan.Head) bool { return hyperfineHeading().MatchString(head.FirstLine()) },
		Read:  readHyperfineScreen,
	},
}

// hyperfineHeading is the first line that hyperfine shows. Older versions have the "#".
var hyperfineHeading = parse.NewPattern(`^Benchmark #?1: `)

// A hyperfineReader reads the exports in one file. hyperfine exports all results so
// far after each command, and a pipe keeps every export, so most results come again.
type hyperfineReader struct {
	in *scan.Input
	// previous has a hash of each result in the export before.
	previous []string
	// results counts the different results so far.
	results int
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

	members := lists.Map(results, jsondoc.Node.Index)
	commands := lists.Map(members, newHyperfineCommand)
	patterns := namePatterns(lists.Map(commands, func(c hyperfineCommand) filledName { return c.name }))
	peaks := inheritedPeaks(members)

	hashes := lists.Map(results, func(result jsondoc.Node) string { return scan.ID(result.Raw()) })
	for i, command := range commands {
		command.pattern = patterns[i]
		command.inheritedPeak = peaks[i]

		isRepeated := i < len(r.previous) && r.previous[i] == hashes[i]
		if !isRepeated {
			command.emit(r.in)
			r.results++
		}
	}
	r.previous = hashes
	return nil
}

// A hyperfineCommand is one element of "results".
type hyperfineCommand struct {
	result scan.Members
	config record.Fields
	name   filledName

	// These depend on the other commands too.
	pattern       string
	inheritedPeak float64
}

// newHyperfineCommand withholds a credential from both the command and its parameter, whichever shows it to be one.
func newHyperfineCommand(result scan.Members) hyperfineCommand {
	text := result["command"].Text()
	for key, node := range result["parameters"].Members() {
		if isLongSecret(key, node.Text()) {
			text = strings.ReplaceAll(text, node.Text(), secret.Withhold(node.Text()))
		}
	}

	// A parameter's place within a credential would hide that from a later scrub, so the pattern is made without any.
	command := hyperfineCommand{result: result, config: named(text), name: filledName{text: secret.Scrub(text)}}

	for key, node := range result["parameters"].Members() {
		value := scan.Setting(node)
		spelling := node.Text()
		if isInCredential(spelling, text) || isLongSecret(key, spelling) {
			spelling = secret.Withhold(spelling)
			value = record.Text(spelling)
		}
		if added, ok := addParam(&command.config, key, value); ok {
			command.name.values.Set(added, spelling)
		}
	}
	return command
}

// isLongSecret reports whether a parameter is a credential that is too long to stand in a command by chance.
func isLongSecret(key, value string) bool {
	const minLength = 8
	return len(value) >= minLength && secret.Is(key, value)
}

// isInCredential reports whether a value that looks harmless stands in a command only where a credential does.
func isInCredential(value, command string) bool {
	isLost := strings.Contains(command, value) && !strings.Contains(secret.Scrub(command), value)
	return isLost && secret.Scrub(value) == value
}

// emit sends on a run for each execution of the command.
func (c hyperfineCommand) emit(in *scan.Input) {
	times := scan.Numbers(c.result["times"])

	// Older versions have neither of these lists.
	memory := scan.Numbers(c.result["memory_usage_byte"])
	exitCodes := c.result["exit_codes"].Items()

	if len(times) == 0 {
		in.Problem(0, "the result for %q has no times", c.name.text)
	} else if len(exitCodes) > 0 && len(exitCodes) != len(times) {
		in.Problem(0, "the result for %q has %s, but %s",
			c.name.text, phrase.Count(len(times), "time"), phrase.Count(len(exitCodes), "exit code"))
	}

	for i, seconds := range times {
		run := in.NewDraft()
		run.InOrder = true
		run.Config = slices.Clone(c.config)
		run.NamePattern = c.pattern
		run.AddMetric("time", seconds, "s")
		if i < len(memory) && memory[i] > 0 {
			c.addMemory(run, memory[i])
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
		in.EmitDraft(run)
	}
}

func (c hyperfineCommand) addMemory(run *scan.Draft, peak float64) {
	if peak == c.inheritedPeak {
		run.Flags = []record.Flag{inheritedMemory}
		return
	}
	run.AddMetric("memory", peak, "B")
	run.Ungraded = []string{"memory"}
}
