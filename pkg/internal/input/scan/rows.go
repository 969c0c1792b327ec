package scan

import (
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// A RowTaker takes a record, with its setup if it is the run of one. It may keep no run, as the next overwrites it.
type RowTaker func(record.Record, *stencil.Setup) error

// Rows is [Records] for one file of very many rows, whose runs are not named one by one. Like plain objects in
// a stream, those that succeeded have no source and no identity.
//
// A fault in the file ends it with a problem, after the rows that came before.
func Rows(file *source.File, options Options, take RowTaker, observer Observer) error {
	takeOnce := func(rec record.Record) error { return take(rec, nil) }
	d := delivery{out: recordOutput{take: takeOnce}, observer: observer, reported: map[record.Problem]bool{}}

	var firstErr error
	c := collector{options: &options}
	c.lend = func(rec record.Record, setup *stencil.Setup) {
		if firstErr == nil {
			firstErr = take(rec, setup)
		}
	}
	c.deliver = func(b batch) {
		if firstErr == nil {
			firstErr = d.deliver(b)
		}
	}

	c.readFile(file)
	c.send()
	return firstErr
}
