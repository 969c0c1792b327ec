package record

import (
	"math"
	"strconv"
	"strings"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
)

// A Value is a scalar setting. Two values are the same setting when their
// String is equal, so 16 and "16" are one value while "1.10" and "1.1" are two.
// The zero Value is absent.
type Value struct {
	text string
	// bare marks a number or boolean, which JSON writes without quotes.
	bare bool
}

// Text makes a text value. "", "n/a" and "unknown" are absent.
func Text(s string) Value {
	if len(s) == 3 && strings.EqualFold(s, "n/a") || len(s) == 7 && strings.EqualFold(s, "unknown") {
		return Value{}
	}
	return Value{text: s}
}

// Number makes a numeric value, absent if x is not finite.
func Number(x float64) Value {
	if !finite(x) {
		return Value{}
	}
	if x == 0 {
		return Value{"0", true}
	}
	return Value{string(jsonscalar.AppendNumber(nil, x)), true}
}

// Infer makes a number or boolean of s if that loses nothing of its spelling,
// and text otherwise.
func Infer(s string) Value {
	if s == "true" || s == "false" {
		return Value{s, true}
	}
	if x, err := strconv.ParseFloat(s, 64); err == nil && Number(x).text == s {
		return Value{s, true}
	}
	return Text(s)
}

// String returns the value's text, "" if it is absent.
func (v Value) String() string { return v.text }

// Absent reports whether there is no value.
func (v Value) Absent() bool { return v.text == "" }

// Float returns the finite number that the value spells, if it does.
func (v Value) Float() (float64, bool) { return parse.Number(v.text) }

// MarshalJSON writes a JSON scalar, null for an absent value.
func (v Value) MarshalJSON() ([]byte, error) { return v.append(nil), nil }

func (v Value) append(dst []byte) []byte {
	switch {
	case v.text == "":
		return append(dst, "null"...)
	case v.bare:
		return append(dst, v.text...)
	}
	return jsonscalar.AppendString(dst, v.text)
}

// UnmarshalJSON reads a JSON scalar. An array or object becomes its JSON text.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = valueOf(jsondoc.Parse(string(data)))
	return nil
}

func valueOf(node jsondoc.Node) Value {
	switch {
	case !node.Exists():
		return Value{}
	case node.IsBool():
		return Value{node.Raw(), true}
	case !node.IsNumber():
		return Text(node.Text())
	case node.IsDigits():
		// Identifiers beyond 2^53 would collide as floats.
		return Value{node.Raw(), true}
	}
	x, _ := node.Float()
	return Number(x)
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Clone returns a value that shares no memory with the text that v was read from.
func (v Value) Clone() Value { return Value{strings.Clone(v.text), v.bare} }
