package micro

import (
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

var (
	// goName matches a benchmark's name at the start of a line. As in Go, no small letter follows "Benchmark".
	goName = parse.NewPattern(`^Benchmark(?:[^a-z\s]\S*)?`)
	// goNameAfterOutput matches a name and the tab after it, where output without a newline has come first.
	goNameAfterOutput = parse.NewPattern(`Benchmark[A-Z\d_]\S* *\t`)
	// goIterations matches the count that follows the name in a result.
	goIterations = parse.NewPattern(`^\s+\d+(?:\s|$)`)
	// goNumbers matches the count and the start of the first value.
	goNumbers = parse.NewPattern(`^\s+\d+\s+(?:[-+.]?\d|NaN|[-+]?Inf)`)
	// goLateNumbers matches a result that the benchmark's own output has parted from its name.
	goLateNumbers = parse.NewPattern(`(?:^\s*\d+\s+|\d+\t\s*)[\d.]+ ns/op.*`)
	// goSetting matches a line that applies to the results after it: "key: value", or "Unit ...".
	goSetting = parse.NewPattern(`^(?:[a-z][^\sA-Z:]*:(?:\s|$)|Unit\s)`)
	goUnit    = parse.NewPattern(`^Unit\s+\S+\s+\w+=`)
)

const (
	// maxGoSettingLength is the length beyond which a line is taken for a program's output, and not a setting.
	maxGoSettingLength = 1000
	// maxGoExcerpt is how many characters of a line a message quotes.
	maxGoExcerpt = 200
)

// A goOutput collects the lines that benchfmt should see. That spares it long lines,
// and finds what it does not look for: failures, crashes and where a process ends.
type goOutput struct {
	in    *scan.Input
	lines []goLine

	// process is the current process, and ended holds those before it.
	process *goProcess
	ended   []*goProcess
	// hasFaults says that a failed process has been reported.
	hasFaults bool

	// pending is the benchmark whose name has come, and whose numbers have not. Its name is "" if there is none.
	pending goLine
	// last is the last line that is not blank.
	last source.Line
	// endsInNewline is set once all has been read. Events need no newline, as their JSON shows them whole.
	endsInNewline bool
}

// A goLine is a result, a setting, or the end of a process.
type goLine struct {
	// name is a result's name, and text is the rest of the line.
	name string
	text string

	number  int
	process *goProcess
	isEnd   bool
}

func readGoOutput(in *scan.Input) (*goOutput, error) {
	output := &goOutput{in: in, process: newGoProcess()}
	events := newGoEvents(output)
	hasEvents := in.Head().IsJSON()

	lastNumber := 0
	content := &endReader{reader: in.Content}
	err := source.ReadLines(content, in.File.Limits, source.LineOptions{}, func(line source.Line) error {
		lastNumber = line.Number

		// Plain lines, such as a compiler's errors, may stand among the events.
		if hasEvents && strings.HasPrefix(line.Text, "{") {
			events.add(line)
		} else {
			output.addLine(line.Text, line.Number)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	output.endsInNewline = hasEvents || content.last == '\n'
	events.finish(lastNumber)
	output.checkEnding()
	output.endProcess()
	return output, nil
}

// addLine takes a line that go test printed.
func (g *goOutput) addLine(printed string, number int) {
	if !strings.HasPrefix(printed, "Benchmark") {
		if place := goNameAfterOutput().FindStringIndex(printed); place != nil {
			printed = printed[place[0]:]
		}
	}

	text := strings.TrimRight(printed, " \t\r\n")
	if text == "" {
		return
	}
	g.last = source.Line{Number: number, Text: text}

	name := goName().FindString(text)
	rest := text[len(name):]
	switch {
	case name != "" && goNumbers().MatchString(rest):
		g.dropPending()
		g.addResult(name, rest, number)
	case name != "" && name != "Benchmark":
		// Go prints the name, runs the benchmark, and then prints the numbers. Anything may come between.
		g.dropPending()
		g.pending = goLine{name: name, text: printed[len(name):], number: number, process: g.process}
		g.addOther(strings.TrimSpace(rest), number)
	default:
		g.addOther(text, number)
	}
}

func (g *goOutput) addResult(name, numbers string, number int) {
	if g.process.hasVerdict {
		g.endProcess()
	}
	g.process.names[name] = true
	g.lines = append(g.lines, goLine{name: name, text: numbers, number: number, process: g.process})
}

// addOther takes text that does not start with a benchmark's name.
func (g *goOutput) addOther(text string, number int) {
	if g.addVerdict(text, number) || g.addDeath(text, number) {
		return
	}

	if strings.HasPrefix(text, "goos:") {
		g.addHeader()
	} else if strings.HasPrefix(text, "goarch:") {
		g.process.hasWholeHeader = g.process.hasHeader
	}

	// Until a benchmark's numbers come, all else is its own output.
	isOwnOutput := g.pending.name != "" && !goUnit().MatchString(text)
	if isOwnOutput {
		g.addLateNumbers(goLateNumbers().FindString(text), number)
	} else if len(text) <= maxGoSettingLength && goSetting().MatchString(text) {
		g.lines = append(g.lines, goLine{text: text, number: number, process: g.process})
	}
}

// addHeader takes the first line that a process prints about itself. Only a failure can come before that.
func (g *goOutput) addHeader() {
	if g.process.hasBegun() || g.process.hasVerdict {
		g.endProcess()
	}
	g.dropPending()
	g.process.hasHeader = true
}

func (g *goOutput) addLateNumbers(numbers string, number int) {
	if numbers == "" {
		return
	}
	name := g.pending.name
	g.pending = goLine{}
	g.addResult(name, " "+numbers, number)
}

// dropPending gives up waiting for a benchmark's numbers, as the output has gone on to something else.
func (g *goOutput) dropPending() {
	pending := g.pending
	g.pending = goLine{}

	// With -v, Go also prints the bare name of each benchmark, which promises no numbers.
	if startsGoResult(pending.text) {
		g.in.Problem(pending.number, "not a whole Go benchmark line: %s has no result", goExcerpt(pending.name))
	}
}

// startsGoResult reports whether what follows a name is the start of a result, and not prose or nothing.
func startsGoResult(rest string) bool {
	return strings.HasPrefix(strings.TrimLeft(rest, " "), "\t") || goIterations().MatchString(rest)
}

// isRunningBenchmark reports whether Go has announced a benchmark that has not ended.
func (g *goOutput) isRunningBenchmark() bool {
	isBareName := strings.TrimSpace(g.pending.text) == ""
	return g.pending.name != "" && (isBareName || startsGoResult(g.pending.text))
}

// endProcess reports what went wrong in the current process, and starts the next.
func (g *goOutput) endProcess() {
	process := g.process
	if fault := process.fault; fault.message != "" {
		g.in.BadLine(fault.line, fault.message)
		g.hasFaults = true

		if g.isRunningBenchmark() {
			g.addFailure(g.pending.name, "the process ended while it ran")
		}
		g.pending = goLine{}
	}
	g.dropPending()

	g.lines = append(g.lines, goLine{process: process, isEnd: true})
	g.ended = append(g.ended, process)
	g.process = newGoProcess()
}

func goExcerpt(text string) string {
	return phrase.Shorten(strings.Join(strings.Fields(text), " "), maxGoExcerpt)
}
