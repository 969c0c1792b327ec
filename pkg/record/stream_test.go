package record

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestReaderNumbersBadLinesAndGoesOn(t *testing.T) {
	input := `{"kind":"run"}` + "\r\n\n" + `{"a":1}` + "\n" + `{"kind":"ru` + "\n" +
		`{"kind":"run","seq":"x"}` + "\n" + `{"kind":"fit"}`
	want := []string{
		"run",
		"line 3: not a bx record",
		"line 4: the line is not valid JSON",
		`line 5: bad run record: field "seq" has the wrong type`,
		"fit",
		"EOF",
	}

	reader := NewReader(strings.NewReader(input))
	var got []string
	for range want {
		rec, err := reader.Read()
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, rec.Kind())
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestReaderWrapsErrNotRecord(t *testing.T) {
	_, err := NewReader(strings.NewReader("\n{}")).Read()
	lineErr, ok := errors.AsType[*LineError](err)
	if !ok || lineErr.Line != 2 || !errors.Is(err, ErrNotRecord) {
		t.Errorf("got %v", err)
	}
}

func TestReaderReportsAFailureOfItsSource(t *testing.T) {
	failure := errors.New("disk failed")
	if _, err := NewReader(iotest.ErrReader(failure)).Read(); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestLongLinesPassThroughAStream(t *testing.T) {
	values := slices.Repeat(Series{1234.5}, 100_000)
	var stream bytes.Buffer
	writer := NewWriter(&stream)
	if err := writer.Write(&Diff{Margin: math.Inf(1)}); err == nil {
		t.Error("an infinite margin was written")
	}
	if err := errors.Join(writer.Write(&Stat{Values: values}), writer.Flush()); err != nil {
		t.Fatal(err)
	}

	reader := NewReader(&stream)
	rec, err := reader.Read()
	if err != nil {
		t.Fatal(err)
	}
	if got := rec.(*Stat).Values; !slices.Equal(got, values) {
		t.Errorf("got %d values, want %d equal ones", len(got), len(values))
	}
	if _, err := reader.Read(); err != io.EOF {
		t.Errorf("after the last record: %v", err)
	}
}
