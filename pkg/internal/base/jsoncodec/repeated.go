package jsoncodec

import "slices"

// A Recent holds the last value of each [Repeated] field, with its JSON. It serves either
// reading or writing, on one goroutine at a time. The zero value is ready for use.
type Recent struct {
	// fields are few, so they are searched.
	fields []*recentField
}

type recentField struct {
	codec any
	json  []byte
	// value points to a value of the codec's type.
	value any
}

func (r *Recent) of(codec any) *recentField {
	for _, field := range r.fields {
		if field.codec == codec {
			return field
		}
	}

	field := &recentField{codec: codec}
	r.fields = append(r.fields, field)
	return field
}

// Repeated returns the codec of a field whose slice is often that of the struct before. Where the reader or
// writer has a [Recent], such a slice is converted only once. The structs that are read then share it.
func Repeated[S ~[]E, E any](plain *Codec[S]) *Codec[S] {
	repeated := &Codec[S]{IsEmpty: plain.IsEmpty}

	repeated.Read = func(r *Reader, into *S) {
		if r.recentFields == nil {
			plain.Read(r, into)
			return
		}
		readRepeated(r, plain, r.recentFields.of(repeated), into)
	}

	repeated.Write = func(w *Writer, value *S) {
		if w.recentFields == nil {
			plain.Write(w, value)
			return
		}
		writeRepeated(w, plain, w.recentFields.of(repeated), value)
	}

	return repeated
}

func readRepeated[S ~[]E, E any](r *Reader, plain *Codec[S], last *recentField, into *S) {
	// No array or object is the start of another, so the text cannot go on with more of the value.
	rest := r.Rest()
	if last.value != nil && len(rest) >= len(last.json) && rest[:len(last.json)] == string(last.json) {
		*into = *last.value.(*S)
		r.Advance(len(last.json))
		return
	}

	plain.Read(r, into)
	if r.err == nil && len(*into) > 0 {
		// Without room to spare, an append by one of the structs cannot reach the others.
		*into = slices.Clip(*into)
		last.value = new(*into)
		last.json = append(last.json[:0], rest[:len(rest)-len(r.Rest())]...)
	}
}

func writeRepeated[S ~[]E, E any](w *Writer, plain *Codec[S], last *recentField, value *S) {
	if last.value != nil && isSameSlice(*last.value.(*S), *value) {
		w.out = append(w.out, last.json...)
		return
	}

	start := len(w.out)
	plain.Write(w, value)
	last.value = new(*value)
	// The output is only ever added to, so this part of it stays as it is.
	last.json = w.out[start:]
}

// isSameSlice reports whether two slices are the very same memory.
func isSameSlice[S ~[]E, E any](a, b S) bool {
	return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0]
}
