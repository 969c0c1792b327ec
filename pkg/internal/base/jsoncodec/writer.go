package jsoncodec

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"bx/pkg/internal/base/jsonscalar"
)

// A Writer appends compact JSON to a slice. It keeps its first error, so that
// callers need check only once, at the end.
type Writer struct {
	out []byte
	err error
	// recentFields is set by Share.
	recentFields *Recent
}

// Append appends to dst what write writes. After an error it returns dst as it was.
func Append(dst []byte, write func(*Writer)) ([]byte, error) {
	w := Writer{out: dst}
	write(&w)
	if w.err != nil {
		return dst, w.err
	}
	return w.out, nil
}

// Share lets the [Repeated] fields that are written from now on copy their JSON from recent, which may be nil.
// Neither their values nor the output may change for as long as recent is used.
func (w *Writer) Share(recent *Recent) { w.recentFields = recent }

// Fail records an error, unless there is one already.
func (w *Writer) Fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// Byte writes one character of JSON's punctuation.
func (w *Writer) Byte(c byte) { w.out = append(w.out, c) }

// Raw writes text that is JSON already.
func (w *Writer) Raw(text string) { w.out = append(w.out, text...) }

// Text writes a string.
func (w *Writer) Text(text string) { w.out = jsonscalar.AppendString(w.out, text) }

// Int writes a whole number.
func (w *Writer) Int(n int) { w.out = strconv.AppendInt(w.out, int64(n), 10) }

// Float writes a number as encoding/json does, and fails if it is not finite.
func (w *Writer) Float(x float64) {
	switch {
	case math.IsNaN(x):
		w.Fail(errors.New("json: unsupported value: NaN"))
	case math.IsInf(x, 0):
		w.Fail(errors.New("json: unsupported value: inf"))
	}

	w.FloatOrNull(x)

	// strconv pads an exponent to two digits, as in 1e-07, and encoding/json does not.
	last := len(w.out) - 1
	if bytes.HasSuffix(w.out[:last], []byte("e-0")) {
		w.out[last-1] = w.out[last]
		w.out = w.out[:last]
	}
}

// FloatOrNull writes a number, or null if it is not finite. Its exponent, if it
// has one, takes at least two digits.
func (w *Writer) FloatOrNull(x float64) { w.out = jsonscalar.AppendNumber(w.out, x) }

// Numbers writes an array of numbers, each as FloatOrNull does.
func (w *Writer) Numbers(numbers []float64) {
	out := append(w.out, '[')
	for i, x := range numbers {
		if i > 0 {
			out = append(out, ',')
		}
		out = jsonscalar.AppendNumber(out, x)
	}
	w.out = append(out, ']')
}

// Struct writes an object with the fields that are listed.
func (w *Writer) Struct(fields func(Object)) {
	w.Byte('{')
	fields(Object{writer: w})
	w.Byte('}')
}

// Capture calls write, and returns the JSON that it wrote.
func (w *Writer) Capture(write func()) string {
	start := len(w.out)
	write()
	return string(w.out[start:])
}

// Key starts a member of the object that is being written.
func (w *Writer) Key(key string) {
	out := jsonscalar.AppendString(w.separated(), key)
	w.out = append(out, ':')
}

// fieldName is Key for a name that is known to need no escapes.
func (w *Writer) fieldName(name string) {
	out := append(w.separated(), '"')
	out = append(out, name...)
	w.out = append(out, '"', ':')
}

// separated returns the output with a comma, unless the object has just been opened.
func (w *Writer) separated() []byte {
	if w.out[len(w.out)-1] == '{' {
		return w.out
	}
	return append(w.out, ',')
}
