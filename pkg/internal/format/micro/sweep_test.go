package micro_test

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

func patternsOf(runs []*record.Run) string {
	return strings.Join(lists.Distinct(lists.Map(runs, func(run *record.Run) string { return run.NamePattern })), " | ")
}

func TestHyperfinesNamePatternIsTheOneThatItsCommandsShare(t *testing.T) {
	// Each command is followed by its parameters.
	wants := map[string][]string{
		"zip -{n} part1":       {"zip -1 part1", `"n": "1"`, "zip -9 part1", `"n": "9"`},
		"make -j{n} -l 2":      {"make -j2 -l 2", `"n": "2"`, "make -j4 -l 2", `"n": "4"`},
		"cp {n}.in {n}.out":    {"cp 1.in 1.out", `"n": "1"`, "cp 2.in 2.out", `"n": "2"`},
		"a {n} | b {n}":        {"a 1", `"n": "1"`, "b 1", `"n": "1"`, "a 10", `"n": "10"`, "b 10", `"n": "10"`},
		"mul {b} {a}":          {"mul 1 1", `"a": "1", "b": "1"`, "mul 2 1", `"a": "1", "b": "2"`},
		"x264 -t {n}":          {"x264 -t 4", `"n": "4"`},
		"{param_name} größe":   {"cat größe", `"name": "cat"`, "tac größe", `"name": "tac"`},
		"":                     {"sleep 1", `"n": "1"`, "sleep 1", `"n": "2"`},
		"sum" + manyOf(" {n}"): {"sum" + manyOf(" 1"), `"n": "1"`},
	}
	for want, commands := range wants {
		var results []string
		for i := 0; i < len(commands); i += 2 {
			const result = `{"command": %q, "mean": 1, "times": [1], "parameters": {%s}}`
			results = append(results, fmt.Sprintf(result, commands[i], commands[i+1]))
		}

		runs := ft.Read(t, "h.json", `{"results": [`+strings.Join(results, ",")+`]}`).Clean(t, len(results))
		ft.Want(t, commands[0], patternsOf(runs), want)
		ft.Want(t, "name", runs[0].Config.Get("name"), commands[0])
	}
}

func manyOf(text string) string { return strings.Repeat(text, 40) }

func TestPytestsNamePatternStandsForItsParameters(t *testing.T) {
	const object = `"f": "UNSERIALIZABLE[<function f at 0x1f>]"`

	// Each id is followed by its parameters.
	wants := map[string][]string{
		"t1.py::test_1[{kind}-{n}]": {"set-1", `"n": 1, "kind": "set"`, "set-2", `"n": 2, "kind": "set"`},
		"t1.py::test_1[{on}-{x}]":   {"True-1.0", `"on": true, "x": 1.0`, "False-0.5", `"on": false, "x": 0.5`},
		"t1.py::test_1[{n}]":        {"small", `"n": 10`, "large", `"n": 1000`},
		"t1.py::test_1[heap-{n}]":   {"heap-1", `"n": 1, ` + object, "heap-2", `"n": 2, ` + object},
		"":                          {"cold", `"n": 5`, "warm", `"n": 5`},
	}
	for want, cases := range wants {
		var tests []string
		for i := 0; i < len(cases); i += 2 {
			const test = `{"fullname": "t1.py::test_1[%s]", "params": {%s}, "stats": {"mean": 1}}`
			tests = append(tests, fmt.Sprintf(test, cases[i], cases[i+1]))
		}
		ft.Want(t, cases[0], patternsOf(ft.Read(t, "p.json", pytestFile(tests...)).Clean(t, 2)), want)
	}
}

func TestGoogleBenchmarksNamePatternHoldsItsThreads(t *testing.T) {
	row := `{"name": "Copy/4/threads:4", "threads": 4, "real_time": 1, "time_unit": "ns"}`
	ft.Want(t, "pattern", patternsOf(ft.Read(t, "g.json", gbenchFile(row)).Clean(t, 1)), "Copy/4/threads:{threads}")
}
