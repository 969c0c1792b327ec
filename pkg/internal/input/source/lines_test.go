package source

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesAtEveryBufferBoundary(t *testing.T) {
	for length := blockSize - 3; length <= blockSize+3; length++ {
		want := []string{"a", strings.Repeat("x", length-3), "", "last"}
		text := strings.Join(want, "\r\n")
		for _, r := range []io.Reader{strings.NewReader(text), iotest.HalfReader(strings.NewReader(text)), iotest.DataErrReader(strings.NewReader(text))} {
			var got []string
			err := Lines(r, DefaultLimits(), func(line []byte, number int) error {
				if got = append(got, string(line)); number != len(got) {
					t.Errorf("line %d has number %d", len(got), number)
				}
				return nil
			})
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("length %d: %d lines, %v", length, len(got), err)
			}
		}
	}
}
