package scan

import (
	"errors"
	"slices"

	"bx/pkg/internal/input/runline"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// A file's records are held back until the file proves whole, so that a truncated
// one gives no runs. Beyond these limits they are released, to bound memory.
const (
	maxHeldBytes = 2 << 20
	// maxHeldRecords is about as many as fit in maxHeldBytes.
	maxHeldRecords = 4096
)

// A collector gathers the output of one job into batches. It is the readers' [Sink].
type collector struct {
	options *Options
	// encode says that records are kept as lines of NDJSON.
	encode bool
	runs   runline.Encoder
	// outlines holds all of each setup's line that does not change.
	outlines stencil.Notes[*runline.Outline]
	// lend, if set, takes each record at once, in place of a batch.
	lend func(record.Record, *stencil.Setup)
	// deliver takes each batch.
	deliver func(batch)

	// pending is the batch being filled.
	pending batch
	// file is being read, and outcome is what has become of it so far.
	file    *source.File
	outcome FileOutcome
	// heldFrom is where the current file's records start in pending.
	heldFrom position
	// released counts the current file's records that have been sent already.
	released int
}

// A position is a place among the records of a batch, in whichever form they are kept.
type position struct {
	bytes, records int
}

// readFile reads a file, or each member of an archive, and notes what became of it.
func (c *collector) readFile(file *source.File) {
	c.startFile(file)
	in := &Input{File: file, Sink: c, UserConfig: c.userConfig, Anonymous: c.lend != nil}
	if err := c.open(in); err != nil {
		c.finishFile(in, err)
		return
	}
	// The reader may reopen the file, so the content to close is known only afterwards.
	defer func() { in.Content.Close() }()

	if !in.Content.IsArchive() {
		c.finishFile(in, c.readContent(in))
		return
	}
	// A sound archive has no outcome besides those of its members.
	if err := file.Members(in.Content, c.readFile); err != nil {
		c.startFile(file)
		c.finishFile(in, err)
	}
}

func (c *collector) startFile(file *source.File) {
	c.file = file
	c.outcome = FileOutcome{Name: file.Name}
	c.heldFrom = position{bytes: len(c.pending.lines), records: len(c.pending.records)}
	c.released = 0
}

// open sets the input's content, or says why the file is not opened.
func (c *collector) open(in *Input) error {
	if in.File.Special {
		return NotResult("not a regular file")
	}
	if c.options.Companion != nil && in.File.Err == nil {
		if err := c.options.Companion(in.File); err != nil {
			return err
		}
	}

	content, err := in.File.Open()
	in.Content = content
	return err
}

// readContent runs the reader, and then checks the checksum of compressed content.
func (c *collector) readContent(in *Input) error {
	if in.Content.IsLFSPointer() {
		return source.ErrLFSPointer
	}

	readErr := c.options.Read(in)
	_, skipped := errors.AsType[*Skip](readErr)
	if readErr != nil && !skipped {
		return readErr
	}

	// A skipped file is checked too, since damage can make results look like anything else.
	if err := in.Content.Verify(); err != nil {
		return err
	}
	return readErr
}

// finishFile notes the outcome of a file whose reading ended with err, which may be nil.
func (c *collector) finishFile(in *Input, err error) {
	skip, skipped := errors.AsType[*Skip](err)
	switch {
	case skipped:
		c.outcome.Skip = skip
	case err != nil:
		c.failFile(in.File, err)
	}

	c.outcome.Format = in.Format
	c.pending.outcomes = append(c.pending.outcomes, c.outcome)
	if c.holdsTooMuch(position{}) {
		c.send()
	}
}

// failFile reports a problem. That takes the place of the file's records, unless some have been sent already.
func (c *collector) failFile(file *source.File, err error) {
	problem := *ProblemOf(file.Name, err)
	if c.released > 0 {
		problem.Message += "; the records before this point were passed on"
	} else {
		c.dropHeld()
	}
	c.Record(&problem)
}

func (c *collector) dropHeld() {
	c.pending.lines = c.pending.lines[:c.heldFrom.bytes]
	c.pending.records = c.pending.records[:c.heldFrom.records]
	c.outcome.Records = 0
	c.outcome.Failed = 0
}

// Record implements [Sink].
func (c *collector) Record(rec record.Record) {
	if problem, ok := rec.(*record.Problem); ok {
		c.pending.problems = append(c.pending.problems, problem)
		return
	}

	if err := c.keep(rec); err != nil {
		c.Record(ProblemOf(c.outcome.Name, err))
		return
	}
	c.count(rec)
}

// Borrows implements [Borrower].
func (c *collector) Borrows() bool { return c.encode || c.lend != nil }

// RecordAgain implements [Borrower].
func (c *collector) RecordAgain(setup *stencil.Setup) {
	run := &setup.Run
	if c.lend != nil {
		c.lend(run, setup)
		c.released++
		c.outcome.Records++
		return
	}

	outline := c.outlines.Of(setup)
	if *outline == nil {
		*outline = c.runs.OutlineOf(run, setup.Tagged)
		c.Record(run)
		return
	}
	c.pending.lines = (*outline).Append(c.lines(), run)
	c.count(run)
}

// Verbatim implements [Sink].
func (c *collector) Verbatim(rec record.Record, line []byte) {
	_, isProblem := rec.(*record.Problem)
	changed := c.addUserConfig(rec)
	if isProblem || changed || !c.encode {
		c.Record(rec)
		return
	}

	c.pending.lines = append(c.pending.lines, line...)
	c.count(rec)
}

// Note implements [Sink].
func (c *collector) Note(message string) {
	c.pending.notes = append(c.pending.notes, message)
}

// Release implements [Sink].
func (c *collector) Release() {
	c.released = c.outcome.Records

	b := &c.pending
	if len(b.lines)+len(b.records)+len(b.problems)+len(b.notes) > 0 {
		c.send()
	}
}

// keep adds a record to the pending batch, in the form that the output wants.
func (c *collector) keep(rec record.Record) error {
	if c.encode {
		return c.keepLine(rec)
	}
	if c.lend != nil {
		c.lend(rec, nil)
		c.released++
		return nil
	}

	// NDJSON writes an absent value as null, which decoding leaves out. A run that
	// is never encoded must arrive the same.
	if run, ok := rec.(*record.Run); ok {
		run.Config = withoutAbsent(run.Config)
		run.Meta = withoutAbsent(run.Meta)
	}
	c.pending.records = append(c.pending.records, rec)
	return nil
}

func (c *collector) keepLine(rec record.Record) (err error) {
	if run, isRun := rec.(*record.Run); isRun {
		c.pending.lines, err = c.runs.Append(c.lines(), run)
	} else {
		c.pending.lines, err = record.Append(c.lines(), rec)
	}
	return err
}

// lines returns the pending lines. If there are none yet, it returns the memory of earlier ones.
func (c *collector) lines() []byte {
	if c.pending.lines == nil {
		return spareLines.take()
	}
	return c.pending.lines
}

// withoutAbsent leaves the given fields as they are, since other runs may share them.
func withoutAbsent(fields record.Fields) record.Fields {
	isAbsent := func(field record.Entry[record.Value]) bool { return field.Value.Absent() }
	if !slices.ContainsFunc(fields, isAbsent) {
		return fields
	}
	return slices.DeleteFunc(slices.Clone(fields), isAbsent)
}

// count adds a record that was just kept to the file's outcome.
func (c *collector) count(rec record.Record) {
	c.outcome.Records++
	if run, ok := rec.(*record.Run); ok && run.Failed() {
		c.outcome.Failed++
	}

	if c.holdsTooMuch(c.heldFrom) {
		c.Release()
	}
}

// holdsTooMuch reports whether the pending records after a position are beyond the limits.
func (c *collector) holdsTooMuch(from position) bool {
	heldBytes := len(c.pending.lines) - from.bytes
	heldRecords := len(c.pending.records) - from.records
	return heldBytes > maxHeldBytes || heldRecords > maxHeldRecords
}

// send delivers the pending batch, and starts a new one.
func (c *collector) send() {
	c.deliver(c.pending)
	c.pending = batch{}
	c.heldFrom = position{}
}
