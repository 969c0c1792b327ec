package loadtest

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A result holds all that a reader gave. It is the reader's sink.
type result struct {
	runs     []*record.Run
	problems []string
	notes    []string
	err      error
}

func (r *result) Record(rec record.Record) {
	switch rec := rec.(type) {
	case *record.Run:
		r.runs = append(r.runs, rec)
	case *record.Problem:
		r.problems = append(r.problems, rec.Error())
	}
}

func (r *result) Verbatim(rec record.Record, _ []byte) { r.Record(rec) }
func (r *result) Note(message string)                  { r.notes = append(r.notes, message) }
func (r *result) Release()                             {}

// readStream gives a reader the stream as a file named "in".
func readStream(t *testing.T, reader scan.Func, stream io.Reader) *result {
	t.Helper()

	file := source.Pipe("in", stream, source.DefaultLimits())
	content, err := file.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer content.Close()

	r := &result{}
	r.err = reader(&scan.Input{File: file, Content: content, Sink: r})
	return r
}

func read(t *testing.T, options Options, text string) *result {
	t.Helper()
	return readStream(t, options.Read, strings.NewReader(text))
}

// sample returns the text of a file in testdata/load.
func sample(t *testing.T, name string) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "load", name))
}

// withCriteria returns options that hold a file of criteria with the given text.
func withCriteria(t *testing.T, text string) Options {
	t.Helper()

	var options Options
	file := source.Pipe("criteria", strings.NewReader(text), source.DefaultLimits())
	if err := options.ReadCriteria(file.Name, file); err != nil {
		t.Fatal(err)
	}
	return options
}

// plainOperations writes one operation of half a second for each load, a second apart.
func plainOperations(loads ...int) string {
	var text strings.Builder
	for second, load := range loads {
		fmt.Fprintf(&text, `{"t0":%d,"t1":%d.5,"ok":true,"load":%d}`+"\n", second, second, load)
	}
	return text.String()
}

// wantSteps checks the load and verdict of every step, each given as in "2 Completed".
func (r *result) wantSteps(t *testing.T, want ...string) {
	t.Helper()
	if r.err != nil {
		t.Fatal(r.err)
	}

	got := lists.Map(r.runs, func(run *record.Run) string {
		return run.Config.Get(run.Axis).String() + " " + run.Step.Verdict
	})
	if !slices.Equal(got, want) {
		t.Fatalf("got the steps %q, want %q; problems: %q", got, want, r.problems)
	}
}

func (r *result) wantError(t *testing.T, part string) {
	t.Helper()
	if r.err == nil || !strings.Contains(r.err.Error(), part) {
		t.Errorf("got the error %v, want %q", r.err, part)
	}
}

func (r *result) wantProblems(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(r.problems, want) {
		t.Errorf("got the problems %q, want %q", r.problems, want)
	}
}

func (r *result) wantNote(t *testing.T, want string) {
	t.Helper()
	if !slices.Contains(r.notes, want) {
		t.Errorf("got the notes %q, want %q", r.notes, want)
	}
}

func wantMetrics(t *testing.T, run *record.Run, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		got, ok := run.Metrics.Lookup(name)
		if !ok {
			t.Errorf("%s is missing", name)
			continue
		}
		fixture.Near(t, name, got, value, 1e-12)
	}
}

// wantFlags checks every flag of a run, each given as in "note: its message".
func wantFlags(t *testing.T, run *record.Run, want ...string) {
	t.Helper()

	got := lists.Map(run.Flags, func(flag record.Flag) string { return flag.Type + ": " + flag.Message })
	if !slices.Equal(got, want) {
		t.Errorf("got the flags %q, want %q", got, want)
	}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
