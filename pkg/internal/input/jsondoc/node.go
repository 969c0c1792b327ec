package jsondoc

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/parse"
)

// maxExactInteger is the size up to which a float64 holds every whole number.
const maxExactInteger = 1 << 53

// A Node is a JSON value, or the absence of one. The zero Node is absent, and so is all within it.
type Node struct {
	// raw is the value's text, whose first byte tells its type. It is decoded only when it is asked for.
	raw string
}

// Parse wraps text that is known to be valid JSON.
func Parse(valid string) Node { return Node{raw: gjson.Parse(valid).Raw} }

// firstByte returns 0 for an absent value.
func (n Node) firstByte() byte {
	if n.raw == "" {
		return 0
	}
	return n.raw[0]
}

// Get follows a gjson path.
func (n Node) Get(path string) Node {
	// gjson looks for a container even within a string.
	if isPlainPath(path) && !n.IsString() {
		return n.follow(path)
	}
	return n.query(path)
}

// query is the plain way to follow a path, and knows all of gjson's syntax.
func (n Node) query(path string) Node { return Node{raw: gjson.Get(n.raw, path).Raw} }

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
func (n Node) Has(path string) bool { return n.Get(path).raw != "" }

// Exists reports whether there is a value other than null.
func (n Node) Exists() bool { return n.raw != "" && n.raw[0] != 'n' }

// IsObject reports whether the value is an object.
func (n Node) IsObject() bool { return n.firstByte() == '{' }

// IsArray reports whether the value is an array.
func (n Node) IsArray() bool { return n.firstByte() == '[' }

// IsNumber reports whether the value is a JSON number.
func (n Node) IsNumber() bool {
	first := n.firstByte()
	return first == '-' || (first >= '0' && first <= '9')
}

// IsString reports whether the value is a JSON string.
func (n Node) IsString() bool { return n.firstByte() == '"' }

// IsBool reports whether the value is true or false.
func (n Node) IsBool() bool { return n.firstByte() == 't' || n.firstByte() == 'f' }

// IsDigits reports whether the value is a number written with digits alone.
func (n Node) IsDigits() bool { return n.IsNumber() && !strings.ContainsAny(n.raw, "-.eE") }

// True reports whether the value is true, or that word in a string.
func (n Node) True() bool {
	return n.firstByte() == 't' || (n.IsString() && strings.EqualFold(n.Text(), "true"))
}

// Raw returns the value's JSON text.
func (n Node) Raw() string { return n.raw }

// Text returns a string's content, any other value's compact JSON, or "" for none.
func (n Node) Text() string {
	switch n.firstByte() {
	case 'n':
		return ""
	case '"':
		return stringContent(n.raw)
	case '{', '[':
		return n.query("@ugly").raw
	}
	return n.raw
}

// Float returns a finite number, which may be written as a string. Otherwise
// it returns NaN and false.
func (n Node) Float() (float64, bool) {
	if n.IsString() {
		return parse.Number(strings.TrimSpace(n.Text()))
	}

	if n.IsNumber() {
		x, _ := strconv.ParseFloat(n.raw, 64) // a number that is too large becomes infinite
		if !math.IsInf(x, 0) {
			return x, true
		}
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

		c := n.cursor()
		for c.more() {
			key := c.key()
			if !yield(key, c.value()) {
				return
			}
		}
	}
}

// Index returns an object's members by name, for many look-ups in one pass.
func (n Node) Index() map[string]Node {
	type member struct {
		key   string
		value Node
	}

	// A map that grows is built several times over. Most objects fit in this list, which stays on the stack.
	members := make([]member, 0, 64)
	for key, value := range n.Members() {
		members = append(members, member{key: key, value: value})
	}

	index := make(map[string]Node, len(members))
	for _, m := range members {
		index[m.key] = m.value
	}
	return index
}

// Items returns an array's elements, or nil for any other value.
func (n Node) Items() []Node {
	if !n.IsArray() {
		return nil
	}

	var items []Node
	c := n.cursor()
	for c.more() {
		items = append(items, c.value())
	}
	return items
}
