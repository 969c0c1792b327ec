package nixl

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

func startLine(rank, phase int) string {
	return fmt.Sprintf("global_rank=%d, local_rank=0 -> start phase %d\n", rank, phase)
}

func endLine(rank, phase int) string {
	return fmt.Sprintf("global_rank=%d, local_rank=0 -> end phase %d\n", rank, phase)
}

func sampleLine(rank int, bandwidth string) string {
	return fmt.Sprintf("[rank %d] Dispatch + combine bandwidth: %s GB/s, avg_t=500.00 us\n", rank, bandwidth)
}

func killLine(rank int) string {
	return fmt.Sprintf("[rank %d] Killing rank during dispatch/combine\n", rank)
}

// soundPhase returns the three lines that a healthy rank prints in a phase.
func soundPhase(rank, phase int) string {
	return startLine(rank, phase) + sampleLine(rank, "40") + endLine(rank, phase)
}

const (
	terminatedLine = "srun: error: node1: task 0: Terminated\n"
	node0          = "nixl-ep-node-0.log"
	node1          = "nixl-ep-node-1.log"
)

// files are texts by their names.
type files map[string]string

// write puts the files into a folder below the working one.
func (f files) write(t *testing.T, folder string) {
	t.Helper()
	for name, text := range f {
		fixture.Write(t, path.Join(folder, name), text)
	}
}

// A sink keeps what Read finds.
type sink struct {
	runs     []*record.Run
	problems []string
	skips    []*scan.Skip
	releases int
}

func (s *sink) Record(rec record.Record) {
	switch rec := rec.(type) {
	case *record.Run:
		s.runs = append(s.runs, rec)
	case *record.Problem:
		s.problems = append(s.problems, rec.Error())
	}
}

func (s *sink) Verbatim(rec record.Record, _ []byte) { s.Record(rec) }
func (s *sink) Note(string)                          {}
func (s *sink) Release()                             { s.releases++ }

// configs returns a line with the config of each run.
func (s *sink) configs() string {
	var lines []string
	for _, run := range s.runs {
		lines = append(lines, spell(run.Config))
	}
	return strings.Join(lines, "\n")
}

// read reads the files at and below an operand. For "-" it reads the text of stdin.
func read(t *testing.T, operand, stdin string) *sink {
	t.Helper()
	found := &sink{}
	for file := range source.Walk([]string{operand}, strings.NewReader(stdin), source.DefaultLimits()) {
		content, err := file.Open()
		if err != nil {
			t.Fatal(err)
		}
		err = Read(&scan.Input{File: file, Content: content, Sink: found})
		content.Close()

		if skip, ok := errors.AsType[*scan.Skip](err); ok {
			found.skips = append(found.skips, skip)
		} else if err != nil {
			t.Fatal(err)
		}
	}
	return found
}

func wantText(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n%s\nwant:\n%s", what, got, want)
	}
}

// wantRuns ends the test unless so many runs were found.
func wantRuns(t *testing.T, found *sink, want int) {
	t.Helper()
	if len(found.runs) != want {
		t.Fatalf("got %d runs, want %d; the problems are %q", len(found.runs), want, found.problems)
	}
}
