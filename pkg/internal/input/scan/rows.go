package scan

import (
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Rows is [Records] for one file of very many rows, whose runs are not named one by one. Like plain objects in
// a stream, those that succeeded have no source and no identity. take may keep no run, as the next overwrites it.
//
// A fault in the file ends it with a problem, after the rows that came before.
func Rows(file *source.File, options Options, take func(record.Record) error, observer Observer) error {
	d := delivery{out: recordOutput{take: take}, observer: observer, reported: map[record.Problem]bool{}}

	var firstErr error
	c := collector{options: &options}
	c.lend = func(rec record.Record) {
		if firstErr == nil {
			firstErr = take(rec)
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
