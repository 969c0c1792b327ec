package jsondoc

import "bytes"

// blockSize is how many bytes the vector instructions look at in one step.
const blockSize = 64

// isStructural marks the bytes that matter while a container is skipped.
var isStructural = [256]bool{'"': true, '\\': true, '{': true, '}': true, '[': true, ']': true}

// endsScalar marks the bytes that cannot be part of a number or literal.
var endsScalar = [256]bool{
	',': true, ':': true, '"': true,
	'{': true, '}': true, '[': true, ']': true,
	' ': true, '\n': true, '\r': true, '\t': true,
}

// Skip passes over the next value without holding it. For speed it checks only
// that strings and brackets close.
func (d *Decoder) Skip() error {
	c, err := d.peekRequired()
	switch {
	case err != nil:
		return err
	case c == '"':
		return d.skipString()
	case c == '{' || c == '[':
		return d.skipContainer()
	case endsScalar[c]:
		return d.errorf("invalid JSON: unexpected %q where a value should stand", c)
	}

	for d.more() && !endsScalar[d.buf[d.pos]] {
		d.pos++
	}
	return nil
}

// skipString jumps from quote to quote and counts the backslashes before each,
// which is far faster than reading escapes.
func (d *Decoder) skipString() error {
	d.pos++ // the opening quote

	// escaped says that the previous buffer ended in an unpaired backslash.
	escaped := false
	for d.more() {
		if escaped {
			d.pos++
			escaped = false
		}

		rest := d.buf[d.pos:d.end]
		quote := bytes.IndexByte(rest, '"')
		if quote < 0 {
			d.pos = d.end
			escaped = endsInEscape(rest)
			continue
		}

		d.pos += quote + 1
		if !endsInEscape(rest[:quote]) {
			return nil
		}
	}
	return d.cutShort()
}

// endsInEscape reports whether text ends in an odd number of backslashes.
func endsInEscape(text []byte) bool {
	backslashes := 0
	for i := len(text) - 1; i >= 0 && text[i] == '\\'; i-- {
		backslashes++
	}
	return backslashes%2 == 1
}

func (d *Decoder) skipContainer() error {
	d.pos++ // the opening bracket

	s := skipper{depth: 1, maxDepth: MaxDepth - d.depth}
	for d.more() {
		d.pos += s.skip(d.buf[d.pos:d.end])

		if s.depth == 0 {
			return nil
		}
		if s.depth > s.maxDepth {
			return d.tooDeep()
		}
	}
	return d.cutShort()
}

// A skipper finds the end of a container, in text that may come in any pieces.
type skipper struct {
	// depth counts the brackets that are open.
	depth    int
	maxDepth int
	inString bool
	// escaped says that the last byte was an unpaired backslash.
	escaped bool
}

// skip consumes text until depth is 0 or too great. It takes turns: a shortcut runs
// as far as it can, and then up to one block is read byte by byte.
func (s *skipper) skip(text []byte) (consumed int) {
	for {
		consumed += s.skipAhead(text[consumed:])
		if s.depth == 0 {
			return consumed
		}

		blockEnd := min(consumed+blockSize, len(text))
		consumed += s.skipBytes(text[consumed:blockEnd])
		if s.depth == 0 || s.depth > s.maxDepth || consumed == len(text) {
			return consumed
		}
	}
}

// skipBytes is the plain way, byte by byte. It stops once depth is 0 or too great.
func (s *skipper) skipBytes(text []byte) (consumed int) {
	for i, c := range text {
		escaped := s.escaped
		s.escaped = false
		if !isStructural[c] {
			continue
		}

		switch {
		case c == '\\':
			s.escaped = !escaped
		case c == '"':
			if !escaped {
				s.inString = !s.inString
			}
		case s.inString:
			// A bracket in a string is text.
		case c == '{' || c == '[':
			s.depth++
			if s.depth > s.maxDepth {
				return i + 1
			}
		default:
			s.depth--
			if s.depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// skipStringText is a shortcut that consumes a string's text up to the next quote.
func (s *skipper) skipStringText(text []byte) (consumed int) {
	if !s.inString || s.escaped {
		return 0
	}

	if quote := bytes.IndexByte(text, '"'); quote >= 0 {
		text = text[:quote]
	}
	s.escaped = endsInEscape(text)
	return len(text)
}
