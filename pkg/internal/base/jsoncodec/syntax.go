package jsoncodec

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"bx/pkg/internal/base/jsonscalar"
)

// maxDepth limits how deeply a skipped value may nest, since skipping recurses.
const maxDepth = 100_000

// Peek returns the first byte of the next value, or 0 at the end of the text.
func (r *Reader) Peek() byte {
	for ; r.pos < len(r.text); r.pos++ {
		c := r.text[r.pos]
		if c > ' ' || (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
			return c
		}
	}
	return 0
}

func (r *Reader) skipSpace() { r.Peek() }

// Raw reads a value of any type and returns its JSON, which is a part of the
// reader's text. After an error it returns "".
func (r *Reader) Raw() string {
	r.skipSpace()
	start := r.pos
	r.skipValue(0)
	if r.err != nil {
		return ""
	}
	return r.text[start:r.pos]
}

// failSyntax reports that the text does not go on with what JSON calls for here.
func (r *Reader) failSyntax(want string) {
	if r.pos == len(r.text) {
		r.Fail(errors.New("unexpected end of JSON input"))
		return
	}
	r.Fail(fmt.Errorf("invalid JSON: want %s, got %.20q", want, r.text[r.pos:]))
}

// takeWord moves past word if the text goes on with it.
func (r *Reader) takeWord(word string) bool {
	if !strings.HasPrefix(r.text[r.pos:], word) {
		return false
	}
	r.pos += len(word)
	return true
}

// enter moves into an array or object, and reports whether it has any content.
func (r *Reader) enter(opener, closer byte) bool {
	if r.Peek() != opener {
		r.failType()
		return false
	}
	r.pos++

	if r.Peek() == closer {
		r.pos++
		return false
	}
	return true
}

// advance moves past what follows an element or member, and reports whether there is another.
func (r *Reader) advance(closer byte) bool {
	switch r.Peek() {
	case ',':
		r.pos++
		return true
	case closer:
		r.pos++
	default:
		r.failSyntax("a comma or " + string(closer))
	}
	return false
}

// firstKey moves into an object, up to the value of its first member.
func (r *Reader) firstKey() { r.takeKey(r.enter('{', '}')) }

// nextKey moves from the end of one member's value to the start of the next one's.
func (r *Reader) nextKey() { r.takeKey(r.advance('}')) }

// takeKey reads a key and its colon, if the object has more members.
func (r *Reader) takeKey(more bool) {
	r.hasKey = false
	r.key = ""
	if !more {
		return
	}

	if r.Peek() != '"' {
		r.failSyntax("a key")
		return
	}
	key := r.takeString()

	if r.Peek() != ':' {
		r.failSyntax("a colon")
		return
	}
	r.pos++

	r.hasKey = true
	r.key = key
}

// takeString reads the string at whose opening quote the reader stands. The result
// may be a part of the reader's text.
func (r *Reader) takeString() string {
	start := r.pos + 1
	end := start + jsonscalar.PlainLength(r.text[start:])
	if end < len(r.text) && r.text[end] == '"' {
		r.pos = end + 1
		return r.text[start:end]
	}
	return r.takeUnusualString()
}

// takeUnusualString is takeString for a string with more than plain ASCII in it.
func (r *Reader) takeUnusualString() string {
	length, needsDecoding := measureString(r.text[r.pos:])
	if length == 0 {
		r.pos = len(r.text)
		r.failSyntax("a closing quote")
		return ""
	}

	quoted := r.text[r.pos : r.pos+length]
	r.pos += length
	if !needsDecoding && utf8.ValidString(quoted) {
		return quoted[1 : length-1]
	}

	var decoded string
	if err := json.Unmarshal([]byte(quoted), &decoded); err != nil {
		r.Fail(fmt.Errorf("invalid JSON: %w", err))
	}
	return decoded
}

// measureString returns the length, with both quotes, of the string that text starts
// with, or 0 if it has no end. It also tells whether it has escapes or control characters.
func measureString(text string) (length int, needsDecoding bool) {
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			return i + 1, needsDecoding
		case c == '\\':
			needsDecoding = true
			i++
		case c < ' ':
			needsDecoding = true
		}
	}
	return 0, false
}

// skipValue moves past one value, which lies inside depth others.
func (r *Reader) skipValue(depth int) {
	if depth > maxDepth {
		r.Fail(errors.New("the JSON nests too deeply"))
		return
	}

	switch r.Peek() {
	case '"':
		r.takeString()
	case '{':
		for r.firstKey(); r.hasKey; r.nextKey() {
			r.skipValue(depth + 1)
		}
	case '[':
		for more := r.enter('[', ']'); more; more = r.advance(']') {
			r.skipValue(depth + 1)
		}
	case 't', 'f', 'n':
		if !r.takeWord("true") && !r.takeWord("false") && !r.takeWord("null") {
			r.failSyntax("a value")
		}
	default:
		r.skipNumber()
	}
}

// skipNumber moves past a number, however large it is.
func (r *Reader) skipNumber() {
	r.takeWord("-")
	if !r.takeWord("0") {
		r.skipDigits("a value")
	}

	if r.takeWord(".") {
		r.skipDigits("a fraction")
	}

	if r.takeWord("e") || r.takeWord("E") {
		if !r.takeWord("+") {
			r.takeWord("-")
		}
		r.skipDigits("an exponent")
	}
}

// skipDigits moves past one or more digits. what names them for the error.
func (r *Reader) skipDigits(what string) {
	start := r.pos
	for r.pos < len(r.text) && r.text[r.pos] >= '0' && r.text[r.pos] <= '9' {
		r.pos++
	}
	if r.pos == start {
		r.failSyntax(what)
	}
}
