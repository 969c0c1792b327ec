package ndjson

import (
	"io"
	"slices"
	"sync"

	"bx/pkg/internal/base/parallel"
	"bx/pkg/record"
)

// batchSize is how many records one goroutine encodes at a time.
const batchSize = 24

// An encodedBatch holds the lines of some records, or the reason why one could not be encoded.
type encodedBatch struct {
	lines []byte
	err   error
}

// batchPool lets the buffer of a batch serve a later one.
var batchPool = sync.Pool{New: func() any { return new(encodedBatch) }}

// Write writes each record as a line, in order. It encodes them on all cores.
func Write[R record.Record](w io.Writer, records []R) error {
	for batch := range parallel.Map(slices.Chunk(records, batchSize), encodeBatch[R]) {
		if batch.err != nil {
			return batch.err
		}
		if _, err := w.Write(batch.lines); err != nil {
			return err
		}
		batchPool.Put(batch)
	}
	return nil
}

func encodeBatch[R record.Record](records []R) *encodedBatch {
	batch := batchPool.Get().(*encodedBatch)
	batch.lines, batch.err = record.AppendAll(batch.lines[:0], records)
	return batch
}
