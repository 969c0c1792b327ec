package ndjson

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"bx/pkg/record"
)

func TestWriteKeepsTheOrderAcrossBatches(t *testing.T) {
	var problems []*record.Problem
	var want strings.Builder
	for line := 1; line <= 20*batchSize+1; line++ {
		problems = append(problems, &record.Problem{Source: "a", Line: line, Message: "b"})
		fmt.Fprintf(&want, `{"kind":"problem","source":"a","line":%d,"message":"b"}`+"\n", line)
	}

	var got strings.Builder
	if err := Write(&got, problems); err != nil || got.String() != want.String() {
		t.Errorf("got %v and\n%s", err, got.String())
	}
}

func TestWriteReportsARecordThatCannotBeEncoded(t *testing.T) {
	diffs := []*record.Diff{{Margin: math.NaN()}, {}}
	if err := Write(io.Discard, diffs); err == nil {
		t.Error("a margin of NaN was written")
	}
}

func TestWriteReportsAClosedOutput(t *testing.T) {
	reader, writer := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}

	if err := Write(writer, []*record.Run{{}}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
