package source

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// numberedLines returns each line that ReadLines visits, as "number:text".
func numberedLines(t *testing.T, r io.Reader, options LineOptions) []string {
	t.Helper()
	var lines []string
	err := ReadLines(r, DefaultLimits(), options, func(line Line) error {
		lines = append(lines, fmt.Sprintf("%d:%s", line.Number, line.Text))
		return nil
	})
	check(t, err)
	return lines
}

func TestLinesAtEveryBufferBoundary(t *testing.T) {
	for length := blockSize - 6; length <= blockSize+1; length++ {
		long := strings.Repeat("x", length)
		text := "a\n" + long + "\n\nlast"
		for _, r := range []io.Reader{
			strings.NewReader(text),
			iotest.HalfReader(strings.NewReader(text)),
			iotest.DataErrReader(strings.NewReader(text)),
		} {
			wantList(t, numberedLines(t, r, LineOptions{}), "1:a", "2:"+long, "3:", "4:last")
		}
	}
}

func TestColoursGoAndAllOtherTextStays(t *testing.T) {
	const text = "\x1b[1;32mok\x1b[0m\t5 µs ± 2 € ✓ 速度 😀 ě\x1b[K\nno\u00a0break\n"
	got := numberedLines(t, strings.NewReader(text), LineOptions{})
	wantList(t, got, "1:ok\t5 µs ± 2 € ✓ 速度 😀 ě", "2:no break")
}

func TestHoldingPassesOverOtherLinesButCountsThem(t *testing.T) {
	const text = "noise\nthe total time: 1\nnoise\n\ntotal\u00a0time: 2"
	got := numberedLines(t, strings.NewReader(text), LineOptions{Holding: NewNeedles("total time")})
	wantList(t, got, "2:the total time: 1", "5:total time: 2")
}

// A slowReader gives one piece at each read, and notes that it was asked.
type slowReader struct {
	pieces []string
	events *[]string
}

func (r *slowReader) Read(buf []byte) (int, error) {
	*r.events = append(*r.events, "read")
	if len(r.pieces) == 0 {
		return 0, io.EOF
	}

	n := copy(buf, r.pieces[0])
	r.pieces = r.pieces[1:]
	return n, nil
}

func TestALineIsVisitedBeforeThePipeIsReadAgain(t *testing.T) {
	var events []string
	slow := &slowReader{pieces: []string{"first\r", "\nsecond\ncaf\xc3", "\xa9\n"}, events: &events}
	content, err := Pipe("in", slow, DefaultLimits()).Open()
	check(t, err)
	defer content.Close()

	options := LineOptions{CaughtUp: func() { events = append(events, "caught up") }}
	err = ReadLines(content, DefaultLimits(), options, func(line Line) error {
		events = append(events, line.Text)
		return nil
	})
	check(t, err)

	wantList(t, events,
		"read", "first", "caught up",
		"read", "second", "caught up",
		"read", "café", "caught up",
		"read")
}

func TestALongLineIsRefusedByItsNumber(t *testing.T) {
	text := "short\n" + strings.Repeat("x", 11)
	err := ReadLines(strings.NewReader(text), Limits{Value: 10}, LineOptions{}, func(Line) error { return nil })
	wantError(t, err, "line 2: the line is longer than 10 bytes")
}
