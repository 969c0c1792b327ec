package ndjson

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

func pipeOf(input string) *source.File {
	return source.Pipe("in", strings.NewReader(input), source.DefaultLimits())
}

// passThrough returns what a filter writes if it passes on every item of its input.
func passThrough(input string) (string, error) {
	var out []byte
	err := Read(pipeOf(input), nil, func(item Item) (err error) {
		out, err = item.Append(out)
		return err
	})
	return string(out), err
}

func ignore(Item) error { return nil }

func writeAndClose(t *testing.T, w io.WriteCloser, text string) {
	t.Helper()
	_, err := io.WriteString(w, text)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestRecordsPassUnchangedFromAnyLayout(t *testing.T) {
	const line = `{"kind":"run","later":[1.50],"metrics":{"x":1}}`

	var compressed bytes.Buffer
	writeAndClose(t, gzip.NewWriter(&compressed), line+"\n"+line+"\n")

	for layout, input := range map[string]string{
		"lines":          line + "\n" + line + "\n",
		"CRLF and blank": line + " \r\n\r\n" + line,
		"one line":       line + line,
		"an array":       "[" + line + ",\n" + line + "]",
		"indented":       line + "\n" + strings.ReplaceAll(line, ",", ",\n  "),
		"gzip":           compressed.String(),
	} {
		if got, err := passThrough(input); err != nil || got != line+"\n"+line+"\n" {
			t.Errorf("%s: got %q, %v", layout, got, err)
		}
	}
}

func TestPlainObjectsBecomeRunsThatCanBeKept(t *testing.T) {
	const input = `{"name":"a","threads":2,"score":1.5}` + "\n" +
		`{"name":"b","threads":4,"score":2.5,"status":"failed"}` + "\n"

	var runs []*record.Run
	err := Read(pipeOf(input), []string{"threads"}, func(item Item) error {
		runs = append(runs, item.Keep().(*record.Run))
		return nil
	})
	if err != nil || len(runs) != 2 {
		t.Fatalf("got %d runs, %v", len(runs), err)
	}

	first := runs[0]
	if first.Config.Get("threads").String() != "2" || first.Metrics.Get("score") != 1.5 || first.Failed() {
		t.Errorf("the first run is %+v", first)
	}

	second := runs[1]
	if !second.Failed() || second.Source != "in" || second.Seq != 2 {
		t.Errorf("the second run must be failed and name its line, and is %+v", second)
	}
}

func TestBadInputIsNamedWithItsPlace(t *testing.T) {
	var archive bytes.Buffer
	archiver := tar.NewWriter(&archive)
	if err := archiver.WriteHeader(&tar.Header{Name: "a.json", Size: 2}); err != nil {
		t.Fatal(err)
	}
	writeAndClose(t, archiver, "{}")

	const good = `{"kind":"run"}` + "\n"
	tests := []struct{ input, want string }{
		{input: good + "BenchmarkX 1 2 ns/op\n", want: "in:2: this is not a JSON object"},
		{input: good + `{"kind":"run","seq":"x"}` + "\n", want: `in:2: bad run record: field "seq" has the wrong type`},
		{input: good + `{"kind":"run","v":2}` + "\n", want: "in:2: run record has format version 2"},
		{input: good + `{"kind":"run",`, want: "in:2: "},
		{input: good + `{"a":` + strings.Repeat("[", 2*maxBrackets) + "\n", want: "in:2: "},
		{input: `{"results":[{"mean":1}]}` + "\n", want: "in:1: this is a result file"},
		{input: archive.String(), want: "in: this is an archive"},
		{input: "version https://git-lfs.github.com/spec/v1\n", want: "in: " + source.ErrLFSPointer.Error()},
	}
	for _, test := range tests {
		_, err := passThrough(test.input)
		problem, ok := errors.AsType[*record.Problem](err)
		if !ok || !strings.HasPrefix(problem.Error(), test.want) {
			t.Errorf("%.60q: got %v, want %s", test.input, err, test.want)
		}
	}
}

func TestMissingFileIsAProblem(t *testing.T) {
	file := source.OnDisk(filepath.Join(t.TempDir(), "absent"), source.DefaultLimits())
	problem, ok := errors.AsType[*record.Problem](Read(file, nil, ignore))
	if !ok || problem.Source != file.Name {
		t.Errorf("got %v", problem)
	}
}

func TestLinesOverTheLimitAreRefused(t *testing.T) {
	for _, length := range []int{2000, 2 * chunkSize} {
		file := pipeOf(`{"kind":"run","reason":"` + strings.Repeat("x", length) + "\"}\n")
		file.Limits.Value = 1024

		err := Read(file, nil, ignore)
		if err == nil || !strings.Contains(err.Error(), "--max-value") {
			t.Errorf("a line of %d bytes: got %v", length, err)
		}
	}
}

func TestVisitorsErrorEndsTheReadingUnchanged(t *testing.T) {
	enough := errors.New("enough")
	visits := 0
	err := Read(pipeOf(strings.Repeat(`{"kind":"run"}`+"\n", 3)), nil, func(Item) error {
		visits++
		return enough
	})

	if err != enough || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}

func TestPlainAndEmptyRunsAreNotMisread(t *testing.T) {
	for input, want := range map[string]string{
		`{"kind":"run","metrics":{"x":null}}`: "every metric of the run is null",
		`{"t_ms":1,"results":["ok"]}`:         `"metrics":{"t_ms":1}`,
		`{"t_ms":1,"url":"http://u:p@h"}`:     `"url":"http://h"`,
		`{"t_ms":1,"name":"caf` + "\xe9\"}":   `"name":"café"`,
	} {
		got, err := passThrough(input + "\n")
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, %v", input, got, err)
		}
	}
}
