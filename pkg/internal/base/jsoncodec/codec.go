// Package jsoncodec converts between Go structs and JSON without reflection.
//
// A struct lists its fields once, in a method that serves both directions:
//
//	func (p *Point) fields(o jsoncodec.Object) {
//		jsoncodec.Float.Field(o, "x", &p.X)
//		jsoncodec.String.Optional(o, "label", &p.Label)
//	}
//
// The results are those of encoding/json, except that names must match in case
// and HTML is not escaped. Start reading at [Codec]. [Reader] and [Writer] deal
// with the JSON text itself.
package jsoncodec

import (
	"slices"
	"strconv"
)

// A Codec reads and writes values of one type.
type Codec[T any] struct {
	// Read stores the reader's next value. It reports an error through the reader.
	Read func(r *Reader, into *T)
	// Write appends a value. It reports an error through the writer.
	Write func(w *Writer, value *T)
	// IsEmpty tells which values Optional leaves out. Only Optional needs it.
	IsEmpty func(value *T) bool
}

// An Object is a JSON object that is being either read or written.
type Object struct {
	reader *Reader
	writer *Writer
}

// Field reads or writes one field of a struct. The name must need no escapes.
func (c *Codec[T]) Field(o Object, name string, value *T) {
	if o.writer != nil {
		o.writer.fieldName(name)
		c.Write(o.writer, value)
		return
	}

	if o.reader.key == name {
		c.Read(o.reader, value)
		if o.reader.err != nil {
			o.reader.noteField(name)
		}
		o.reader.nextKey()
	}
}

// Optional is Field for a field that is not written when it is empty, like one
// with the tag omitempty.
func (c *Codec[T]) Optional(o Object, name string, value *T) {
	if o.writer != nil {
		if !c.IsEmpty(value) {
			o.writer.fieldName(name)
			c.Write(o.writer, value)
		}
		return
	}

	if o.reader.key == name {
		c.Field(o, name, value)
	}
}

// Skip passes over the member of this name, if it is the next to be read, and
// reports whether it was.
func (o Object) Skip(name string) bool {
	if o.reader == nil || o.reader.key != name {
		return false
	}

	o.reader.Raw()
	o.reader.nextKey()
	return true
}

// String is the codec of a string.
var String = &Codec[string]{
	Read:    func(r *Reader, into *string) { *into = r.Text() },
	Write:   func(w *Writer, value *string) { w.Text(*value) },
	IsEmpty: func(value *string) bool { return *value == "" },
}

// Int is the codec of a whole number.
var Int = &Codec[int]{
	Read:    func(r *Reader, into *int) { *into = r.Int() },
	Write:   func(w *Writer, value *int) { w.Int(*value) },
	IsEmpty: func(value *int) bool { return *value == 0 },
}

// Float is the codec of a number that must be finite.
var Float = &Codec[float64]{
	Read:    func(r *Reader, into *float64) { *into = r.Float() },
	Write:   func(w *Writer, value *float64) { w.Float(*value) },
	IsEmpty: func(value *float64) bool { return *value == 0 },
}

// Bool is the codec of true and false.
var Bool = &Codec[bool]{
	Read:    func(r *Reader, into *bool) { *into = r.Bool() },
	Write:   func(w *Writer, value *bool) { w.Raw(strconv.FormatBool(*value)) },
	IsEmpty: func(value *bool) bool { return !*value },
}

// Struct returns the codec of a struct, given the method that lists its fields.
func Struct[T any](fields func(*T, Object)) *Codec[T] {
	return &Codec[T]{
		Read: func(r *Reader, into *T) {
			r.Struct(func(o Object) { fields(into, o) })
		},
		Write: func(w *Writer, value *T) {
			w.Struct(func(o Object) { fields(value, o) })
		},
	}
}

// Pointer returns the codec of a pointer, for which nil is null.
func Pointer[T any](target *Codec[T]) *Codec[*T] {
	read := func(r *Reader, into **T) {
		if r.Null() {
			*into = nil
			return
		}
		*into = new(T)
		target.Read(r, *into)
	}

	write := func(w *Writer, value **T) {
		if *value == nil {
			w.Raw("null")
			return
		}
		target.Write(w, *value)
	}

	return &Codec[*T]{
		Read:    read,
		Write:   write,
		IsEmpty: func(value **T) bool { return *value == nil },
	}
}

// List returns the codec of a slice, for which nil is null.
func List[T any](element *Codec[T]) *Codec[[]T] {
	return &Codec[[]T]{
		Read:    func(r *Reader, into *[]T) { *into = element.ReadList(r) },
		Write:   func(w *Writer, value *[]T) { element.WriteList(w, *value) },
		IsEmpty: func(value *[]T) bool { return len(*value) == 0 },
	}
}

// ReadList reads an array of the codec's values, or null as nil.
func (c *Codec[T]) ReadList(r *Reader) []T {
	if r.Null() {
		return nil
	}

	list := []T{}
	for index := range r.Elements() {
		// Doubling copies a long list less often than append's own growth does.
		if index == cap(list) {
			list = slices.Grow(list, index)
		}

		var zero T
		list = append(list, zero)
		c.Read(r, &list[index])
	}
	return list
}

// WriteList writes an array of the codec's values, or nil as null.
func (c *Codec[T]) WriteList(w *Writer, list []T) {
	if list == nil {
		w.Raw("null")
		return
	}

	w.Byte('[')
	for i := range list {
		if i > 0 {
			w.Byte(',')
		}
		c.Write(w, &list[i])
	}
	w.Byte(']')
}
