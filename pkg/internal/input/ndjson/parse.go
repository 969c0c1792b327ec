package ndjson

import (
	"bytes"
	"errors"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// A parsedLine is one line of a chunk. Unless it is blank, one of record, scalars and object is set.
type parsedLine struct {
	// rows is set, and nothing else, if this stands for so many lines that are the chunk's next rows.
	rows int
	// raw is the line without the white space at its end.
	raw    []byte
	record record.Record
	// isReused says that the record is one of the chunk's own runs.
	isReused bool
	// scalars are the members of a plain object that is flat, as most are.
	scalars []jsondoc.Scalar
	// object is any other plain object.
	object jsondoc.Node
}

// parseChunk parses the lines of a chunk, up to the first that needs the general decoder.
func parseChunk(c *chunk) *chunk {
	c.lines = c.lines[:0]
	c.scalars = c.scalars[:0]
	c.rowSpans = c.rowSpans[:0]
	c.parsedBytes = 0
	c.runs.Reuse()

	// Scalars point into this one copy of the text. A chunk of records never needs it.
	var text string

	for raw := range bytes.Lines(c.text) {
		trimmed := trimEnd(raw)
		if c.addRow(trimmed) {
			c.parsedBytes += len(raw)
			continue
		}

		line := parsedLine{raw: trimmed}
		isParsed := len(line.raw) == 0

		switch {
		case isParsed:
		case bytes.HasPrefix(raw, []byte(`{"kind":"run"`)) && !mayNestTooDeeply(raw):
			if run := c.runs.Decode(line.raw); run != nil {
				line.record = run
				line.isReused = true
				isParsed = true
			}
		case !bytes.HasPrefix(raw, []byte(`{"kind":`)):
			if text == "" {
				text = string(c.text)
			}
			line.scalars = c.parseFlat(text[c.parsedBytes : c.parsedBytes+len(line.raw)])
			isParsed = len(line.scalars) > 0
		}

		if !isParsed {
			if err := line.decode(&c.records); err != nil {
				break
			}
		}

		c.lines = append(c.lines, line)
		c.parsedBytes += len(raw)
	}
	return c
}

// addRow takes the next line if it fits the stencil, and reports whether it does.
func (c *chunk) addRow(line []byte) bool {
	if !c.rows.Add(line) {
		return false
	}
	c.rowSpans = append(c.rowSpans, span{start: c.parsedBytes, end: c.parsedBytes + len(line)})

	if len(c.lines) == 0 || c.lines[len(c.lines)-1].rows == 0 {
		c.lines = append(c.lines, parsedLine{})
	}
	c.lines[len(c.lines)-1].rows++
	return true
}

// parseFlat returns the members of a flat object. It returns none for any other line,
// nor for an object with a "kind", which may be a record.
func (c *chunk) parseFlat(line string) []jsondoc.Scalar {
	start := len(c.scalars)
	c.scalars, _ = jsondoc.AppendFlat(c.scalars, line) // adds nothing if the line is not flat
	members := c.scalars[start:]

	isKind := func(member jsondoc.Scalar) bool { return member.Key == "kind" }
	if slices.ContainsFunc(members, isKind) {
		return nil
	}
	return members
}

// errUnusualLine leaves a line to the general decoder, which words any error for the user.
var errUnusualLine = errors.New("the line is not one ordinary object")

// decode parses a line that is not blank as a record, or else as a plain object.
func (l *parsedLine) decode(records *record.Decoder) error {
	if l.raw[0] != '{' || mayNestTooDeeply(l.raw) {
		return errUnusualLine
	}

	var err error
	l.record, err = plain.DecodeRecord(records.Decode, l.raw)
	if errors.Is(err, record.ErrNotRecord) {
		l.object, err = jsondoc.ParseDocument(l.raw)
	}
	return err
}

// maxBrackets is the most arrays and objects that a line may open and still be given
// to the parsers here, which recurse. It leaves room for a group with very many runs.
const maxBrackets = 100 * jsondoc.MaxDepth

// mayNestTooDeeply is a cheap test for a line that could exhaust the stack.
func mayNestTooDeeply(line []byte) bool {
	if len(line) <= maxBrackets {
		return false
	}
	return bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) > maxBrackets
}

// trimEnd removes the line ending, and any spaces before it. It is quicker than bytes.TrimRight.
func trimEnd(line []byte) []byte {
	for len(line) > 0 {
		last := line[len(line)-1]
		if last != '\n' && last != '\r' && last != ' ' {
			break
		}
		line = line[:len(line)-1]
	}
	return line
}
