package scan

import (
	"errors"
	"slices"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// holdLimit is how much of a file's output waits for the file to prove whole.
const holdLimit = 2 << 20

// A collector gathers the output of one job. It is the readers' Sink.
type collector struct {
	options *Options
	batches chan<- batch
	stop    <-chan struct{}

	batch
	fate Fate
	// held is where the current file's unreleased lines start; released counts its records that have gone.
	held, released int
}

func (c *collector) Record(rec record.Record) {
	if problem, ok := rec.(*record.Problem); ok {
		c.problems = append(c.problems, problem)
		return
	}
	var err error
	if c.lines, err = record.Append(c.lines, rec); err != nil {
		c.Record(ProblemOf(c.fate.Name, err))
		return
	}
	c.count(rec)
}

func (c *collector) Verbatim(rec record.Record, line []byte) {
	if _, ok := rec.(*record.Problem); ok {
		c.Record(rec)
		return
	}
	c.lines = append(c.lines, line...)
	c.count(rec)
}

func (c *collector) count(rec record.Record) {
	c.fate.Records++
	if run, ok := rec.(*record.Run); ok && run.Failed() {
		c.fate.Failed++
	}
	if len(c.lines)-c.held > holdLimit {
		c.Release()
	}
}

func (c *collector) Note(message string) { c.notes = append(c.notes, message) }

func (c *collector) Release() {
	c.released = c.fate.Records
	if len(c.lines)+len(c.problems)+len(c.notes) > 0 {
		c.send()
	}
}

func (c *collector) send() {
	select {
	case c.batches <- c.batch:
	case <-c.stop:
	}
	c.batch, c.held = batch{}, 0
}

func (c *collector) extra(file *source.File) record.Fields {
	if c.options.Path == nil {
		return c.options.Set
	}
	fields, ok := c.options.Path.Match(file.Below)
	c.fate.PathMismatched = !ok
	for _, field := range c.options.Set {
		fields.Set(field.Key, field.Value)
	}
	return slices.Clip(fields)
}

func (c *collector) readFile(file *source.File) {
	c.fate, c.held, c.released = Fate{Name: file.Name}, len(c.lines), 0
	in := &Input{File: file, Sink: c, Extra: c.extra}
	var err error
	if file.Special {
		err = NotResult("not a regular file")
	} else if why := c.options.companion(file); why != "" {
		err = Companion(why)
	} else if in.Content, err = file.Open(); err == nil {
		defer func() { in.Content.Close() }()
		if !in.Content.IsArchive() {
			err = c.readContent(in)
		} else if err = file.Members(in.Content, c.readFile); err == nil {
			return
		}
	}
	if skip, ok := errors.AsType[*Skip](err); ok {
		c.fate.Skip = skip
	} else if err != nil {
		problem := *ProblemOf(file.Name, err)
		if c.released > 0 {
			problem.Message += "; the records before this point were passed on"
		}
		c.lines, c.fate.Records, c.fate.Failed = c.lines[:c.held], c.released, min(c.fate.Failed, c.released)
		c.Record(&problem)
	}
	c.fate.Format = in.Format
	if c.fates = append(c.fates, c.fate); len(c.lines) > holdLimit {
		c.send()
	}
}

func (c *collector) readContent(in *Input) error {
	if in.Content.IsLFSPointer() {
		return source.ErrLFSPointer
	}
	err := c.options.Read(in)
	if _, skipped := errors.AsType[*Skip](err); err == nil || skipped {
		// Damage can make results look like anything else.
		if damage := in.Content.Verify(); damage != nil {
			return damage
		}
	}
	return err
}
