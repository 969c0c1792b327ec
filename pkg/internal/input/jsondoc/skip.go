package jsondoc

import "bytes"

// structural marks the bytes that matter while a container is skipped.
var structural = [256]bool{'"': true, '\\': true, '{': true, '}': true, '[': true, ']': true}

// endsScalar marks the bytes that cannot be part of a number or literal.
var endsScalar = [256]bool{',': true, '}': true, ']': true, '{': true, '[': true, '"': true, ':': true, ' ': true, '\n': true, '\r': true, '\t': true}

// Skip passes over the next value without holding it. For speed it checks only
// that strings and brackets close.
func (d *Decoder) Skip() error {
	c, err := d.need()
	switch {
	case err != nil:
		return err
	case c == '"':
		d.pos++
		return d.skipString()
	case c == '{' || c == '[':
		return d.skipContainer()
	case endsScalar[c]:
		return d.errorf("invalid JSON: unexpected %q where a value should stand", c)
	}
	for (d.pos < d.end || d.fill()) && !endsScalar[d.buf[d.pos]] {
		d.pos++
	}
	return nil
}

// A skipper finds the end of a container, in text that may come in any pieces.
type skipper struct {
	depth, limit      int
	inString, escaped bool
}

// slow is the plain way, byte by byte. It stops once depth is 0 or over the limit.
func (s *skipper) slow(text []byte) (consumed int) {
	for i, c := range text {
		escaped := s.escaped
		switch s.escaped = false; {
		case !structural[c]:
		case c == '\\':
			s.escaped = !escaped
		case c == '"':
			s.inString = s.inString == escaped
		case s.inString:
		case c == '{' || c == '[':
			if s.depth++; s.depth > s.limit {
				return i + 1
			}
		default:
			if s.depth--; s.depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// stringText is a shortcut that consumes a string's text up to the next quote.
func (s *skipper) stringText(text []byte) (consumed int) {
	if !s.inString || s.escaped {
		return 0
	}
	if end := bytes.IndexByte(text, '"'); end >= 0 {
		text = text[:end]
	}
	s.escaped = endsInEscape(text)
	return len(text)
}

func (d *Decoder) skipContainer() error {
	s := skipper{depth: 1, limit: MaxDepth - d.depth}
	for d.pos++; d.pos < d.end || d.fill(); {
		d.pos += s.fast(d.buf[d.pos:d.end])
		switch d.pos += s.slow(d.buf[d.pos:min(d.pos+64, d.end)]); {
		case s.depth == 0:
			return nil
		case s.depth > s.limit:
			return d.tooDeep()
		}
	}
	return d.cutShort()
}

// skipString starts after the opening quote. It jumps from quote to quote and
// counts the backslashes before each, which is far faster than reading escapes.
func (d *Decoder) skipString() error {
	escaped := false // whether the previous buffer ended in an unpaired backslash
	for d.pos < d.end || d.fill() {
		if escaped {
			d.pos++
		}
		rest := d.buf[d.pos:d.end]
		quote := bytes.IndexByte(rest, '"')
		if quote < 0 {
			d.pos, escaped = d.end, endsInEscape(rest)
			continue
		}
		d.pos, escaped = d.pos+quote+1, false
		if !endsInEscape(rest[:quote]) {
			return nil
		}
	}
	return d.cutShort()
}

func endsInEscape(text []byte) bool {
	i := len(text)
	for i > 0 && text[i-1] == '\\' {
		i--
	}
	return (len(text)-i)%2 == 1
}
