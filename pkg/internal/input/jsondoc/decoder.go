package jsondoc

import (
	"bytes"
	"errors"
	"io"

	"bx/pkg/internal/input/source"
)

// MaxDepth is the deepest nesting that a Decoder accepts.
const MaxDepth = 1000

const bufferSize = 128 << 10

// A Decoder reads JSON values from a stream through a buffer of fixed size. Each
// value is either kept (Raw, Value, Pruned), entered (Object, Array) or skipped (Skip).
type Decoder struct {
	// MaxValue bounds the bytes kept of one value.
	MaxValue int
	// Repaired counts the values in which NaN or Infinity became null.
	Repaired int

	reader  io.Reader
	readErr error

	// buf[pos:end] may be consumed. In EachLine, end stops at the line's newline,
	// and buf[end:filled] waits for nextLine. Otherwise end equals filled.
	buf              []byte
	pos, end, filled int
	byLine           bool

	// line is the number of the line that buf[counted] is on. Line brings both up to pos.
	line    int
	counted int

	// depth counts the objects and arrays that have been entered and not yet left.
	depth int

	// While keeping is set, the value being read is kept followed by buf[keepFrom:pos].
	keeping  bool
	keepFrom int
	kept     []byte

	// saving says that only the start of the kept value is wanted. saved holds what Restore puts back.
	saving bool
	saved  []savedMember

	// pruned is the buffer in which Pruned puts a value together.
	pruned []byte
}

// NewDecoder returns a decoder that reads r.
func NewDecoder(r io.Reader) *Decoder {
	d := &Decoder{MaxValue: source.DefaultMaxValue, buf: make([]byte, bufferSize)}
	d.Reset(r)
	return d
}

// Reset makes d read r from its first line, with the buffers that it has.
func (d *Decoder) Reset(r io.Reader) {
	*d = Decoder{MaxValue: d.MaxValue, reader: r, buf: d.buf, kept: d.kept[:0], pruned: d.pruned, line: 1}
}

// StartAt says that the input begins on the given line. Call it before reading.
func (d *Decoder) StartAt(line int) { d.line = line }

// Line returns the number of the line that the decoder has reached.
func (d *Decoder) Line() int {
	d.countLines()
	return d.line
}

func (d *Decoder) countLines() {
	d.line += bytes.Count(d.buf[d.counted:d.pos], []byte("\n"))
	d.counted = d.pos
}

// Err returns the error of the underlying reader, if it had one.
func (d *Decoder) Err() error {
	if errors.Is(d.readErr, io.EOF) {
		return nil
	}
	return d.readErr
}

// Peek returns the next byte that is not white space, without consuming it.
// At the end of the input, or of the line within EachLine, it returns io.EOF.
func (d *Decoder) Peek() (byte, error) {
	for d.more() {
		c := d.buf[d.pos]
		if c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c, nil
		}
		d.pos++
	}

	if err := d.Err(); err != nil {
		return 0, err
	}
	return 0, io.EOF
}

// peekRequired is Peek for places where the input must not end.
func (d *Decoder) peekRequired() (byte, error) {
	c, err := d.Peek()
	if err != nil {
		return 0, d.cutShort()
	}
	return c, nil
}

// more reports whether there is a byte at buf[pos], and reads on if it must.
func (d *Decoder) more() bool { return d.pos < d.end || d.refill() }

// refill replaces a buffer that is used up. It reports false at the end of the input,
// at the end of the line within EachLine, and when the kept value grows too large.
func (d *Decoder) refill() bool {
	for d.pos == d.end {
		if d.atLineEnd() || d.readErr != nil {
			return false
		}
		if d.keeping {
			d.keepConsumed()
			if d.keptTooMuch() {
				return false
			}
		}

		d.countLines()
		d.pos, d.keepFrom, d.counted = 0, 0, 0
		d.filled, d.readErr = d.reader.Read(d.buf)
		d.findEnd()
	}
	return true
}

// findEnd sets how far the buffer may be consumed.
func (d *Decoder) findEnd() {
	d.end = d.filled
	if !d.byLine {
		return
	}
	if i := bytes.IndexByte(d.buf[d.pos:d.filled], '\n'); i >= 0 {
		d.end = d.pos + i
	}
}

// atLineEnd reports whether it is a newline that stops a decoder that can consume no more.
func (d *Decoder) atLineEnd() bool { return d.end < d.filled }
