package jsondoc

import (
	"math"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// A cursor steps through the members of an object, or the elements of an array. It is
// a shortcut for gjson's ForEach, which decodes every value and reads each nested byte.
// It relies on valid JSON, and with any other text it only promises to end.
type cursor struct {
	// rest is the text that has not been consumed.
	rest string
}

// cursor returns a cursor before the first entry of a container.
func (n Node) cursor() cursor { return cursor{rest: n.raw[1:]} }

// more moves to the next entry, and reports whether there is one.
func (c *cursor) more() bool {
	c.skipSeparators()
	return c.rest != "" && c.rest[0] != '}' && c.rest[0] != ']'
}

func (c *cursor) skipSeparators() {
	rest := c.rest
	for rest != "" && (rest[0] <= ' ' || rest[0] == ',' || rest[0] == ':') {
		rest = rest[1:]
	}
	c.rest = rest
}

// key consumes the key of a member, and its colon.
func (c *cursor) key() string {
	key, isPlain := c.plainKey()
	if !isPlain {
		key = c.value().Text()
	}

	c.skipSeparators()
	return key
}

// plainKey consumes a key if it has no escapes. Keys are short, so one loop is faster than two searches.
func (c *cursor) plainKey() (key string, ok bool) {
	rest := c.rest
	for i := 1; i < len(rest) && rest[i] != '\\'; i++ {
		if rest[i] == '"' {
			c.rest = rest[i+1:]
			return rest[1:i], true
		}
	}
	return "", false
}

// value consumes a value.
func (c *cursor) value() Node {
	length := valueLength(c.rest)
	value := Node{raw: c.rest[:length]}
	c.rest = c.rest[length:]
	return value
}

// valueLength returns the length of the value with which text starts.
func valueLength(text string) int {
	if text == "" {
		return 0
	}

	switch text[0] {
	case '{', '[':
		s := skipper{depth: 1, maxDepth: math.MaxInt}
		return 1 + s.skip(readOnlyBytes(text[1:]))
	case '"':
		return stringLength(text)
	}

	length := 1
	for length < len(text) && !endsScalar[text[length]] {
		length++
	}
	return length
}

// stringLength returns the length, with both quotes, of the string with which text starts.
func stringLength(text string) int {
	length := 1
	for {
		quote := strings.IndexByte(text[length:], '"')
		if quote < 0 {
			return len(text)
		}

		isEscaped := endsInEscape(readOnlyBytes(text[length : length+quote]))
		length += quote + 1
		if !isEscaped {
			return length
		}
	}
}

// readOnlyBytes gives the bytes of text without copying them. They must not be changed.
func readOnlyBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// stringContent returns the text for which a JSON string stands.
func stringContent(quoted string) string {
	content, isClosed := strings.CutSuffix(quoted[1:], `"`)
	if isClosed && strings.IndexByte(content, '\\') < 0 {
		return content
	}
	return gjson.Parse(quoted).Str
}
