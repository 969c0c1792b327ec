package jsondoc

import (
	"strings"

	"bx/pkg/internal/base/jsonscalar"
)

// A Scalar is one member of a flat object.
type Scalar struct {
	Key string
	// Text is the value as it was written, without quotes.
	Text string
	// IsNumber says that the value is the number in Number.
	IsNumber bool
	Number   float64
}

// AppendFlat is a shortcut for the commonest line: an object of numbers, truth values and
// strings without escapes. For anything else, valid or not, it returns dst unchanged and false.
func AppendFlat(dst []Scalar, line string) ([]Scalar, bool) {
	s := flatScanner{line: line}
	start := len(dst)

	opener := s.next()
	if opener != '{' {
		return dst, false
	}

	for {
		// The member is filled where it will stay, which spares copying it.
		dst = append(dst, Scalar{})
		if !s.member(&dst[len(dst)-1]) {
			return dst[:start], false
		}

		separator := s.next()
		if separator == '}' && s.pos == len(line) {
			return dst, true
		}
		if separator != ',' {
			return dst[:start], false
		}
	}
}

// A flatScanner consumes the parts of a flat object.
type flatScanner struct {
	line string
	pos  int
}

// next consumes and returns the next byte that is not a space. At the line's end it returns 0.
func (s *flatScanner) next() byte {
	for s.pos < len(s.line) {
		c := s.line[s.pos]
		s.pos++
		if c != ' ' {
			return c
		}
	}
	return 0
}

// member consumes a key, a colon and a value.
func (s *flatScanner) member(into *Scalar) bool {
	if s.next() != '"' {
		return false
	}
	key, closed := s.restOfString()
	if !closed || s.next() != ':' {
		return false
	}
	into.Key = key

	first := s.next()
	if first == '"' {
		into.Text, closed = s.restOfString()
		return closed
	}

	// The byte just consumed is the value's first.
	start := s.pos - 1
	rest := s.line[start:]
	length := 0
	switch {
	case first == 't' && strings.HasPrefix(rest, "true"):
		length = len("true")
	case first == 'f' && strings.HasPrefix(rest, "false"):
		length = len("false")
	default:
		into.Number, length = jsonscalar.LeadingNumber(rest)
		into.IsNumber = true
	}

	into.Text = rest[:length]
	s.pos = start + length
	return length > 0
}

// restOfString consumes a string after its opening quote. It gives up at an escape or a control character.
func (s *flatScanner) restOfString() (text string, closed bool) {
	rest := s.line[s.pos:]
	for i := jsonscalar.PlainLength(rest); i < len(rest); i++ {
		c := rest[i]
		if c == '"' {
			s.pos += i + 1
			return rest[:i], true
		}
		if c < ' ' || c == '\\' {
			break
		}
	}
	return "", false
}
