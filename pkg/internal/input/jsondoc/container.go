package jsondoc

import "bytes"

// Object calls member for each key of the next value, which must be an object.
// member must consume the key's value; key is valid only until it does.
func (d *Decoder) Object(member func(key []byte) error) error {
	return d.container('{', '}', func() error {
		key, err := d.readKey()
		if err != nil {
			return err
		}
		return member(key)
	})
}

// Array calls item for each element of the next value, which must be an array.
// item must consume the element.
func (d *Decoder) Array(item func() error) error { return d.container('[', ']', item) }

// container consumes an object or an array. It calls readEntry for each member or element.
func (d *Decoder) container(opener, closer byte, readEntry func() error) error {
	if err := d.enter(opener); err != nil {
		return err
	}
	c, err := d.peekRequired()
	if err != nil {
		return err
	}

	for c != closer {
		if err := readEntry(); err != nil {
			return err
		}

		c, err = d.peekRequired()
		switch {
		case err != nil:
			return err
		case c == ',':
			d.pos++
		case c != closer:
			return d.errorf("invalid JSON: unexpected %q where ',' or %q should stand", c, closer)
		}
	}

	d.pos++
	d.depth--
	return nil
}

// enter consumes the bracket that opens a container.
func (d *Decoder) enter(opener byte) error {
	c, err := d.peekRequired()
	if err != nil {
		return err
	}
	if c != opener {
		return d.errorf("unexpected %q where %q should stand", c, opener)
	}

	d.pos++
	d.depth++
	if d.depth > MaxDepth {
		return d.tooDeep()
	}
	return nil
}

// readKey consumes a key and its colon, and returns the key without quotes or escapes.
func (d *Decoder) readKey() ([]byte, error) {
	c, err := d.peekRequired()
	if err != nil {
		return nil, err
	}
	if c != '"' {
		return nil, d.errorf("invalid JSON: unexpected %q where a quoted key should stand%s", c, encodingHint(c))
	}

	key, isPlain := plainKey(d.buf[d.pos+1 : d.end])
	if isPlain {
		d.pos += len(key) + len(`"":`)
		return key, nil
	}

	quoted, err := d.Raw()
	if err != nil {
		return nil, err
	}
	key = unquote(quoted)

	c, err = d.peekRequired()
	if err != nil {
		return nil, err
	}
	if c != ':' {
		return nil, d.errorf("invalid JSON: unexpected %q after the key %q", c, key)
	}
	d.pos++
	return key, nil
}

// plainKey is a shortcut for the usual key: printable ASCII without escapes, and
// a colon right after it. The text starts after the opening quote.
func plainKey(text []byte) (key []byte, ok bool) {
	for i, c := range text {
		if c == '"' {
			colonFollows := i+1 < len(text) && text[i+1] == ':'
			return text[:i], colonFollows
		}
		if c == '\\' || c < ' ' || c > '~' {
			break
		}
	}
	return nil, false
}

// unquote returns the content of a valid JSON string.
func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	return []byte(Parse(string(quoted)).Text())
}
