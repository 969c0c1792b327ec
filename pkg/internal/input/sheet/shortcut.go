package sheet

import (
	"bufio"
	"bytes"

	"bx/pkg/internal/input/source"
)

// A Shortcut reads the lines of a long table that it knows, so that they need not be parted into cells.
// It is given each line without its line end, and must not keep that.
type Shortcut interface {
	// Take is offered the text at the start of every row, which may be empty. It reports whether it has read that row.
	// It may take only lines whose delimiters are the row's own, as those of a line that it has been shown are.
	Take(line []byte) bool
	// Show gives it the line of the row that has just been visited, if that is the whole row.
	Show(line []byte)
	// Foresee gives it the text whose lines it will be offered next, until it refuses one.
	Foresee(text []byte)
}

// longStretch is how many rows a shortcut must take, one after another, before it may look ahead.
// That work is lost when it refuses a row.
const longStretch = 2048

// TakeShortcut makes [Layout.Rows] offer its lines to a shortcut. Looking ahead pays only if other cores are idle.
func (l *Layout) TakeShortcut(shortcut Shortcut, looksAhead bool) {
	l.shortcut = shortcut
	l.looksAhead = looksAhead
}

// bufferSize is that of a csv.Reader's own buffer, unless a shortcut needs many whole lines at a time.
func (l *Layout) bufferSize(limits source.Limits) int {
	const usual, large, huge = 4 << 10, 64 << 10, 2 << 20
	switch {
	case l.shortcut == nil || limits.Value < huge:
		return usual
	case l.looksAhead:
		return huge
	}
	return large
}

// A bypass takes lines for a shortcut from the buffer that a csv.Reader reads, between two of its rows.
type bypass struct {
	shortcut   Shortcut
	looksAhead bool
	buffer     *bufio.Reader
	// lines and bytes count what the csv.Reader has not seen.
	lines int
	bytes int64
	// refused is a copy of the line that the shortcut did not take.
	refused []byte
}

// takeLines offers the next lines, until the shortcut refuses one or the buffer has no whole one.
func (b *bypass) takeLines(recent *history) (count int) {
	buffered, _ := b.buffer.Peek(b.buffer.Buffered()) // it reads nothing, and so cannot fail
	rest := buffered
	for {
		length := max(0, bytes.IndexByte(rest, '\n'))
		line := rest[:length]
		if !b.shortcut.Take(line) {
			b.refused = append(b.refused[:0], line...)
			break
		}

		recent.addLine(line)
		rest = rest[length+1:]
		count++
		if count == longStretch && b.looksAhead {
			b.shortcut.Foresee(rest)
		}
	}

	taken, _ := b.buffer.Discard(len(buffered) - len(rest)) // the same holds here
	b.lines += count
	b.bytes += int64(taken)
	return count
}

// show shows the shortcut the line that it refused, if the csv.Reader has taken just that for its last row.
func (b *bypass) show(rowLength int64) {
	if len(b.refused) > 0 && rowLength == int64(len(b.refused)+len("\n")) {
		b.shortcut.Show(b.refused)
	}
}

// cellsOf parts a line that a shortcut has taken.
func (l *Layout) cellsOf(line []byte) []string {
	r, _ := readRow(newCSVReader(bytes.NewReader(line), l.Delimiter)) // any line is a row
	return r.cells
}
