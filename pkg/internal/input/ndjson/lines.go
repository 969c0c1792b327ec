package ndjson

import (
	"bytes"
	"io"

	"bx/pkg/internal/base/parallel"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// readLines passes on the leading lines that are blank or hold one well-formed object.
// It returns what is left for the general decoder, whose first line is r.line.
func (r *fileReader) readLines(content io.Reader) (rest io.Reader, err error) {
	input := splitter{input: content, maxLine: r.maxValue, memory: &r.memory}

	// unparsed holds what the chunks have from the first line that could not be parsed.
	var unparsed []io.Reader
	for c := range parallel.Map(input.chunks, parseChunk) {
		if unparsed != nil {
			unparsed = append(unparsed, bytes.NewReader(c.text))
			continue
		}

		left, err := r.emitChunk(c)
		switch {
		case err != nil:
			return nil, err
		case len(left) == 0:
			chunkPool.Put(c)
		default:
			input.stopped = true
			unparsed = append(unparsed, bytes.NewReader(left))
		}
	}

	unparsed = append(unparsed, input.rest())
	return io.MultiReader(unparsed...), nil
}

// emitChunk passes on the lines of a chunk. It returns the text from the first that could not be parsed.
func (r *fileReader) emitChunk(c *chunk) (left []byte, err error) {
	row := 0
	for i := range c.lines {
		line := &c.lines[i]
		if line.rows == 0 {
			if err := r.emitLine(line); err != nil {
				return nil, err
			}
		}

		for range line.rows {
			isParsed, err := r.emitRow(c, row)
			if err != nil || !isParsed {
				return c.text[c.rowSpans[row].start:], err
			}
			row++
		}
	}
	return c.text[c.parsedBytes:], nil
}

// emitRow passes on a line that fits the stencil. It reports false if the line is left to the general decoder.
func (r *fileReader) emitRow(c *chunk, row int) (isParsed bool, err error) {
	raw := c.text[c.rowSpans[row].start:c.rowSpans[row].end]
	setup := r.memory.Recall(&c.rows, row)
	if setup == nil || len(raw) > r.maxValue {
		r.spare.text = raw
		parseChunk(&r.spare)
		left, err := r.emitChunk(&r.spare)
		return len(left) == 0, err
	}

	item := Item{Record: &setup.Run, Setup: setup}
	// Plain objects give runs without names.
	if setup.Run.Run != "" {
		item.Raw = raw
		item.isReused = true
	}
	r.line++
	return true, r.emit(item)
}

// emitLine passes on a line that was parsed in the plain way.
func (r *fileReader) emitLine(line *parsedLine) error {
	number := r.line
	r.line++
	r.memory.Distrust()

	switch {
	case len(line.raw) == 0:
		return nil
	case len(line.raw) > r.maxValue:
		return &source.LineError{Line: number, Message: "the line is too long; raise --max-value if that is right"}
	case line.record != nil:
		r.learnRecord(line)
		return r.emitRecord(Item{Record: line.record, Raw: line.raw, isReused: line.isReused}, number)
	case len(line.scalars) > 0:
		err := r.converter.FromJSON(line.scalars, &r.run)
		if err == nil {
			r.learnPlain(line)
		}
		return r.emitConverted(err, number)
	}
	return r.emitPlain(line.object, number)
}

// learnRecord shows the memory a run that may be one of the many rows of a file.
func (r *fileReader) learnRecord(line *parsedLine) {
	run, isRun := line.record.(*record.Run)
	if isRun && run.Inferred && run.Run != "" && len(run.Metrics) > 0 && !run.Failed() {
		r.memory.Learn(line.raw, run, stencil.GapsOfRun)
	}
}

// learnPlain shows the memory a flat object that has just been converted.
func (r *fileReader) learnPlain(line *parsedLine) {
	if fields := r.converter.StencilFields(line.scalars, &r.run); fields != nil {
		r.memory.Learn(line.raw, &r.run, stencil.GapsOfObject(fields))
	}
}
