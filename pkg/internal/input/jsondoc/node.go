package jsondoc

import (
	"iter"
	"maps"
	"math"
	"strings"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/parse"
)

// maxExactInteger is the size up to which a float64 holds every whole number.
const maxExactInteger = 1 << 53

// A Node is a JSON value, or the absence of one. The zero Node is absent, and so is all within it.
type Node struct{ result gjson.Result }

// Parse wraps text that is known to be valid JSON.
func Parse(valid string) Node { return Node{result: gjson.Parse(valid)} }

// Get follows a gjson path.
func (n Node) Get(path string) Node { return Node{result: n.result.Get(path)} }

// First returns the value at the first path that has one.
func (n Node) First(paths ...string) Node {
	for _, path := range paths {
		if found := n.Get(path); found.Exists() {
			return found
		}
	}
	return Node{}
}

// Has reports whether the path is there, even as null.
func (n Node) Has(path string) bool { return n.result.Get(path).Exists() }

// Exists reports whether there is a value other than null.
func (n Node) Exists() bool { return n.result.Type != gjson.Null }

// IsObject reports whether the value is an object.
func (n Node) IsObject() bool { return n.result.IsObject() }

// IsArray reports whether the value is an array.
func (n Node) IsArray() bool { return n.result.IsArray() }

// IsNumber reports whether the value is a JSON number.
func (n Node) IsNumber() bool { return n.result.Type == gjson.Number }

// IsString reports whether the value is a JSON string.
func (n Node) IsString() bool { return n.result.Type == gjson.String }

// IsBool reports whether the value is true or false.
func (n Node) IsBool() bool { return n.result.IsBool() }

// IsDigits reports whether the value is a number written with digits alone.
func (n Node) IsDigits() bool { return n.IsNumber() && !strings.ContainsAny(n.result.Raw, "-.eE") }

// True reports whether the value is true, or that word in a string.
func (n Node) True() bool {
	return n.result.Type == gjson.True || strings.EqualFold(n.result.Str, "true")
}

// Raw returns the value's JSON text.
func (n Node) Raw() string { return n.result.Raw }

// Text returns a string's content, any other value's compact JSON, or "" for none.
func (n Node) Text() string {
	switch n.result.Type {
	case gjson.Null:
		return ""
	case gjson.String:
		return n.result.Str
	case gjson.JSON:
		return n.result.Get("@ugly").Raw
	}
	return n.result.Raw
}

// Float returns a finite number, which may be written as a string. Otherwise
// it returns NaN and false.
func (n Node) Float() (float64, bool) {
	switch {
	case n.IsNumber() && !math.IsInf(n.result.Num, 0):
		return n.result.Num, true
	case n.IsString():
		return parse.Number(strings.TrimSpace(n.result.Str))
	}
	return math.NaN(), false
}

// Number is Float for callers to whom NaN says enough.
func (n Node) Number() float64 {
	x, _ := n.Float()
	return x
}

// Int returns a whole number, or 0 and false.
func (n Node) Int() (int, bool) {
	x, ok := n.Float()
	if !ok || x != math.Trunc(x) || math.Abs(x) > maxExactInteger {
		return 0, false
	}
	return int(x), true
}

// Members iterates over an object in its written order. Any other value has none.
func (n Node) Members() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if !n.IsObject() {
			return
		}
		n.result.ForEach(func(key, value gjson.Result) bool {
			return yield(key.Str, Node{result: value})
		})
	}
}

// Index returns an object's members by name, for many look-ups in one pass.
func (n Node) Index() map[string]Node {
	return maps.Collect(n.Members())
}

// Items returns an array's elements, or nil for any other value.
func (n Node) Items() []Node {
	if !n.IsArray() {
		return nil
	}

	var items []Node
	n.result.ForEach(func(_, value gjson.Result) bool {
		items = append(items, Node{result: value})
		return true
	})
	return items
}
