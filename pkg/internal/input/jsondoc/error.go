package jsondoc

import (
	"fmt"

	"bx/pkg/internal/input/source"
)

// errorf returns an error on the line that the decoder has reached.
func (d *Decoder) errorf(format string, args ...any) error {
	return &source.LineError{Line: d.Line(), Message: fmt.Sprintf(format, args...)}
}

// cutShort says why there is no more input in the middle of a value.
func (d *Decoder) cutShort() error {
	switch {
	case d.keeping && d.keptTooMuch():
		return d.tooLarge()
	case d.atLineEnd():
		return d.errorf("the line ends in the middle of a JSON value")
	case d.Err() != nil:
		return d.Err()
	}
	return d.errorf("the JSON ends too early; the file is truncated")
}

func (d *Decoder) tooLarge() error {
	return d.errorf("a JSON value is larger than %d bytes; raise --max-value if that is right", d.MaxValue)
}

func (d *Decoder) tooDeep() error { return d.errorf("JSON is nested more than %d deep", MaxDepth) }

// encodingHint returns advice to end a message about an unexpected byte, or "". A
// NUL does not show in an editor, and UTF-16 without a byte order mark is full of them.
func encodingHint(unexpected byte) string {
	if unexpected != 0 {
		return ""
	}
	return "; if the file is UTF-16, save it as UTF-8"
}
