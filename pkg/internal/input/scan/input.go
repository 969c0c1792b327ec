package scan

import (
	"fmt"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// An Input is one file being read.
type Input struct {
	File    *source.File
	Content *source.Content
	Sink    Sink

	// Format names the format in the runs that are emitted.
	Format string
	// Forced says that the user named the format, so a reader need not doubt it.
	Forced bool
	// All says that the user wants the extra metrics too; see [Draft.AddExtra].
	All bool
	// Named, if set, matches the extra metrics that the user wants even without All.
	Named func(metric string) bool
	// Anonymous says that the rows which succeeded need no source and no identity; see [Rows].
	Anonymous bool
	// UserConfig, if set, returns the config that the user adds to the runs of a file.
	UserConfig func(*source.File) record.Fields

	// emitted counts the runs so far.
	emitted int
	// place holds the folder and the name of the file placed, as the meta of its runs has them.
	placed *source.File
	place  record.Fields
	// lent is the run that EmitRow lends to the sink.
	lent record.Run
	// harmless gives, for some values, a key under which they were found to hold no credential.
	harmless map[string]string
}

// A Sink takes what a reader finds.
type Sink interface {
	// Record takes a record, which the reader must not change afterwards.
	Record(record.Record)
	// Verbatim takes a record together with the line of NDJSON that it was read from.
	Verbatim(rec record.Record, line []byte)
	// Note takes something that the user should know, and that is no problem.
	Note(message string)
	// Release sends on what has been found so far, which an error then cannot take back.
	Release()
}

// A Borrower is a [Sink] that may be done with each run when Record returns, so that the next can reuse its memory.
type Borrower interface {
	// Borrows reports whether that is so for the next run.
	Borrows() bool
	// RecordAgain is Record for the run of a setup. It is called only once Borrows has said yes.
	RecordAgain(*stencil.Setup)
}

// Borrows reports whether a sink is done with the next run when Record returns.
func Borrows(sink Sink) bool {
	borrower, ok := sink.(Borrower)
	return ok && borrower.Borrows()
}

// Head returns the start of the content, without consuming it.
func (in *Input) Head() Head {
	return Head{File: in.File, Bytes: in.Content.Head()}
}

// Lines calls visit with each line of the content, as a person would see it on
// a terminal. It stops at the first error.
func (in *Input) Lines(visit func(source.Line) error) error {
	return source.ReadLines(in.Content, in.File.Limits, source.LineOptions{}, visit)
}

// Reopen starts the content again from its first byte.
func (in *Input) Reopen() error {
	in.Content.Close()

	content, err := in.File.Open()
	if err != nil {
		return err
	}
	in.Content = content
	return nil
}

// Problem reports a line that cannot be used, or with line 0 a part of the file. Reading goes on.
func (in *Input) Problem(line int, format string, args ...any) {
	in.BadLine(line, fmt.Sprintf(format, args...))
}

// BadLine is [Input.Problem] for a cause that is worded already.
func (in *Input) BadLine(line int, cause string) {
	in.Sink.Record(&record.Problem{Source: in.File.Name, Line: line, Message: secret.Scrub(cause)})
}
