package picture

import (
	"errors"
	"strings"

	"bx/pkg/internal/base/parse"
)

// A Length is a picture's width or height. It is in inches or in pixels, since the size of a pixel is known only once
// the format and the resolution are. The zero Length leaves the size open.
type Length struct {
	inches float64
	pixels float64
}

// The range of a length. A bare number is in inches up to maxInches, and in pixels above.
const (
	minInches = 1
	maxInches = 100
	minPixels = 100
	maxPixels = 20000
)

const centimetresPerInch = 2.54

var errBadLength = errors.New("want 100px to 20000px, or 1in to 100in; a bare number up to 100 is inches")

// Set reads a length such as 1600px, 11in, 28cm or 1600.
func (l *Length) Set(text string) error {
	digits := strings.TrimRight(text, "pxincm")
	x, ok := parse.Number(digits)
	if !ok {
		return errBadLength
	}

	var length Length
	switch text[len(digits):] {
	case "px":
		length.pixels = x
	case "in":
		length.inches = x
	case "cm":
		length.inches = x / centimetresPerInch
	case "":
		if x > maxInches {
			length.pixels = x
		} else {
			length.inches = x
		}
	}

	if !length.inRange() {
		return errBadLength
	}
	*l = length
	return nil
}

func (l Length) inRange() bool {
	if l.pixels != 0 {
		return l.pixels >= minPixels && l.pixels <= maxPixels
	}
	return l.inches >= minInches && l.inches <= maxInches
}

func (l Length) inInches(pixelsPerInch float64) float64 { return l.inches + l.pixels/pixelsPerInch }
