package jsondoc

import (
	"bytes"
	"errors"
	"io"

	"bx/pkg/internal/input/source"
)

// Each calls visit for every value up to the end of the input, and visit must
// consume that value. With openArrays, the elements of an array stand in its place.
func (d *Decoder) Each(openArrays bool, visit func(line int, inArray bool) error) error {
	visitElement := func() error {
		_, _ = d.Peek() // moves to the element's line; reading the element reports an error
		return visit(d.Line(), true)
	}

	for {
		c, err := d.Peek()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}

		if c == '[' && openArrays {
			err = d.Array(visitElement)
		} else {
			err = visit(d.Line(), false)
		}
		if err != nil {
			return err
		}
	}
}

// EachLine calls read for every line, with the decoder confined to that line, so
// that a fault in the JSON goes to bad and costs no more. Call it before reading.
func (d *Decoder) EachLine(read func() error, bad func(line int, cause string)) error {
	d.byLine = true
	for {
		if err := read(); err != nil {
			fault, isFault := errors.AsType[*source.LineError](err)
			if !isFault {
				return err
			}
			bad(fault.Line, fault.Message)
		}

		d.discardLine()
		if !d.atLineEnd() {
			return d.Err()
		}
		d.nextLine()
	}
}

// PeekLine returns, within EachLine, what is left of the line, without consuming it. It returns nothing if
// that is not all in the buffer, or is longer than a value may be. The bytes are valid until the decoder moves on.
func (d *Decoder) PeekLine() []byte {
	if !d.atLineEnd() || d.end-d.pos > d.MaxValue {
		return nil
	}
	return bytes.TrimSuffix(d.buf[d.pos:d.end], []byte("\r"))
}

// IsByLine reports whether EachLine is at work.
func (d *Decoder) IsByLine() bool { return d.byLine }

// discardLine consumes the rest of the line, and forgets any value that a fault left open.
func (d *Decoder) discardLine() {
	d.keeping = false
	d.depth = 0
	for d.more() {
		d.pos = d.end
	}
}

// nextLine steps over the newline at which the decoder has stopped.
func (d *Decoder) nextLine() {
	d.pos++
	d.findEnd()
}
