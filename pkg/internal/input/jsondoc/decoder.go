package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"bx/pkg/internal/input/source"
)

// MaxDepth is the deepest nesting that a Decoder accepts.
const MaxDepth = 1000

const bufferSize = 128 << 10

// A Decoder reads JSON values from a stream through a buffer of fixed size.
type Decoder struct {
	// MaxValue bounds the bytes kept of one value.
	MaxValue int
	// Repaired counts the values in which NaN or Infinity became null.
	Repaired int

	reader io.Reader
	// buf[pos:end] may be read; buf[end:filled] waits behind a line's end.
	buf              []byte
	pos, end, filled int
	readErr          error
	// oneLine stops the decoder at each newline until nextLine is called.
	oneLine bool
	// line is the line number of buf[counted].
	line, counted int
	depth         int
	// While keeping, buf[mark:pos] belongs at the end of kept.
	keeping bool
	mark    int
	kept    []byte
}

// NewDecoder returns a decoder that reads r.
func NewDecoder(r io.Reader) *Decoder {
	d := &Decoder{MaxValue: source.DefaultMaxValue, buf: make([]byte, bufferSize)}
	d.Reset(r)
	return d
}

// Reset makes d read r from its first line, with the buffers that it has.
func (d *Decoder) Reset(r io.Reader) {
	*d = Decoder{MaxValue: d.MaxValue, reader: r, buf: d.buf, kept: d.kept[:0], line: 1}
}

// StartAt says that the input begins on the given line. Call it before reading.
func (d *Decoder) StartAt(line int) { d.line = line }

// ParseDocument validates and repairs a document that holds exactly one value.
func ParseDocument(data []byte) (Node, error) {
	d := &Decoder{MaxValue: len(data) + 1, buf: data, end: len(data), filled: len(data), readErr: io.EOF, line: 1}
	node, err := d.Value()
	if err != nil {
		return Node{}, err
	}
	if c, err := d.Peek(); err == nil {
		return Node{}, d.errorf("unexpected %q after the end of the JSON value", c)
	}
	return node, nil
}

// nextLine discards the rest of the current line, and reports whether another follows.
func (d *Decoder) nextLine() bool {
	d.keeping, d.depth = false, 0
	for d.pos = d.end; d.fill(); {
		d.pos = d.end
	}
	if d.end == d.filled {
		return false
	}
	d.pos++
	d.expose()
	return true
}

// Err returns the error of the underlying reader, if it had one.
func (d *Decoder) Err() error {
	if errors.Is(d.readErr, io.EOF) {
		return nil
	}
	return d.readErr
}

// Line returns the number of the line that the decoder has reached.
func (d *Decoder) Line() int {
	d.line += bytes.Count(d.buf[d.counted:d.pos], []byte{'\n'})
	d.counted = d.pos
	return d.line
}

func (d *Decoder) expose() {
	d.end = d.filled
	if d.oneLine {
		if i := bytes.IndexByte(d.buf[d.pos:d.filled], '\n'); i >= 0 {
			d.end = d.pos + i
		}
	}
}

// fill reads on once the buffer is used up. It reports whether there is more.
func (d *Decoder) fill() bool {
	for d.pos == d.end {
		if d.end < d.filled || d.readErr != nil {
			return false
		}
		if d.keeping {
			d.kept = append(d.kept, d.buf[d.mark:d.pos]...)
			d.mark = d.pos
			if len(d.kept) > d.MaxValue {
				return false
			}
		}
		d.Line()
		d.pos, d.mark, d.counted = 0, 0, 0
		d.filled, d.readErr = d.reader.Read(d.buf)
		d.expose()
	}
	return true
}

// Peek returns the next byte that is not white space, without consuming it.
// At the end of the input, or of the line within EachLine, it returns io.EOF.
func (d *Decoder) Peek() (byte, error) {
	for d.pos < d.end || d.fill() {
		if c := d.buf[d.pos]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c, nil
		}
		d.pos++
	}
	if err := d.Err(); err != nil {
		return 0, err
	}
	return 0, io.EOF
}

// need is Peek for places where the input must not end.
func (d *Decoder) need() (byte, error) {
	c, err := d.Peek()
	if err != nil {
		return 0, d.cutShort()
	}
	return c, nil
}

func (d *Decoder) cutShort() error {
	switch {
	case d.keeping && len(d.kept) > d.MaxValue:
		return d.tooLarge()
	case d.end < d.filled:
		return d.errorf("the line ends in the middle of a JSON value")
	case d.Err() != nil:
		return d.Err()
	}
	return d.errorf("the JSON ends too early; the file is truncated")
}

func (d *Decoder) tooLarge() error {
	return d.errorf("a JSON value is larger than %d bytes; raise --max-value if that is right", d.MaxValue)
}

func (d *Decoder) errorf(format string, args ...any) error {
	return &source.LineError{Line: d.Line(), Message: fmt.Sprintf(format, args...)}
}

// Object calls member for each key of the next value, which must be an object.
// member must consume the key's value; key is valid only until it does.
func (d *Decoder) Object(member func(key []byte) error) error {
	return d.container('{', '}', func() error {
		if c, err := d.need(); err != nil {
			return err
		} else if c != '"' {
			return d.errorf("invalid JSON: unexpected %q where a quoted key should stand", c)
		}
		if key := d.plainKey(); key != nil {
			return member(key)
		}
		quoted, err := d.Raw()
		if err != nil {
			return err
		}
		key := quoted[1 : len(quoted)-1]
		if bytes.IndexByte(key, '\\') >= 0 {
			key = []byte(Parse(string(quoted)).Text())
		}
		if c, err := d.need(); err != nil {
			return err
		} else if c != ':' {
			return d.errorf("invalid JSON: unexpected %q after the key %q", c, key)
		}
		d.pos++
		return member(key)
	})
}

// plainKey is a shortcut that consumes a key of plain ASCII and its colon, if both are in the buffer.
func (d *Decoder) plainKey() []byte {
	text := d.buf[d.pos+1 : d.end]
	for i, c := range text {
		if c == '"' && i+1 < len(text) && text[i+1] == ':' {
			d.pos += i + 3
			return text[:i]
		} else if c == '"' || c == '\\' || c < ' ' || c > '~' {
			break
		}
	}
	return nil
}

// Array calls item for each element of the next value, which must be an array.
// item must consume the element.
func (d *Decoder) Array(item func() error) error { return d.container('[', ']', item) }

func (d *Decoder) container(opener, closer byte, each func() error) error {
	c, err := d.need()
	if err != nil {
		return err
	}
	if c != opener {
		return d.errorf("unexpected %q where %q should stand", c, opener)
	}
	d.pos++
	if d.depth++; d.depth > MaxDepth {
		return d.tooDeep()
	}
	if c, err = d.need(); err != nil {
		return err
	}
	for c != closer {
		if err := each(); err != nil {
			return err
		}
		if c, err = d.need(); err != nil {
			return err
		}
		if c == ',' {
			d.pos++
		} else if c != closer {
			return d.errorf("invalid JSON: unexpected %q where ',' or %q should stand", c, closer)
		}
	}
	d.pos++
	d.depth--
	return nil
}

func (d *Decoder) tooDeep() error { return d.errorf("JSON is nested more than %d deep", MaxDepth) }

// Raw returns the next value as valid JSON in UTF-8, in which NaN and Infinity
// have become null. The bytes are valid until the next value is read.
func (d *Decoder) Raw() ([]byte, error) {
	if _, err := d.need(); err != nil {
		return nil, err
	}
	line := d.Line()
	d.keeping, d.mark, d.kept = true, d.pos, d.kept[:0]
	err := d.Skip()
	d.kept = append(d.kept, d.buf[d.mark:d.pos]...)
	d.keeping = false
	if len(d.kept) > d.MaxValue {
		return nil, d.tooLarge()
	}
	if err != nil {
		// A stray quote shows up as an early end; the first fault is the better clue.
		if first := locate(repair(d.kept), line); first != nil && d.Err() == nil && d.pos == d.end {
			return nil, first
		}
		return nil, err
	}
	return d.validate(d.kept, line)
}

// Value is Raw as a Node, which stays valid.
func (d *Decoder) Value() (Node, error) {
	raw, err := d.Raw()
	return Parse(string(raw)), err
}

// IsByLine reports whether EachLine is at work.
func (d *Decoder) IsByLine() bool { return d.oneLine }
