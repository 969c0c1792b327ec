package jsondoc

import "io"

// ParseDocument validates and repairs a document that holds exactly one value.
func ParseDocument(data []byte) (Node, error) {
	// The data serves as a buffer that is full already, so there is nothing to read.
	d := &Decoder{MaxValue: len(data) + 1, buf: data, end: len(data), filled: len(data), readErr: io.EOF, line: 1}
	node, err := d.Value()
	if err != nil {
		return Node{}, err
	}

	if c, err := d.Peek(); err == nil {
		return Node{}, d.errorf("unexpected %q after the end of the JSON value", c)
	}
	return node, nil
}

// Value is Raw as a Node, which stays valid.
func (d *Decoder) Value() (Node, error) {
	raw, err := d.Raw()
	return Parse(string(raw)), err
}

// Raw returns the next value as valid JSON, in which NaN and Infinity have
// become null. The bytes are valid until the next value is read.
func (d *Decoder) Raw() ([]byte, error) {
	if _, err := d.peekRequired(); err != nil {
		return nil, err
	}

	firstLine := d.Line()
	err := d.keepValue()
	switch {
	case d.keptTooMuch():
		return nil, d.tooLarge()
	case err != nil:
		return nil, d.earliestFault(err, firstLine)
	}
	return d.validate(d.kept, firstLine)
}

// keepValue skips the next value, and collects its bytes in d.kept.
func (d *Decoder) keepValue() error {
	d.kept = d.kept[:0]
	d.keepFrom = d.pos

	d.keeping = true
	err := d.Skip()
	d.keeping = false

	d.keepConsumed()
	return err
}

// keepConsumed moves what has been consumed of the value from the buffer to d.kept.
func (d *Decoder) keepConsumed() {
	consumed := d.buf[d.keepFrom:d.pos]
	if d.saving {
		// One byte beyond the limit shows that the value is too long.
		consumed = consumed[:min(len(consumed), maxSavedMember+1-len(d.kept))]
	}

	d.kept = append(d.kept, consumed...)
	d.keepFrom = d.pos
}

func (d *Decoder) keptTooMuch() bool { return !d.saving && len(d.kept) > d.MaxValue }

// earliestFault improves on the error of a value that could not be skipped. A stray
// quote shows up only as an early end, and the syntax error before that is the better clue.
func (d *Decoder) earliestFault(skipErr error, firstLine int) error {
	ranOut := d.Err() == nil && d.pos == d.end
	if !ranOut {
		return skipErr
	}

	if err := firstSyntaxError(nullifyNonFinite(d.kept), firstLine); err != nil {
		return err
	}
	return skipErr
}
