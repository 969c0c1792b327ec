package sheet

import (
	"errors"
	"io"

	"bx/pkg/internal/input/source"
)

const (
	// cellsPerBatch is how many cells are handed from one goroutine to the other at a time.
	cellsPerBatch = 8192
	// batchesAhead bounds how far the reading runs ahead.
	batchesAhead = 4
)

// A batch is some rows of a table.
type batch struct {
	rows []batchRow
	// cells holds those of all the good rows, one row after another.
	cells []string
}

// A batchRow is a good row, or a bad one with its cause.
type batchRow struct {
	line  int
	cause string
}

// errStopped ends the reading once the rows are no longer wanted.
var errStopped = errors.New("the rows are no longer wanted")

// RowsAhead is [Layout.Rows] for a long table. It parts the text into rows on another goroutine.
func (l *Layout) RowsAhead(
	text io.Reader,
	limits source.Limits,
	visit func(cells []string, line int) error,
	bad func(line int, cause string),
) error {
	reader := &batchReader{
		current: &batch{},
		full:    make(chan *batch, batchesAhead),
		spare:   make(chan *batch, batchesAhead+2),
		stop:    make(chan struct{}),
	}
	go reader.readAll(l, text, limits)

	// Even after an error this waits for the goroutine, since the caller will close the text.
	var visitErr error
	for b := range reader.full {
		if visitErr != nil {
			continue
		}

		visitErr = b.visitRows(len(l.Header), visit, bad)
		if visitErr != nil {
			close(reader.stop)
		}
		reader.spare <- b
	}

	if visitErr != nil {
		return visitErr
	}
	return reader.err
}

func (b *batch) visitRows(width int, visit func([]string, int) error, bad func(int, string)) error {
	cells := b.cells
	for _, r := range b.rows {
		if r.cause != "" {
			bad(r.line, r.cause)
			continue
		}

		if err := visit(cells[:width:width], r.line); err != nil {
			return err
		}
		cells = cells[width:]
	}
	return nil
}

// A batchReader gathers a table's rows into batches.
type batchReader struct {
	current *batch
	// full carries batches to the caller, and is closed after the last. spare brings them back.
	full, spare chan *batch
	stop        chan struct{}
	// err is set before full is closed.
	err error
}

func (r *batchReader) readAll(l *Layout, text io.Reader, limits source.Limits) {
	defer close(r.full)
	r.err = l.Rows(text, limits, r.addRow, r.addBadRow)
	r.full <- r.current
}

func (r *batchReader) addBadRow(line int, cause string) {
	r.current.rows = append(r.current.rows, batchRow{line: line, cause: cause})
}

func (r *batchReader) addRow(cells []string, line int) error {
	r.current.rows = append(r.current.rows, batchRow{line: line})
	r.current.cells = append(r.current.cells, cells...)
	if len(r.current.cells) < cellsPerBatch {
		return nil
	}

	r.full <- r.current
	select {
	case used := <-r.spare:
		r.current = &batch{rows: used.rows[:0], cells: used.cells[:0]}
	default:
		r.current = &batch{}
	}

	select {
	case <-r.stop:
		return errStopped
	default:
		return nil
	}
}
