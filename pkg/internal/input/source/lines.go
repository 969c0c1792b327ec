package source

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// A Line is one line of a text, as a person would see it on a terminal.
type Line struct {
	// Number counts from 1.
	Number int
	// Text is UTF-8 without the line's end or colour codes, and with plain spaces for no-break ones.
	Text string
}

// LineOptions adjust [ReadLines]. The zero value reads every line.
type LineOptions struct {
	// Holding, if set, passes over the lines that hold none of these texts, which is much faster.
	Holding *Needles
	// CaughtUp, if set, is called whenever all that has arrived so far has been visited.
	CaughtUp func()
}

// ReadLines calls visit with each line as soon as it has arrived. The reader
// gives decoded text, as a [Content] does.
func ReadLines(r io.Reader, limits Limits, options LineOptions, visit func(Line) error) error {
	wantedLines := allLines
	if options.Holding != nil {
		wantedLines = options.Holding.Lines
	}

	return Blocks(r, limits, func(block []byte, first int) error {
		for number, text := range wantedLines(PlainSpaces(block), first) {
			line := Line{Number: number, Text: withoutColours(string(text))}
			if err := visit(line); err != nil {
				return err
			}
		}

		if options.CaughtUp != nil {
			options.CaughtUp()
		}
		return nil
	})
}

// allLines yields the number and text of each line of a block, whose first line has the given number.
func allLines(block []byte, number int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for line := range bytes.Lines(block) {
			if !yield(number, trimLineEnd(line)) {
				return
			}
			number++
		}
	}
}

func trimLineEnd(line []byte) []byte {
	line = bytes.TrimSuffix(line, []byte("\n"))
	return bytes.TrimSuffix(line, []byte("\r"))
}

// withoutColours removes a terminal's escape codes. Few lines have any, and looking is faster than stripping.
func withoutColours(text string) string {
	if strings.IndexByte(text, ansi.ESC) < 0 {
		return text
	}
	return ansi.Strip(text)
}

// PlainSpaces replaces the no-break spaces of text that was pasted from a web page.
// [ReadLines] does so itself. This is for code that recognises a format in a head or a block.
func PlainSpaces(text []byte) []byte {
	noBreakSpace := []byte("\u00a0")
	if !bytes.Contains(text, noBreakSpace) {
		return text
	}
	return bytes.ReplaceAll(text, noBreakSpace, []byte(" "))
}

// blockSize is the most that Blocks reads at once, unless a line is longer.
const blockSize = 256 << 10

var blockBuffers = sync.Pool{New: func() any { return new([blockSize]byte) }}

// Blocks calls visit with runs of whole lines, as soon as they arrive, and the
// number of the first. Only the last block may lack its final newline. A block
// is valid until visit returns.
func Blocks(r io.Reader, limits Limits, visit func(block []byte, line int) error) error {
	pooled := blockBuffers.Get().(*[blockSize]byte)
	defer blockBuffers.Put(pooled)

	// Between reads, buf holds the start of a line whose end has not arrived.
	buf := pooled[:0]
	line := 1
	for {
		buf = slices.Grow(buf, 1)
		held := len(buf)
		n, readErr := r.Read(buf[held:cap(buf)])
		buf = buf[:held+n]

		block := wholeLines(buf, held)
		if readErr == io.EOF {
			block = buf
		}
		if len(block) > 0 {
			if err := visit(block, line); err != nil {
				return err
			}
			line += bytes.Count(block, []byte("\n"))
			buf = append(buf[:0], buf[len(block):]...)
		}

		switch {
		case readErr == io.EOF:
			return nil
		case readErr != nil:
			return readErr
		case int64(len(buf)) > limits.Value:
			message := fmt.Sprintf("the line is longer than %d bytes; raise --max-value if that is right", limits.Value)
			return &LineError{Line: line, Message: message}
		}
	}
}

// wholeLines returns text up to its last newline. The first searched bytes are known to hold none.
func wholeLines(text []byte, searched int) []byte {
	last := bytes.LastIndexByte(text[searched:], '\n')
	if last < 0 {
		return nil
	}
	return text[:searched+last+1]
}
