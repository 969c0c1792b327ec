package micro

import (
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// A goEvents turns the events of go test -json back into the lines that were printed.
type goEvents struct {
	output *goOutput
	// unfinished holds the start of a line for each package. A result comes in two
	// events: the name before the benchmark runs, and the numbers after.
	unfinished map[string]string
	// running holds the packages that have started and not ended.
	running map[string]bool
}

func newGoEvents(output *goOutput) *goEvents {
	return &goEvents{output: output, unfinished: map[string]string{}, running: map[string]bool{}}
}

func (e *goEvents) add(line source.Line) {
	in := e.output.in
	event, err := jsondoc.ParseDocument([]byte(line.Text))
	if err != nil {
		in.BadLine(line.Number, scan.ProblemOf(in.File.Name, err).Message)
		return
	}

	pkg := event.Get("Package").Text()
	e.unfinished[pkg] += event.Get("Output").Text()
	if strings.HasSuffix(e.unfinished[pkg], "\n") {
		e.flush(pkg, line.Number)
	}
	if event.Has("Test") {
		return
	}

	switch event.Get("Action").Text() {
	case "start":
		e.running[pkg] = true
	case "pass", "skip":
		delete(e.running, pkg)
		e.output.process.pass()
	case "fail", "build-fail":
		delete(e.running, pkg)
		e.flush(pkg, line.Number)
		e.output.addSummaryFail("FAIL "+event.First("Package", "ImportPath").Text(), line.Number)
	}
}

// flush passes on what a package has printed.
func (e *goEvents) flush(pkg string, number int) {
	for text := range strings.Lines(e.unfinished[pkg]) {
		e.output.addLine(text, number)
	}
	delete(e.unfinished, pkg)
}

// finish is called after the last line, which has the given number.
func (e *goEvents) finish(number int) {
	for _, pkg := range slices.Sorted(maps.Keys(e.unfinished)) {
		e.flush(pkg, number)
	}
	if len(e.running) > 0 {
		e.output.noteCutOff(number)
	}
}
