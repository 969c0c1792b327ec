package source

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"regexp"
	"sync"
)

const blockSize = 256 << 10

var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

// Blocks calls visit with runs of whole lines, as soon as they arrive, and the
// number of the first. Only the last block may lack its final newline. A block
// is valid until visit returns.
func Blocks(r io.Reader, limits Limits, visit func(block []byte, line int) error) error {
	pooled := blocks.Get().(*[blockSize]byte)
	defer blocks.Put(pooled)
	buf, line := pooled[:0], 1
	for {
		if len(buf) == cap(buf) {
			buf = append(buf, 0)[:len(buf)]
		}
		waiting := len(buf)
		n, err := r.Read(buf[waiting:cap(buf)])
		buf = buf[:waiting+n]
		end := 0
		if last := bytes.LastIndexByte(buf[waiting:], '\n'); last >= 0 {
			end = waiting + last + 1
		}
		if err == io.EOF {
			end = len(buf)
		}
		if end > 0 {
			if err := visit(buf[:end], line); err != nil {
				return err
			}
			line += bytes.Count(buf[:end], []byte{'\n'})
			buf = buf[:copy(buf, buf[end:])]
		}
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case int64(len(buf)) > limits.Value:
			return &LineError{Line: line, Message: fmt.Sprintf("the line is longer than %d bytes; raise --max-value if that is right", limits.Value)}
		}
	}
}

// Lines calls visit with each line, without its line end, and its number.
func Lines(r io.Reader, limits Limits, visit func(text []byte, line int) error) error {
	return Blocks(r, limits, func(block []byte, line int) error {
		for text := range bytes.Lines(block) {
			if err := visit(bytes.TrimRight(text, "\r\n"), line); err != nil {
				return err
			}
			line++
		}
		return nil
	})
}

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

var colourCode = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")

// ReadLines calls visit with each line as soon as it has arrived.
func ReadLines(r io.Reader, limits Limits, options LineOptions, visit func(Line) error) error {
	return Blocks(r, limits, func(block []byte, first int) error {
		lines := numberedLines
		if options.Holding != nil {
			lines = options.Holding.Lines
		}
		for number, raw := range lines(PlainSpaces(block), first) {
			text := colourCode.ReplaceAllString(ToUTF8(string(raw)), "")
			if err := visit(Line{Number: number, Text: text}); err != nil {
				return err
			}
		}
		if options.CaughtUp != nil {
			options.CaughtUp()
		}
		return nil
	})
}

func numberedLines(block []byte, number int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for text := range bytes.Lines(block) {
			if !yield(number, bytes.TrimRight(text, "\r\n")) {
				return
			}
			number++
		}
	}
}
