package micro

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"strings"

	"golang.org/x/perf/benchfmt"

	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Go reads the output of go test -bench, plain or within -json. Each benchmark of
// each process is a run, and the lines that -count gives are its repeats.
// gobench_output.go picks the lines that matter, and benchfmt parses those.
var Go = scan.Format{
	Name:  "go",
	About: "go test -bench, also with -json",
	Text:  &scan.Text{Match: isGoOutput, Read: readGo, MayBeJSON: true, Anywhere: true},
}

// goResultOrFailure matches a line that only a Go benchmark prints.
var goResultOrFailure = regexp.MustCompile(`(?m)^(?:Benchmark\S*\s+\d+\s+[\d.e+]+ \S+|--- FAIL: Benchmark)`)

// goEventStartSize is how much of a first line is searched for the keys of a go test -json event.
const goEventStartSize = 512

func isGoOutput(head scan.Head) bool {
	if !head.IsJSON() {
		// The plain search spares most files the slower pattern.
		return head.Contains("Benchmark") && goResultOrFailure.Match(head.Bytes)
	}

	start := head.Bytes[:min(len(head.Bytes), goEventStartSize)]
	line, _, _ := bytes.Cut(start, []byte{'\n'})
	event := scan.Head{Bytes: line}
	return event.Contains(`"Action":`) && event.Contains(`"Package":`, `"ImportPath":`)
}

func readGo(in *scan.Input) error {
	output, err := readGoOutput(in)
	if err != nil {
		return err
	}
	benchmarks, units, err := parseGoResults(in, output)
	if err != nil {
		return err
	}
	if len(benchmarks) == 0 && len(output.failures) == 0 {
		return scan.NotResult("it holds no benchmark results")
	}

	for _, benchmark := range benchmarks {
		in.EmitDraft(benchmark.run(in, units))
	}
	for _, name := range output.failures {
		run := newRun(in, name)
		run.Fail("go test reported FAIL")
		in.EmitDraft(run)
	}
	return nil
}

// A goBenchmark is the results of one benchmark in one process.
type goBenchmark struct {
	config record.Fields
	// results has a row for each line, and a column for each unit.
	results repeatTable
}

// A goBenchmarkKey is the same for the lines of one goBenchmark.
type goBenchmarkKey struct {
	process int
	config  string
}

// parseGoResults returns the benchmarks in the order in which they first appear, and what "Unit" lines say.
func parseGoResults(in *scan.Input, output *goOutput) ([]*goBenchmark, benchfmt.UnitMetadataMap, error) {
	var benchmarks []*goBenchmark
	byKey := map[goBenchmarkKey]*goBenchmark{}

	parser := benchfmt.NewReader(&output.text, "")
	for parser.Scan() {
		_, line := parser.Result().Pos()
		origin := output.origins[line-1]

		switch result := parser.Result().(type) {
		case *benchfmt.SyntaxError:
			in.Problem(origin.line, "not a whole Go benchmark line: %s", result.Msg)
		case *benchfmt.Result:
			config := goConfig(result)
			key := goBenchmarkKey{process: origin.process, config: settings.Key(config)}
			if byKey[key] == nil {
				byKey[key] = &goBenchmark{config: config}
				benchmarks = append(benchmarks, byKey[key])
			}
			byKey[key].add(result.Values)
		}
	}
	return benchmarks, parser.Units(), parser.Err()
}

// goConfig makes settings of a name such as Sort/small/size=10-4, and of lines such as "goos: linux".
func goConfig(result *benchfmt.Result) record.Fields {
	// The placeholder keeps the first place, and the key, for the name.
	config := named("-")

	base, parts := result.Name.Parts()
	name := string(base)
	for _, part := range parts {
		separator, text := part[0], string(part[1:])
		key, value, hasValue := strings.Cut(text, "=")
		switch {
		case separator == '-':
			config.Set("gomaxprocs", record.Infer(text))
		case hasValue && key != "":
			scan.AddLabel(&config, key, record.Text(value))
		default:
			name += string(part)
		}
	}
	config.Set("name", record.Text(name))

	for _, setting := range result.Config {
		scan.AddLabel(&config, setting.Key, record.Text(string(setting.Value)))
	}
	return config
}

// add takes the values of one line.
func (b *goBenchmark) add(values []benchfmt.Value) {
	for _, v := range values {
		// benchfmt converts ns to seconds and MB to bytes. bx keeps what was printed.
		if v.OrigUnit != "" {
			v.Value = v.OrigValue
			v.Unit = v.OrigUnit
		}
		if !math.IsInf(v.Value, 0) {
			b.results.set(v.Unit, v.Value)
		}
	}
	b.results.endRow()
}

// goMetricNames names the testing package's own metrics. Any other is named by its unit.
var goMetricNames = map[string]string{
	"ns/op":     "time",
	"B/op":      "memory",
	"allocs/op": "allocs",
	"MB/s":      "throughput",
}

func (b *goBenchmark) run(in *scan.Input, units benchfmt.UnitMetadataMap) *scan.Draft {
	run := in.NewDraft()
	run.InOrder = true
	run.Config = b.config

	for _, column := range b.results.columns {
		unit := column.Key
		name := cmp.Or(goMetricNames[unit], unit)
		run.AddRepeats(name, column.Value, unit)

		// The throughput only restates the time.
		if unit == "MB/s" {
			run.Ungraded = append(run.Ungraded, name)
		}

		better := units.Get(unit, "better")
		if better != nil && (better.Value == record.Higher || better.Value == record.Lower) {
			run.Better.Set(name, better.Value)
		}
	}
	return run
}
