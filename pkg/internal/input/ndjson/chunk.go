package ndjson

import (
	"bytes"
	"io"
	"slices"
	"sync"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/runline"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// chunkSize is how much input one goroutine parses at a time, unless a line is longer.
const chunkSize = 256 << 10

// A chunk is a part of the input that consists of whole lines.
type chunk struct {
	text []byte

	// lines are those that were parsed. They take up the first parsedBytes of text.
	lines       []parsedLine
	parsedBytes int
	// scalars holds the members of all the flat objects among the lines.
	scalars []jsondoc.Scalar
	// runs decodes the runs that are like a recent one, and holds them.
	runs runline.Decoder
	// records decodes all other records.
	records record.Decoder
	// rows holds the lines that fit the reader's stencil, and rowSpans tells where each of them is in text.
	rows     stencil.Batch
	rowSpans []span
}

// A span is the place of a line in a chunk, without the line's end.
type span struct{ start, end int }

// chunkPool lets the buffers of a chunk serve a later one.
var chunkPool = sync.Pool{New: func() any { return &chunk{text: make([]byte, 0, chunkSize)} }}

// A splitter cuts its input into chunks.
type splitter struct {
	input   io.Reader
	maxLine int
	// memory has the stencil for each chunk that is cut.
	memory *stencil.Memory

	// size is that of the next chunk, if it is more than chunkSize.
	size int
	// partialLine is what was read beyond the end of the last chunk.
	partialLine []byte
	// stopped is set when there are to be no more chunks.
	stopped bool
}

// chunks yields chunks until the input ends, a line is too long, or stopped is set.
func (s *splitter) chunks(yield func(*chunk) bool) {
	for !s.stopped {
		c := chunkPool.Get().(*chunk)
		c.text = s.readWholeLines(c.text[:0])
		s.fitSize(c.text)
		c.rows.Reset(s.memory.Stencil())
		if !yield(c) {
			return
		}
	}
}

// fitSize makes room in the next chunk for some lines like the first of this one.
// What the stats of one configuration repeat is decoded once in each chunk.
func (s *splitter) fitSize(text []byte) {
	const (
		linesPerChunk = 16
		maxSize       = 4 * chunkSize
	)
	s.size = min(linesPerChunk*bytes.IndexByte(text, '\n'), maxSize)
}

// readWholeLines fills an empty buffer with the next lines. It returns none if the
// next line has no newline or is too long, which leaves that line to the general decoder.
func (s *splitter) readWholeLines(buffer []byte) []byte {
	buffer = append(buffer, s.partialLine...)
	for {
		searched := len(buffer)
		buffer = s.readMore(buffer)

		if newline := bytes.LastIndexByte(buffer[searched:], '\n'); newline >= 0 {
			end := searched + newline + 1
			s.partialLine = bytes.Clone(buffer[end:])
			return buffer[:end]
		}

		if s.stopped || len(buffer) > s.maxLine {
			s.stopped = true
			s.partialLine = bytes.Clone(buffer)
			return buffer[:0]
		}
	}
}

// readMore appends input to buffer: enough to make a chunk, and at least half of one.
func (s *splitter) readMore(buffer []byte) []byte {
	buffer = slices.Grow(buffer, max(max(s.size, chunkSize)-len(buffer), chunkSize/2))

	n, err := io.ReadFull(s.input, buffer[len(buffer):cap(buffer)])
	if err != nil {
		// The general decoder meets the same error, and reports it with its line.
		s.stopped = true
	}
	return buffer[:len(buffer)+n]
}

// rest returns all of the input that is in no chunk.
func (s *splitter) rest() io.Reader {
	return io.MultiReader(bytes.NewReader(s.partialLine), s.input)
}
