package micro

import (
	"bytes"
	"regexp"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

var (
	// goName matches a benchmark's name at the start of a line. As in Go, no small letter follows "Benchmark".
	goName = regexp.MustCompile(`^Benchmark(?:[^a-z\s]\S*)?`)
	// goIterations matches the count that follows the name in a result.
	goIterations = regexp.MustCompile(`^\s+\d+(?:\s|$)`)
	// goNamelessResult matches a result whose name is on an earlier line.
	goNamelessResult = regexp.MustCompile(`^\s*\d+\s+[\d.]+ ns/op`)
	goFailure        = regexp.MustCompile(`--- FAIL: Benchmark(\S+)`)
	// goSetting matches a line that applies to the results after it: "key: value", or "Unit ...".
	goSetting = regexp.MustCompile(`^(?:[a-z][^\sA-Z:]*:(?:\s|$)|Unit\s)`)
)

// maxGoSettingLength is the length beyond which a line is taken for a program's output, and not a setting.
const maxGoSettingLength = 1000

// A goOutput collects the lines that benchfmt should see. That spares it long lines,
// and finds what it does not look for: failures, crashes and where a process ends.
type goOutput struct {
	in *scan.Input

	// text holds the chosen lines, and origins has an element for each of them.
	text    bytes.Buffer
	origins []goOrigin
	// failures are the names of the benchmarks that failed.
	failures []string

	// process numbers the current process. hasResults says that it has printed a result.
	process    int
	hasResults bool
	// pendingName is a name whose numbers the benchmark's own output has pushed to a later line.
	pendingName string
	// unfinished holds the start of a line for each package in go test -json.
	unfinished map[string]string
}

// A goOrigin is where a line came from.
type goOrigin struct {
	line    int
	process int
}

func readGoOutput(in *scan.Input) (*goOutput, error) {
	output := &goOutput{in: in, unfinished: map[string]string{}}
	hasEvents := in.Head().IsJSON()

	err := in.Lines(func(line source.Line) error {
		// Plain lines, such as a compiler's errors, may stand among the events.
		if hasEvents && strings.HasPrefix(line.Text, "{") {
			output.addEvent(line)
		} else {
			output.addLine(line.Text, line.Number)
		}
		return nil
	})
	return output, err
}

// addEvent takes a line of go test -json. A result comes in two events: the name
// before the benchmark runs, and the numbers after.
func (g *goOutput) addEvent(line source.Line) {
	event, err := jsondoc.ParseDocument([]byte(line.Text))
	if err != nil {
		g.in.BadLine(line.Number, scan.ProblemOf(g.in.File.Name, err).Message)
		return
	}

	pkg := event.Get("Package").Text()
	printed := g.unfinished[pkg] + event.Get("Output").Text()
	if !strings.HasSuffix(printed, "\n") {
		g.unfinished[pkg] = printed
		return
	}

	g.unfinished[pkg] = ""
	for text := range strings.Lines(printed) {
		g.addLine(text, line.Number)
	}
}

// addLine takes a line that go test printed.
func (g *goOutput) addLine(text string, number int) {
	text = strings.TrimRight(text, " \t\r\n")
	if failure := goFailure.FindStringSubmatch(text); failure != nil {
		g.failures = append(g.failures, failure[1])
		return
	}
	if g.hasResults && isBetweenGoProcesses(text) {
		g.process++
		g.hasResults = false
	}

	name := goName.FindString(text)
	switch {
	case strings.HasPrefix(text, "panic:") || strings.HasPrefix(text, "fatal error:"):
		g.in.Problem(number, "the benchmark crashed, and later results are missing: %.200s", text)
	case name != "" && goIterations.MatchString(text[len(name):]):
		g.keepResult(text, number)
	case name != "" && name != "Benchmark":
		g.pendingName = name
	case g.pendingName != "":
		// Until its numbers come, all else is the benchmark's own output.
		if goNamelessResult.MatchString(text) {
			g.keepResult(g.pendingName+" "+text, number)
		}
	case len(text) <= maxGoSettingLength && goSetting.MatchString(text):
		g.keep(text, number)
	}
}

// isBetweenGoProcesses reports whether a line ends one test binary's output, or starts the next one's.
func isBetweenGoProcesses(text string) bool {
	return text == "PASS" || text == "FAIL" || strings.HasPrefix(text, "ok  ") || strings.HasPrefix(text, "goos:")
}

func (g *goOutput) keepResult(text string, number int) {
	g.pendingName = ""
	g.hasResults = true
	g.keep(text, number)
}

func (g *goOutput) keep(text string, number int) {
	g.text.WriteString(text)
	g.text.WriteByte('\n')
	g.origins = append(g.origins, goOrigin{line: number, process: g.process})
}
