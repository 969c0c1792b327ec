package record

import (
	"errors"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

func mustDecode(t testing.TB, line string) Record {
	t.Helper()
	rec, err := Decode([]byte(line))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return rec
}

// mustEncode returns a record's line without its newline.
func mustEncode(t testing.TB, rec Record) string {
	t.Helper()
	line, err := Append(nil, rec)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(string(line), "\n")
}

func TestPackageLinksOnlySmallLibraries(t *testing.T) {
	allowed := []string{
		"bx/pkg/record",
		"bx/pkg/internal/base/jsoncodec",
		"bx/pkg/internal/base/jsonscalar",
		"bx/pkg/internal/base/parse",
		"github.com/tidwall/gjson",
		"github.com/tidwall/match",
		"github.com/tidwall/pretty",
	}

	const nonStandard = "{{if not .Standard}}{{.ImportPath}} {{range .SFiles}}{{.}} {{end}}{{end}}"
	out, err := exec.Command(fixture.Tool(t, "go"), "list", "-deps", "-f", nonStandard, ".").Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, "bx/pkg/record") {
		t.Fatalf("go list gave %q, %v", out, err)
	}

	for _, name := range linked {
		if !slices.Contains(allowed, name) {
			t.Errorf("every program that imports this package would link %s", name)
		}
	}
}

func TestDecodeAcceptsLooseSpellings(t *testing.T) {
	tests := []struct{ name, members, want string }{
		{
			name:    "absent settings",
			members: `"config":{"a":null,"b":"","c":"N/A","d":"Unknown","e":1e999}`,
			want:    `"config":{},"metrics":{}`,
		},
		{
			name:    "numbers as settings",
			members: `"config":{"a":1.50,"b":-0,"c":1E3,"id":18446744073709551617,"d":"1.50","e":false}`,
			want:    `"config":{"a":1.5,"b":0,"c":1000,"id":18446744073709551617,"d":"1.50","e":false},"metrics":{}`,
		},
		{
			name:    "nested settings",
			members: `"config":{"a":[1, 2],"b":{ "c": "x y" }}`,
			want:    `"config":{"a":"[1,2]","b":"{\"c\":\"x y\"}"},"metrics":{}`,
		},
		{
			name:    "metrics in strings",
			members: `"metrics":{"a":" 2.5 ","b":null},"units":{"a":3}`,
			want:    `"config":{},"metrics":{"a":2.5},"units":{"a":"3"}`,
		},
		{
			name:    "a repeated key",
			members: `"metrics":{"a":1,"b":2,"a":3}`,
			want:    `"config":{},"metrics":{"a":3,"b":2}`,
		},
		{
			name:    "null fields",
			members: `"seq":null,"in_order":null,"run":null,"config":null,"step":null,"flags":null,"v":null`,
			want:    `"config":{},"metrics":{}`,
		},
		{
			name:    "unknown fields",
			members: `"v":1,"Seq":"x","later":{"seq":[]}`,
			want:    `"config":{},"metrics":{}`,
		},
	}
	for _, test := range tests {
		got := mustEncode(t, mustDecode(t, `{"kind":"run",`+test.members+`}`))
		if want := `{"kind":"run",` + test.want + `}`; got != want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, want)
		}
	}
}

func TestDecodeNamesTheCauseOfARefusal(t *testing.T) {
	for line, want := range map[string]string{
		`{"kind":"run","seq":1.5}`:                    `bad run record: field "seq" has the wrong type`,
		`{"kind":"run","flags":[{},{"type":1}]}`:      `bad run record: field "flags.1.type" has the wrong type`,
		`{"kind":"run","config":[1]}`:                 `bad run record: want an object, got [1]`,
		`{"kind":"run","metrics":{"a":"fast"}}`:       `bad run record: a: want a number, got "fast"`,
		`{"kind":"run","metrics":{"a":1e999}}`:        `bad run record: a: want a number, got 1e999`,
		`{"kind":"group","values":{"a":[1,"2"]}}`:     `bad group record: a: want an array of numbers, got [1,"2"]`,
		`{"kind":"group","varies":{"a":1}}`:           `bad group record: field "varies.a" has the wrong type`,
		`{"kind":"stat","cv_ci":[1]}`:                 `bad stat record: an interval must be [low, high]`,
		`{"kind":"stat","mean":"1"}`:                  `bad stat record: field "mean" has the wrong type`,
		`{"kind":"stat","values":[1,2`:                `bad stat record: unexpected end of JSON input`,
		`{"kind":"problem"} {}`:                       `bad problem record: text follows the object`,
		`{"kind":"run","v":2}`:                        `run record has format version 2, and this bx reads up to 1`,
		`{"kind":"run","seq":"a new type","v":"two"}`: `run record has format version "two", and this bx reads up to 1`,
	} {
		_, err := Decode([]byte(line))
		if err == nil || strings.TrimSuffix(err.Error(), "; upgrade bx") != want {
			t.Errorf("%s:\n got %v\nwant %s", line, err, want)
		}
	}
}

func TestDecodeTellsOtherJSONFromRecords(t *testing.T) {
	for _, line := range []string{``, `[]`, `{}`, `{"kind":"Pod"}`, `{"kind":1}`, `{"a":{"kind":"run"}}`} {
		if _, err := Decode([]byte(line)); !errors.Is(err, ErrNotRecord) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestDecodeKeepsNoReferenceToItsInput(t *testing.T) {
	const line = `{"kind":"run","source":"a.json","config":{"model":"m"},"metrics":{"x":1}}`
	data := []byte(line)
	rec, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}

	clear(data)
	if got := mustEncode(t, rec); got != line {
		t.Errorf("got %s", got)
	}
}

func TestMissingNumbersAreNull(t *testing.T) {
	stat := &Stat{
		Mean:   Finite(1e-7),
		CV:     Finite(math.NaN()),
		MeanCI: &Interval{Low: math.Inf(-1), High: math.Inf(1)},
		Values: Series{1e-7, math.NaN()},
	}
	const want = `{"kind":"stat","config":{},"metric":"","n":0,"mean":1e-7,"median":null,"min":null,"max":null,` +
		`"std":null,"cv":null,"grade":"","overall":null,"mean_ci":[null,null],"settled":false,"values":[1e-07,null]}`
	if got := mustEncode(t, stat); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}

	decoded := mustDecode(t, want).(*Stat)
	if decoded.CV != nil || *decoded.MeanCI != *stat.MeanCI || !math.IsNaN(decoded.Values[1]) {
		t.Errorf("read back as %+v", decoded)
	}
}

func TestAppendRefusesANumberThatJSONLacks(t *testing.T) {
	out, err := Append([]byte("before\n"), &Diff{Margin: math.NaN()})
	if string(out) != "before\n" || err == nil || err.Error() != "write diff record: json: unsupported value: NaN" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestAppendKeepsTheFieldsOfACallersOwnType(t *testing.T) {
	type annotated struct {
		*Problem
		Owner string `json:"owner"`
	}

	got := mustEncode(t, annotated{Problem: &Problem{Source: "a", Message: "<b>"}, Owner: "me"})
	if want := `{"kind":"problem","source":"a","message":"<b>","owner":"me"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyAnOKOrAbsentStatusSucceeds(t *testing.T) {
	for status, want := range map[string]bool{"": false, StatusOK: false, StatusFailed: true, "timeout": true} {
		run := Run{Status: status}
		if run.Failed() != want {
			t.Errorf("status %q: Failed() = %v", status, !want)
		}
	}
}

func TestAddMetricLeavesOutWhatIsMissing(t *testing.T) {
	run := &Run{}
	run.AddMetric("time", 2, "s")
	run.AddMetric("count", 0, "")
	run.AddMetric("rate", math.Inf(1), "1/s")

	const want = `{"kind":"run","config":{},"metrics":{"time":2,"count":0},"units":{"time":"s"}}`
	if got := mustEncode(t, run); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestProblemNamesItsLineIfItHasOne(t *testing.T) {
	for line, want := range map[int]string{0: "a.json: empty", 3: "a.json:3: empty"} {
		problem := &Problem{Source: "a.json", Line: line, Message: "empty"}
		if got := problem.Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// benchmarkLines are the records that make up nearly all of a large stream.
var benchmarkLines = map[string]string{
	"run": `{"kind":"run","format":"json","source":"results/rows.jsonl","run":"1037e2516ba679f4","seq":1234,` +
		`"status":"ok","config":{"name":"encode","threads":16},"metrics":{"time":119.13,"rate":8394.191,"rss":51234},` +
		`"units":{"time":"ms"},"inferred":true,"meta":{"dir":"results","file":"rows.jsonl"}}`,
	"group": `{"kind":"group","config":{"name":"encode"},"n":1000,"runs":[` +
		strings.Repeat(`{"run":"1037e2516ba679f4","source":"results/rows.jsonl"},`, 999) +
		`{}],"values":{"time":[` + strings.Repeat("119.134,", 999) + `1]}}`,
	"stat": `{"kind":"stat","config":{"name":"encode"},"metric":"time","n":1000,"mean":119.13412345678912,` +
		`"cv":1.2345678912345,"grade":"Good","values":[` + strings.Repeat("119.134,", 999) + `1]}`,
}

func BenchmarkDecode(b *testing.B) {
	for kind, line := range benchmarkLines {
		data := []byte(line)
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				if _, err := Decode(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkAppend(b *testing.B) {
	for kind, line := range benchmarkLines {
		rec := mustDecode(b, line)
		buffer := make([]byte, 0, 2*len(line))
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				if _, err := Append(buffer, rec); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
