package sheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
)

type rowReader func(*Layout, io.Reader, source.Limits, func([]string, int) error, func(int, string)) error

// rowsUntil describes what a reader gives, up to the row on the last line.
func rowsUntil(t *testing.T, read rowReader, text string, lastLine int) []string {
	layout, content, err := Open(strings.NewReader(text), source.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}

	var got []string
	visit := func(cells []string, line int) error {
		got = append(got, fmt.Sprint(line, cells))
		if line == lastLine {
			return errors.New("enough")
		}
		return nil
	}
	bad := func(line int, cause string) { got = append(got, fmt.Sprint(line, cause)) }

	err = read(layout, content, source.DefaultLimits(), visit, bad)
	return append(got, fmt.Sprint(err))
}

func TestReadingAheadGivesTheSameRows(t *testing.T) {
	const rows = 50_000

	var text strings.Builder
	text.WriteString("name,time\n")
	for i := range rows {
		fmt.Fprintf(&text, "n%d,%d\n", i%7, i)
		if i%5000 == 4999 {
			text.WriteString("too,many,cells\n")
		}
	}

	for _, lastLine := range []int{0, 3, 4200, rows} {
		want := rowsUntil(t, (*Layout).Rows, text.String(), lastLine)
		got := rowsUntil(t, (*Layout).RowsAhead, text.String(), lastLine)
		if len(want) < 3 || !slices.Equal(got, want) {
			t.Errorf("up to line %d, got %d rows that differ from the %d of Rows", lastLine, len(got), len(want))
		}
	}
}
