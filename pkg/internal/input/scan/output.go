package scan

import (
	"bufio"
	"sync"

	"bx/pkg/record"
)

// A batch is a part of one job's output.
type batch struct {
	// Of lines and records, only the one that the output wants is filled.
	lines   []byte
	records []record.Record

	problems []*record.Problem
	notes    []string
	// outcomes are those of the files that ended within this batch.
	outcomes []FileOutcome
}

// An output is where the records of a scan go.
type output interface {
	// wantsLines reports whether the workers should encode the records.
	wantsLines() bool
	// write gives a batch's records, and then its problems.
	write(batch) error
	flush() error
}

// A delivery hands batches to the output, and tells the observer of them.
type delivery struct {
	out      output
	observer Observer
	// reported keeps a broken sidecar from being reported once for each file beside it.
	reported map[record.Problem]bool
}

func (d *delivery) deliver(b batch) error {
	b.problems = d.reportNew(b.problems)
	if err := d.out.write(b); err != nil {
		return err
	}

	for _, note := range b.notes {
		d.observer.Note(note)
	}
	for _, outcome := range b.outcomes {
		d.observer.Done(outcome)
	}

	// A batch that ends no file was released early, for someone who is watching.
	if len(b.outcomes) == 0 {
		return d.out.flush()
	}
	return nil
}

// reportNew tells the observer of the problems that it has not heard of, and returns those.
func (d *delivery) reportNew(problems []*record.Problem) []*record.Problem {
	var fresh []*record.Problem
	for _, problem := range problems {
		if d.reported[*problem] {
			continue
		}
		d.reported[*problem] = true
		d.observer.Problem(problem)
		fresh = append(fresh, problem)
	}
	return fresh
}

// A lineOutput writes NDJSON.
type lineOutput struct {
	writer *bufio.Writer
}

func (lineOutput) wantsLines() bool { return true }

func (o lineOutput) write(b batch) error {
	lines := b.lines
	for _, problem := range b.problems {
		var err error
		lines, err = record.Append(lines, problem)
		if err != nil {
			return err
		}
	}

	_, err := o.writer.Write(lines)
	spareLines.give(lines)
	return err
}

// A bufferPool lets the lines of one batch be written where those of an earlier one were.
type bufferPool struct{ pool sync.Pool }

var spareLines bufferPool

func (p *bufferPool) give(buffer []byte) {
	if cap(buffer) > 0 {
		p.pool.Put(&buffer)
	}
}

// take returns an empty buffer, which may be nil.
func (p *bufferPool) take() []byte {
	buffer, ok := p.pool.Get().(*[]byte)
	if !ok {
		return nil
	}
	return (*buffer)[:0]
}

func (o lineOutput) flush() error { return o.writer.Flush() }

// A recordOutput hands records to a function.
type recordOutput struct {
	take func(record.Record) error
}

func (recordOutput) wantsLines() bool { return false }

func (o recordOutput) write(b batch) error {
	records := b.records
	for _, problem := range b.problems {
		records = append(records, problem)
	}

	for _, rec := range records {
		if err := o.take(rec); err != nil {
			return err
		}
	}
	return nil
}

func (recordOutput) flush() error { return nil }
