package micro

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// Go reads the output of go test -bench, plain or within -json. Each benchmark of
// each process is a run, and the lines that -count gives are its repeats.
// gobench_output.go picks the lines that matter, and benchfmt parses those.
// A process that failed, died or was cut off is a problem.
var Go = scan.Format{
	Name:  "go",
	About: "go test -bench, also with -json",
	Text:  &scan.Text{Match: isGoOutput, Read: readGo, MayBeJSON: true, Anywhere: true},
}

// goOwnLine matches a line that only go test prints: a result, with or without its name, a failure, or the header.
var goOwnLine = parse.NewPattern(`(?m)^(?:Benchmark\S*\s+\d+\s+[\d.e+]+ \S+|\s*\d+\t\s*[\d.]+ ns/op` +
	`|--- FAIL: Benchmark|FAIL\t\S+\s(?:[\d.]+s|\[\w+ failed\])|goos: \w+\r?\ngoarch: )`)

// goEventStartSize is how much of a first line is searched for the keys of a go test -json event.
const goEventStartSize = 512

func isGoOutput(head scan.Head) bool {
	if !head.IsJSON() {
		// The plain search spares most files the slower pattern.
		return head.Contains("Benchmark", "FAIL\t", "goarch: ") && goOwnLine().Match(head.Bytes)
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
	if len(benchmarks) == 0 && !output.hasFaults {
		return scan.NotResult("it holds no benchmark results")
	}

	// A run's identity depends on its place, which a failure must not shift.
	for _, benchmark := range benchmarks {
		if benchmark.failure == "" {
			in.EmitDraft(benchmark.run(in, units))
		}
	}
	for _, benchmark := range benchmarks {
		if benchmark.failure != "" {
			run := in.NewDraft()
			run.Config = benchmark.config
			run.Fail("%s", benchmark.failure)
			in.EmitDraft(run)
		}
	}
	return nil
}

// A goBenchmark is the results of one benchmark in one process, or one failure of it.
type goBenchmark struct {
	config record.Fields
	// results has a row for each line, and a column for each unit.
	results repeatTable
	// failure is the reason for a failure, or "".
	failure string
}

// A goBenchmarkKey is the same for the lines of one goBenchmark.
type goBenchmarkKey struct {
	process *goProcess
	config  string
}

// parseGoResults returns the benchmarks in the order in which they first appear, and what "Unit" lines say.
func parseGoResults(in *scan.Input, output *goOutput) ([]*goBenchmark, benchfmt.UnitMetadataMap, error) {
	var benchmarks []*goBenchmark
	byKey := map[goBenchmarkKey]*goBenchmark{}

	text := newGoText(output)
	parser := benchfmt.NewReader(&text.buffer, "")
	for parser.Scan() {
		_, line := parser.Result().Pos()
		origin := text.origins[line-1]

		switch result := parser.Result().(type) {
		case *benchfmt.SyntaxError:
			in.Problem(origin.line, "not a whole Go benchmark line: %s", result.Msg)
		case *benchfmt.Result:
			config := goConfig(result)
			if origin.failure != "" {
				benchmarks = append(benchmarks, &goBenchmark{config: config, failure: origin.failure})
				continue
			}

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

// goOwnKeys are the config keys that come from go test itself.
var goOwnKeys = []string{"name", "gomaxprocs", "goos", "goarch", "pkg", "cpu"}

// declareGoSettings declares the keys that the benchmark's author chose, so that error=true is not taken for a status.
func declareGoSettings(run *scan.Draft, config record.Fields) {
	for _, field := range config {
		if !slices.Contains(goOwnKeys, field.Key) && scan.ConfigRole(field.Key) == "" {
			run.Roles.Set(field.Key, record.RoleSetting)
		}
	}
}

func (b *goBenchmark) run(in *scan.Input, units benchfmt.UnitMetadataMap) *scan.Draft {
	run := in.NewDraft()
	run.InOrder = true
	declareGoSettings(run, b.config)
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
		if assume := units.Get(unit, "assume"); assume != nil && assume.Value == "exact" {
			run.Exact = append(run.Exact, name)
		}
	}
	return run
}
