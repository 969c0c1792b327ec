package jsondoc

import "bx/pkg/internal/base/jsonscalar"

// A Scalar is one member of a flat object.
type Scalar struct {
	Key string
	// Text is the value as it was written, without quotes.
	Text string
	// IsNumber says that the value is the number in Number.
	IsNumber bool
	Number   float64
}

// AppendFlat is a shortcut for the commonest line: an object of numbers and strings
// without escapes. For anything else, valid or not, it returns dst unchanged and false.
func AppendFlat(dst []Scalar, line string) ([]Scalar, bool) {
	s := flatScanner{line: line}
	start := len(dst)

	opener := s.next()
	if opener != '{' {
		return dst, false
	}

	for {
		member, ok := s.member()
		if !ok {
			return dst[:start], false
		}
		dst = append(dst, member)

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
func (s *flatScanner) member() (Scalar, bool) {
	quote := s.next()
	key, closed := s.restOfString()
	colon := s.next()
	if quote != '"' || !closed || colon != ':' {
		return Scalar{}, false
	}

	first := s.next()
	if first == '"' {
		text, closed := s.restOfString()
		return Scalar{Key: key, Text: text}, closed
	}

	// The byte just consumed is the number's first.
	start := s.pos - 1
	number, length := jsonscalar.LeadingNumber(s.line[start:])
	s.pos = start + length
	return Scalar{Key: key, Text: s.line[start:s.pos], IsNumber: true, Number: number}, length > 0
}

// restOfString consumes a string after its opening quote. It gives up at an escape or a control character.
func (s *flatScanner) restOfString() (text string, closed bool) {
	rest := s.line[s.pos:]
	for i := range len(rest) {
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
