package jsoncodec

import (
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"strconv"
	"strings"
	"sync"

	"bx/pkg/internal/base/jsonscalar"
)

// A Reader takes values from a JSON text, one after another, and checks the
// syntax of all that it passes.
//
// It keeps its first error and then acts as if the text had ended, so that
// callers need check only once. The methods that read a scalar take null for
// the zero value.
type Reader struct {
	text string
	pos  int
	err  error

	// hasKey says that the reader stands before the value of an object's member,
	// whose name is key. Otherwise key is empty, and so matches no field.
	hasKey bool
	key    string

	// recent holds strings that were returned before, by their hash.
	recent [recentStrings]string
	// recentFields is set by Share.
	recentFields *Recent
}

const (
	// recentStrings is enough for the keys and units of a typical record.
	recentStrings = 512
	// maxRecentLength keeps long strings, which seldom repeat, from being held on to.
	maxRecentLength = 128
)

var (
	// readers are reused for the sake of their recent strings.
	readers  = sync.Pool{New: func() any { return new(Reader) }}
	hashSeed = maphash.MakeSeed()
)

// Parse calls read with a reader of text, which must hold exactly one value. It
// returns the reader's first error.
func Parse(text string, read func(*Reader)) error {
	r := readers.Get().(*Reader)
	r.text = text
	r.pos = 0
	r.err = nil

	read(r)
	r.skipSpace()
	if r.pos < len(r.text) {
		r.Fail(errors.New("text follows the object"))
	}

	err := r.err
	r.text = ""
	r.key = ""
	r.recentFields = nil
	readers.Put(r)
	return err
}

// A TypeError tells of valid JSON that does not fit the Go type of its field.
type TypeError struct {
	// Field is the path to the value, such as "flags.0.type".
	Field string
}

func (e *TypeError) Error() string { return fmt.Sprintf("field %q has the wrong type", e.Field) }

// Share lets the [Repeated] fields that are read from now on share the values in recent, which may be nil.
func (r *Reader) Share(recent *Recent) { r.recentFields = recent }

// Err returns the first error so far.
func (r *Reader) Err() error { return r.err }

// Fail records an error, unless there is one already, and ends the reading.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.pos = len(r.text)
}

// noteField adds the name of the field or index that was just read to the path of any TypeError.
func (r *Reader) noteField(name string) {
	mistyped, ok := errors.AsType[*TypeError](r.err)
	if !ok {
		return
	}

	if mistyped.Field != "" {
		name += "." + mistyped.Field
	}
	mistyped.Field = name
}

// NoteKey makes the reader's error name the member of an object whose value caused it.
func (r *Reader) NoteKey(key string) {
	_, isTypeError := errors.AsType[*TypeError](r.err)
	if isTypeError {
		r.noteField(key)
		return
	}
	r.err = fmt.Errorf("%s: %w", key, r.err)
}

// failType refuses the next value: for its syntax if that is wrong, and else for its type.
func (r *Reader) failType() {
	r.Raw()
	r.Fail(&TypeError{})
}

// Null takes the next value if it is null, and reports whether it was.
func (r *Reader) Null() bool {
	return r.Peek() == 'n' && r.takeWord("null")
}

// Bool reads true or false.
func (r *Reader) Bool() bool {
	r.skipSpace()
	if r.takeWord("true") {
		return true
	}
	if !r.takeWord("false") && !r.Null() {
		r.failType()
	}
	return false
}

// Int reads a number that is written without a fraction or an exponent.
func (r *Reader) Int() int {
	if r.Null() {
		return 0
	}

	n, err := strconv.Atoi(r.Raw())
	if err != nil {
		r.Fail(&TypeError{})
	}
	return n
}

// Float reads a number.
func (r *Reader) Float() float64 {
	x, ok := r.TryFloat()
	if !ok && !r.Null() {
		r.failType()
	}
	return x
}

// TryFloat takes the next value if it is a number that fits a float64.
func (r *Reader) TryFloat() (float64, bool) {
	r.skipSpace()
	x, length := jsonscalar.LeadingNumber(r.text[r.pos:])
	r.pos += length
	return x, length > 0
}

// TryNumbers takes the next value if it is an array of numbers and nulls. Each null gives NaN.
func (r *Reader) TryNumbers() ([]float64, bool) {
	r.skipSpace()
	rest := r.text[r.pos:]
	length := strings.IndexByte(rest, ']') + 1

	numbers, ok := jsonscalar.Numbers(rest[:length])
	if ok {
		r.pos += length
	}
	return numbers, ok
}

// Text reads a string. The result shares no memory with the reader's text.
func (r *Reader) Text() string {
	if r.Peek() == '"' {
		return r.Copy(r.takeString())
	}
	if !r.Null() {
		r.failType()
	}
	return ""
}

// Copy returns a string that is equal to a part of the reader's text, and does not
// keep the whole text in memory. A stream repeats the same keys, units and settings
// in every record, so a recent copy is used again.
func (r *Reader) Copy(part string) string {
	if len(part) > maxRecentLength {
		return strings.Clone(part)
	}

	slot := &r.recent[maphash.String(hashSeed, part)%recentStrings]
	if *slot != part {
		*slot = strings.Clone(part)
	}
	return *slot
}

// Struct reads an object into the fields that are listed, and skips its other members.
//
// Each listed field takes the next member if that has its name. One call of fields
// therefore reads an object that was written in the order of the list. Members in
// any other order take further calls.
func (r *Reader) Struct(fields func(Object)) {
	if r.Null() {
		return
	}

	r.firstKey()
	for r.hasKey {
		start := r.pos
		fields(Object{reader: r})

		isUnknown := r.hasKey && r.pos == start
		if isUnknown {
			r.Raw()
			r.nextKey()
		}
	}
}

// Members yields each key of an object. The loop's body must read that member's
// value, and must not leave the loop: an error ends it.
func (r *Reader) Members() iter.Seq[string] {
	return func(yield func(string) bool) {
		for r.firstKey(); r.hasKey; r.nextKey() {
			if !yield(r.Copy(r.key)) {
				return
			}
		}
	}
}

// Elements yields each index of an array. The loop's body must read that element,
// and must not leave the loop: an error ends it.
func (r *Reader) Elements() iter.Seq[int] {
	return func(yield func(int) bool) {
		index := 0
		for more := r.enter('[', ']'); more; more = r.advance(']') {
			if !yield(index) {
				return
			}
			if r.err != nil {
				r.noteField(strconv.Itoa(index))
			}
			index++
		}
	}
}

// Rest returns the text that has not been read, for a codec that takes a shortcut through it.
func (r *Reader) Rest() string { return r.text[r.pos:] }

// Advance moves past a value at the start of Rest, which the caller has found to be valid.
func (r *Reader) Advance(length int) { r.pos += length }
