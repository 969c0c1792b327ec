package ndjson

import (
	"io"
	"slices"
	"sync"

	"bx/pkg/internal/base/parallel"
	"bx/pkg/record"
)

// Write writes each record as a line.
func Write[R record.Record](w io.Writer, records []R) error {
	type encoded struct {
		lines *[]byte
		err   error
	}
	encode := func(part []R) encoded {
		e := encoded{lines: lineBuffers.Get().(*[]byte)}
		*e.lines = (*e.lines)[:0]
		for i := 0; i < len(part) && e.err == nil; i++ {
			*e.lines, e.err = record.Append(*e.lines, part[i])
		}
		return e
	}
	for e := range parallel.Map(slices.Chunk(records, 32), encode) {
		if e.err != nil {
			return e.err
		}
		if _, err := w.Write(*e.lines); err != nil {
			return err
		}
		lineBuffers.Put(e.lines)
	}
	return nil
}

var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}
