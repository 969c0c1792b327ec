package format

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

var goBench = Format{
	Name:  "go",
	About: "go test -bench, also with -json",
	isStream: func(_ *input, head []byte) bool {
		if isJSON(head) {
			return isGoTestJSON(head)
		}
		return bytes.Contains(head, []byte("Benchmark")) && goResults.Match(head)
	},
	readStream: readGoBench,
	isLog:      true,
}

var (
	goResults  = regexp.MustCompile(`(?m)^(?:Benchmark\S*\s+\d+\s+[\d.e+]+ \S+|--- FAIL: Benchmark)`)
	goName     = regexp.MustCompile(`^Benchmark(?:[^a-z\s]\S*)?`)
	goNumbers  = regexp.MustCompile(`^\s+\d+(?:\s|$)`)
	goOrphan   = regexp.MustCompile(`^\s*\d+\s+[\d.]+ ns/op`)
	goFailure  = regexp.MustCompile(`--- FAIL: Benchmark(\S+)`)
	goFileLine = regexp.MustCompile(`^(?:[a-z][^\sA-Z:]*:(?:\s|$)|Unit\s)`)
)

func isGoTestJSON(head []byte) bool {
	line, _, _ := bytes.Cut(head[:min(len(head), 512)], []byte{'\n'})
	return bytes.Contains(line, []byte(`"Action":`)) && (bytes.Contains(line, []byte(`"Package":`)) || bytes.Contains(line, []byte(`"ImportPath":`)))
}

// A goOutput collects the lines that benchfmt should see. That spares it long
// lines, and finds what it does not look for: failures and where a process ends.
type goOutput struct {
	in   *input
	text bytes.Buffer
	// places has the file's line and the process for each line of text.
	places           []struct{ line, process int }
	process, results int
	// pending is a name whose numbers the benchmark's own output has pushed to a later line.
	pending  string
	failures []string
}

func (g *goOutput) add(text string, line int) {
	text = source.ToUTF8(strings.TrimRight(text, " \t\r\n"))
	name := goName.FindString(text)
	if failure := goFailure.FindStringSubmatch(text); failure != nil {
		g.failures = append(g.failures, failure[1])
		return
	}
	if ends := text == "PASS" || text == "FAIL" || strings.HasPrefix(text, "ok  ") || strings.HasPrefix(text, "goos:"); ends && g.results > 0 {
		g.process, g.results = g.process+1, 0
	}
	switch {
	case strings.HasPrefix(text, "panic:") || strings.HasPrefix(text, "fatal error:"):
		g.in.Problem(line, "the benchmark crashed, and later results are missing: %.200s", text)
		return
	case name != "" && goNumbers.MatchString(text[len(name):]):
		g.pending = ""
		g.results++
	case name != "" && name != "Benchmark":
		g.pending = name
		return
	case g.pending != "" && goOrphan.MatchString(text):
		text, g.pending = g.pending+" "+text, ""
		g.results++
	case !goFileLine.MatchString(text) || g.pending != "" || len(text) > 1000:
		return
	}
	g.text.WriteString(text + "\n")
	g.places = append(g.places, struct{ line, process int }{line, g.process})
}

func readGoBench(in *input) error {
	g, wrapped := &goOutput{in: in}, isJSON(in.Content.Head())
	partial := map[string]string{}
	err := source.Lines(in.Content, in.File.Limits, func(text []byte, line int) error {
		if !wrapped || !bytes.HasPrefix(text, []byte("{")) {
			g.add(string(text), line)
			return nil
		}
		event, err := jsondoc.ParseDocument(text)
		if err != nil {
			in.Problem(line, "%s", scan.ProblemOf("", err).Message)
			return nil
		}
		// A result is printed in two parts: the name before the run, the numbers after.
		pkg := event.Get("Package").Text()
		if partial[pkg] += event.Get("Output").Text(); strings.HasSuffix(partial[pkg], "\n") {
			for text := range strings.Lines(partial[pkg]) {
				g.add(text, line)
			}
			partial[pkg] = ""
		}
		return nil
	})
	if err != nil {
		return err
	}
	return g.emit()
}

// A goSeries is the results of one benchmark in one process.
type goSeries struct {
	config record.Fields
	count  int
	values record.Map[[]float64]
}

func (g *goOutput) emit() error {
	var all []*goSeries
	index := map[string]*goSeries{}
	results := benchfmt.NewReader(&g.text, "")
	for results.Scan() {
		_, line := results.Result().Pos()
		place := g.places[line-1]
		switch result := results.Result().(type) {
		case *benchfmt.SyntaxError:
			g.in.Problem(place.line, "not a whole Go benchmark line: %s", result.Msg)
		case *benchfmt.Result:
			fields := goConfig(result)
			key := strconv.Itoa(place.process) + settings.Key(fields)
			if index[key] == nil {
				index[key] = &goSeries{config: fields}
				all = append(all, index[key])
			}
			index[key].add(result.Values)
		}
	}
	if err := results.Err(); err != nil {
		return err
	}
	for _, series := range all {
		g.in.Emit(series.run(results.Units()))
	}
	for _, name := range g.failures {
		run := &record.Run{Config: named(name)}
		scan.Fail(run, "go test reported FAIL")
		g.in.Emit(run)
	}
	if len(all)+len(g.failures) == 0 {
		return scan.NotResult("it holds no benchmark results")
	}
	return nil
}

func goConfig(result *benchfmt.Result) record.Fields {
	base, parts := result.Name.Parts()
	name, fields := string(base), named("-")
	for _, part := range parts {
		key, value, isSetting := strings.Cut(string(part[1:]), "=")
		switch {
		case part[0] == '-':
			fields.Set("gomaxprocs", record.Infer(key))
		case isSetting && key != "":
			addLabel(&fields, key, record.Text(value))
		default:
			name += string(part)
		}
	}
	fields.Set("name", record.Text(name))
	for _, setting := range result.Config {
		addLabel(&fields, setting.Key, record.Text(string(setting.Value)))
	}
	return fields
}

func (s *goSeries) add(values []benchfmt.Value) {
	for _, v := range values {
		if v.OrigUnit != "" {
			v.Value, v.Unit = v.OrigValue, v.OrigUnit
		}
		if math.IsInf(v.Value, 0) {
			continue
		}
		s.values.Set(v.Unit, append(padded(s.values.Get(v.Unit), s.count)[:s.count], v.Value))
	}
	s.count++
}

func padded(values []float64, n int) []float64 {
	for len(values) < n {
		values = append(values, math.NaN())
	}
	return values
}

func (s *goSeries) run(metadata benchfmt.UnitMetadataMap) *record.Run {
	run := &record.Run{Config: s.config, InOrder: true}
	for _, measure := range s.values {
		name := measure.Key
		switch name {
		case "ns/op":
			name = "time"
		case "B/op":
			name = "memory"
		case "allocs/op":
			name = "allocs"
		case "MB/s":
			name = "throughput"
			run.Ungraded = append(run.Ungraded, name)
		}
		addRepeats(run, name, padded(measure.Value, s.count), measure.Key)
		if better := metadata.Get(measure.Key, "better"); better != nil && (better.Value == record.Higher || better.Value == record.Lower) {
			run.Better.Set(name, better.Value)
		}
	}
	return run
}
