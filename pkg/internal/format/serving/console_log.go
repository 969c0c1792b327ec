package serving

import (
	"bytes"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A line may start with anything, such as a time or a container's name, so these patterns hold only its end.
var (
	blockHeading = parse.NewPattern(`===\s*Serving Benchmark Result\s*=+\s*$`)
	blockEnd     = parse.NewPattern(`^[^=]*={20,}\s*$`)
	blockSection = parse.NewPattern(`---Time to First Token-+\s*$`)
	warmupStart  = parse.NewPattern(`Starting (?:initial single prompt test run|warmup with \d+ sequences)\.+\s*$`)
	mainStart    = parse.NewPattern(`Starting main benchmark run\.+\s*$`)

	// printedArguments matches the arguments that a benchmark or a server prints as it starts.
	printedArguments = parse.NewPattern(`\b((?:Namespace|ServerArgs)\(.*\))\s*$|non-default args: (\{.*\})\s*$`)
)

var consoleClues = source.NewNeedles(
	"Serving Benchmark Result", "Time to First Token--", "Starting initial single", "Starting warmup with",
	"Starting main benchmark",
)

func isConsoleLog(head scan.Head) bool {
	text := source.PlainSpaces(head.Bytes)
	if !consoleClues.In(text) {
		return false
	}

	// Source code holds these words too, so each line is looked at as it will be read.
	found := false
	look := func(line source.Line) error {
		for _, pattern := range []parse.Pattern{blockHeading, blockSection, warmupStart, mainStart} {
			found = found || pattern().MatchString(line.Text)
		}
		return nil
	}
	// Only a line beyond the limits fails, and no line after it could be read.
	_ = source.ReadLines(bytes.NewReader(text), head.File.Limits, source.LineOptions{Holding: consoleClues}, look)
	return found
}

// A stage is how far a benchmark has come.
type stage int

const (
	notStarted stage = iota
	warmingUp
	running
	printing
)

// A printedBenchmark is what a log shows of one benchmark.
type printedBenchmark struct {
	// line is where its block starts. Without a block, it is where the benchmark does.
	line  int
	stage stage

	namespace jsondoc.Node
	command   command
	// server holds the arguments of the server that the log last showed to start.
	server jsondoc.Node
	// headings holds the settings in the script's headings so far.
	headings record.Fields
	// announced holds the load as it is printed before the benchmark runs, under the JSON's keys.
	announced scan.Members
	// figures holds the lines of the block, under the JSON's keys. It is nil if there was no block.
	figures scan.Members
	// labels holds the words that the block has for each of the figures.
	labels map[string]string
	// damaged says that a line of the block could not be read.
	damaged bool
}

// A consoleLog finds the benchmarks in the lines of a log.
type consoleLog struct {
	in            *scan.Input
	done          []*printedBenchmark
	current       printedBenchmark
	server        jsondoc.Node
	serverCommand serverCommand
	headings      record.Fields
	hasProblem    bool
}

func (l *consoleLog) readLine(line source.Line) error {
	text := line.Text
	// Plain searches spare most lines of a long log the patterns.
	has := func(clue string, pattern parse.Pattern) bool {
		return strings.Contains(text, clue) && pattern().MatchString(text)
	}

	switch {
	case has("Serving Benchmark Result", blockHeading):
		l.enter(printing, line.Number)
		l.current.figures = scan.Members{}
		l.current.labels = map[string]string{}
	case has("Starting ", warmupStart):
		l.enter(warmingUp, line.Number)
	case has("Starting ", mainStart):
		l.enter(running, line.Number)
	case has("Namespace(", printedArguments) || has("ServerArgs(", printedArguments) || has("args: ", printedArguments):
		l.readArguments(text)
	case l.current.stage == printing && has("===", blockEnd):
		l.endBlock()
	case l.current.stage == printing:
		l.readFigure(line)
	case has("First Token", blockSection):
		l.problem(line.Number, "the start of this result is missing")
		l.current = printedBenchmark{}
	default:
		l.readPreamble(text)
	}
	return nil
}

// enter moves on to a stage. If that has been passed already, another benchmark has begun.
func (l *consoleLog) enter(next stage, line int) {
	if l.current.stage >= next {
		l.abandon()
	}
	// They are taken now, since a benchmark is only seen to have failed after the next one's heading.
	l.current.headings = l.headings
	if l.current.stage == notStarted || next == printing {
		l.current.line = line
	}
	l.current.stage = next
}

// abandon ends a benchmark that started and did not finish.
func (l *consoleLog) abandon() {
	switch l.current.stage {
	case notStarted:
		return
	case printing:
		l.problem(l.current.line, "the result that starts here is cut short")
		l.current = printedBenchmark{}
	default:
		l.keepCurrent()
	}
}

func (l *consoleLog) keepCurrent() {
	benchmark := l.current
	benchmark.server = l.server
	l.done = append(l.done, &benchmark)
	l.current = printedBenchmark{}
}

func (l *consoleLog) problem(line int, format string, args ...any) {
	l.in.Problem(line, format, args...)
	l.hasProblem = true
}

// readArguments reads the line in which a benchmark or a server prints its arguments.
func (l *consoleLog) readArguments(text string) {
	match := printedArguments().FindStringSubmatch(text)
	arguments := parsePython(match[1] + match[2])

	isServer := match[2] != "" || arguments.Has("tp_size") || arguments.Has("tensor_parallel_size")
	switch {
	case arguments.Has("num_prompts") || arguments.Has("request_rate"):
		l.abandon()
		l.current.namespace = arguments
	case isServer:
		l.abandon()
		l.server = arguments
		l.serverCommand = serverCommand{}
	case strings.HasPrefix(match[1], "Namespace") && arguments.Has("model") && l.current.stage == notStarted:
		l.current.namespace = arguments
	}
}

// readPreamble reads a line outside the blocks, which may give a command or the load.
func (l *consoleLog) readPreamble(text string) {
	if startsCommand(text) {
		l.abandon()
	}
	isOfServer := l.readServerCommand(text)
	isOfBenchmark := l.current.command.readLine(text)
	if isOfServer || isOfBenchmark {
		return
	}
	l.headings = withHeading(l.headings, text)

	key, value, found := parseAnnouncement(text)
	if !found {
		return
	}
	if l.current.announced == nil {
		l.current.announced = scan.Members{}
	}
	l.current.announced[key] = value
}

// readServerCommand reports whether a line starts a server's command, or goes on with one.
func (l *consoleLog) readServerCommand(text string) bool {
	server, starts := parseServerCommand(text)
	if starts {
		l.abandon()
		l.serverCommand = server
	} else if !l.serverCommand.mayContinue || !l.serverCommand.goesOn(text) {
		return false
	}

	l.server = l.serverCommand.arguments()
	return true
}

// readFigure reads a line within a block. Lines that other programs wrote in between are passed over.
func (l *consoleLog) readFigure(line source.Line) {
	block := &l.current
	figure, found := findFigure(line.Text)
	if !found || block.damaged {
		return
	}

	value, err := figure.value()
	_, isRepeated := block.figures[figure.key]
	switch {
	case err != nil:
		l.problem(line.Number, "%v, so this result is left out", err)
		block.damaged = true
	case isRepeated:
		l.problem(line.Number, "%q is given twice in one result, so that is left out", figure.label)
		block.damaged = true
	default:
		block.figures[figure.key] = value
		block.labels[figure.key] = figure.label
	}
}

func (l *consoleLog) endBlock() {
	figures := l.current.figures
	hasThroughput := first(figures["request_throughput"], figures["output_throughput"]).Exists()

	switch {
	case l.current.damaged:
		l.current = printedBenchmark{}
	case !figures["completed"].Exists() || !hasThroughput:
		l.abandon()
	default:
		l.keepCurrent()
	}
}

// finish returns the benchmarks, once every line has been read.
func (l *consoleLog) finish() []*printedBenchmark {
	l.abandon()

	// Some scripts write each command after its result.
	commandsFollow := len(l.done) > 0 && !l.done[0].command.exists() && l.current.command.exists()
	if commandsFollow && !l.hasProblem {
		following := append(l.done[1:len(l.done):len(l.done)], &l.current)
		for i, next := range following {
			l.done[i].command = next.command
		}
	}
	return l.done
}

// arguments returns those that the benchmark printed, or else those of its command, unless its block belies them.
func (p *printedBenchmark) arguments() jsondoc.Node {
	if p.namespace.Exists() {
		return p.namespace
	}

	options := p.command.options()
	for _, key := range []string{"max_concurrency", "request_rate"} {
		given := options.Get(key)
		if given.IsNumber() && p.figures[key].IsNumber() && !isSameFigure(given, p.figures[key]) {
			return jsondoc.Node{}
		}
	}
	return options
}
