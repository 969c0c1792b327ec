package record

import (
	"strings"

	"bx/pkg/internal/base/jsoncodec"
	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
)

// A Value is a scalar setting. Two values are the same setting when their
// String is equal, so 16 and "16" are one value while "1.10" and "1.1" are two.
// The zero Value is absent.
type Value struct {
	text string
	// unquoted marks a number or boolean, which JSON writes without quotes.
	unquoted bool
}

// Text makes a text value. "", "n/a" and "unknown" are absent.
func Text(s string) Value {
	if isWord(s, "n/a") || isWord(s, "unknown") {
		return Value{}
	}
	return Value{text: s}
}

// isWord reports whether s is an ASCII word in any mix of upper and lower case.
func isWord(s, word string) bool {
	return len(s) == len(word) && strings.EqualFold(s, word)
}

// Number makes a numeric value, absent if x is not finite.
func Number(x float64) Value {
	if !isFinite(x) {
		return Value{}
	}
	if x == 0 {
		// Negative zero is the same setting as zero.
		return unquoted("0")
	}

	var buffer [32]byte
	return unquoted(string(jsonscalar.AppendNumber(buffer[:0], x)))
}

// Infer makes a number or boolean of s if that loses nothing of its spelling,
// and text otherwise.
func Infer(s string) Value {
	if s == "true" || s == "false" {
		return unquoted(s)
	}

	// A number that is spelt as bx would spell it is also one in JSON.
	x, length := jsonscalar.LeadingNumber(s)
	if length > 0 && Number(x).text == s {
		return unquoted(s)
	}
	return Text(s)
}

// unquoted makes a value of the JSON text of a number or boolean.
func unquoted(text string) Value { return Value{text: text, unquoted: true} }

// String returns the value's text, "" if it is absent.
func (v Value) String() string { return v.text }

// Absent reports whether there is no value.
func (v Value) Absent() bool { return v.text == "" }

// Float returns the finite number that the value spells, if it does.
func (v Value) Float() (float64, bool) { return parse.Number(v.text) }

// Clone returns a value that shares no memory with the text that v was read from.
func (v Value) Clone() Value {
	v.text = strings.Clone(v.text)
	return v
}

// MarshalJSON writes a JSON scalar, null for an absent value.
func (v Value) MarshalJSON() ([]byte, error) { return marshal(valueCodec, v) }

// UnmarshalJSON reads a JSON scalar. An array or object becomes its JSON text.
func (v *Value) UnmarshalJSON(data []byte) error { return unmarshal(valueCodec, data, v) }

func writeValue(w *jsoncodec.Writer, v Value) {
	switch {
	case v.Absent():
		w.Raw("null")
	case v.unquoted:
		w.Raw(v.text)
	default:
		w.Text(v.text)
	}
}

func readValue(r *jsoncodec.Reader) Value {
	switch r.Peek() {
	case '"', '{', '[':
		return Text(readAnyText(r))
	}

	raw := r.Raw()
	switch {
	case raw == "null":
		return Value{}
	case raw == "true" || raw == "false":
		return unquoted(r.Copy(raw))
	case isDigits(raw):
		// The digits are kept, because identifiers beyond 2^53 would collide as floats.
		return unquoted(r.Copy(raw))
	}

	// Any other number gets its shortest spelling. One that overflows is NaN, and so absent.
	x, _ := parse.Number(raw)
	return Number(x)
}

func isDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
