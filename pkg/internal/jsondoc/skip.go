package jsondoc

import "bytes"

// structural marks the bytes that matter while a container is skipped.
var structural = [256]bool{'"': true, '{': true, '}': true, '[': true, ']': true}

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

func (d *Decoder) skipContainer() error {
	depth := 0
	for d.pos < d.end || d.fill() {
		buf, i := d.buf[:d.end], d.pos
		for i < len(buf) && !structural[buf[i]] {
			i++
		}
		if d.pos = i; i == len(buf) {
			continue
		}
		d.pos++
		switch buf[i] {
		case '"':
			if err := d.skipString(); err != nil {
				return err
			}
		case '{', '[':
			if depth++; d.depth+depth > MaxDepth {
				return d.tooDeep()
			}
		default:
			if depth--; depth == 0 {
				return nil
			}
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
