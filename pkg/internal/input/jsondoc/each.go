package jsondoc

import (
	"errors"
	"io"

	"bx/pkg/internal/input/source"
)

// Each calls visit, which must consume it, for every value up to the end of the
// input. With openArrays, the elements of an array stand in its place.
func (d *Decoder) Each(openArrays bool, visit func(line int, inArray bool) error) error {
	element := func() error {
		_, _ = d.Peek() // moves to the element's line; reading it reports an error
		return visit(d.Line(), true)
	}
	for {
		c, err := d.Peek()
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
		case c == '[' && openArrays:
			err = d.Array(element)
		default:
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
	d.oneLine = true
	for more := true; more; more = d.nextLine() {
		err := read()
		if syntax, ok := errors.AsType[*source.LineError](err); ok {
			bad(syntax.Line, syntax.Message)
		} else if err != nil {
			return err
		}
	}
	return d.Err()
}
