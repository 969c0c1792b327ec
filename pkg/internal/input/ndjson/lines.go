package ndjson

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"bx/pkg/internal/base/parallel"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Nearly all input has one well-formed object on each line. Such lines are
// parsed on all cores; at the first that is not, the general decoder takes over.

const chunkSize = 256 << 10

// A chunk is a part of the input that ends with a line, or with the input.
type chunk struct {
	text []byte
	// lines are those that were parsed, which take up the first used bytes of text.
	lines   []parsedLine
	used    int
	scalars []jsondoc.Scalar
}

// A parsedLine is a record, a flat plain object, any other plain object, or blank.
type parsedLine struct {
	raw     []byte
	record  record.Record
	scalars []jsondoc.Scalar
	object  jsondoc.Node
}

var chunks = sync.Pool{New: func() any { return &chunk{text: make([]byte, 0, chunkSize)} }}

func (c *chunk) parse() *chunk {
	c.lines, c.scalars, c.used = c.lines[:0], c.scalars[:0], 0
	if !utf8.Valid(c.text) {
		return c
	}
	var text string
	for raw := range bytes.Lines(c.text) {
		line, ok := parsedLine{raw: trimEnd(raw)}, true
		if len(line.raw) > 0 && !bytes.HasPrefix(raw, []byte(`{"kind":`)) {
			if text == "" {
				text = string(c.text)
			}
			start := len(c.scalars)
			c.scalars, _ = jsondoc.AppendFlat(c.scalars, text[c.used:c.used+len(line.raw)])
			line.scalars = c.scalars[start:]
		}
		if len(line.raw) > 0 && (len(line.scalars) == 0 || slices.ContainsFunc(line.scalars, func(s jsondoc.Scalar) bool { return s.Key == "kind" })) {
			line.scalars, ok = nil, line.decode()
		}
		if !ok {
			break
		}
		c.lines, c.used = append(c.lines, line), c.used+len(raw)
	}
	return c
}

func trimEnd(line []byte) []byte {
	for n := len(line); n > 0 && (line[n-1] == '\n' || line[n-1] == '\r' || line[n-1] == ' '); n-- {
		line = line[:n-1]
	}
	return line
}

func (l *parsedLine) decode() bool {
	// No record nests deeply, and the decoders recurse.
	if l.raw[0] != '{' || len(l.raw) > 4*jsondoc.MaxDepth && bytes.Count(l.raw, []byte{'['})+bytes.Count(l.raw, []byte{'{'}) > 100*jsondoc.MaxDepth {
		return false
	}
	var err error
	if l.record, err = record.Decode(l.raw); errors.Is(err, record.ErrNotRecord) {
		l.object, err = jsondoc.ParseDocument(l.raw)
	}
	return err == nil
}

// readLines returns what is left for the general decoder, and the number of its first line.
func (r *fileReader) readLines(content io.Reader, maxLine int) (rest io.Reader, number int, err error) {
	var carry []byte
	var unparsed []io.Reader
	more := true
	split := func(yield func(*chunk) bool) {
		for more && unparsed == nil {
			c := chunks.Get().(*chunk)
			c.text, carry = append(c.text[:0], carry...), nil
			for searched := 0; more; searched = len(c.text) {
				c.text = slices.Grow(c.text, max(chunkSize-len(c.text), chunkSize/2))
				// An error is met again by the general decoder, which reports it.
				n, err := io.ReadFull(content, c.text[len(c.text):cap(c.text)])
				c.text, more = c.text[:len(c.text)+n], err == nil
				if end := searched + bytes.LastIndexByte(c.text[searched:], '\n') + 1; end > searched || !more || len(c.text) > maxLine {
					if end == searched {
						end, more = 0, false
					}
					c.text, carry = c.text[:end], bytes.Clone(c.text[end:])
					break
				}
			}
			if !yield(c) {
				return
			}
		}
	}
	number = 1
	for c := range parallel.Map(split, (*chunk).parse) {
		if unparsed != nil {
			unparsed = append(unparsed, bytes.NewReader(c.text))
			continue
		}
		for _, line := range c.lines {
			if len(line.raw) > maxLine {
				return nil, 0, &source.LineError{Line: number, Message: "the line is too long; raise --max-value if that is right"}
			}
			if err := r.line(line, number); err != nil {
				return nil, 0, err
			}
			number++
		}
		if c.used < len(c.text) {
			unparsed = append(unparsed, bytes.NewReader(c.text[c.used:]))
		} else {
			chunks.Put(c)
		}
	}
	return io.MultiReader(append(unparsed, strings.NewReader(string(carry)), content)...), number, nil
}

func (r *fileReader) line(line parsedLine, number int) error {
	switch {
	case line.record != nil:
		return r.emit(Item{line.record, line.raw})
	case len(line.scalars) > 0:
		return r.converted(r.converter.FromJSON(line.scalars, &r.run), number)
	case len(line.raw) > 0:
		return r.plain(line.object, number)
	}
	return nil
}
