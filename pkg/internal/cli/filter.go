package cli

import (
	"fmt"
	"io"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// A Filter is the shared part of the commands that read records.
// It keeps the records that are not the command's business, so that they can be passed on.
type Filter struct {
	Rules
	// Settings name the fields of plain objects that are config whatever their type.
	Settings []string
	// Named, if set, matches the metrics that a scan reads besides the usual ones.
	Named func(metric string) bool
	// Problems and Failed count the problems and the failed runs, over all calls of Read.
	Problems, Failed int

	// usable counts the records that are not problems.
	usable       int
	firstProblem *record.Problem
	// toPassOn holds the records that were not taken, as NDJSON.
	toPassOn []byte
}

// Read offers each record of the operands to take, and keeps those for which it returns false.
// It scans the operands that are folders, archives or result files.
// A run that is taken may be overwritten once take returns.
func (f *Filter) Read(ctx *Context, operands []string, take func(ndjson.Item) bool) error {
	inputs, err := ctx.Inputs(operands)
	if err != nil {
		return err
	}

	usableBefore, problemsBefore := f.usable, f.Problems
	streams, results := f.partOperands(ctx, inputs)
	for _, operand := range streams {
		if err := f.readStream(ctx, operand, take); err != nil {
			return err
		}
	}
	if len(results) > 0 {
		if err := f.scanResults(ctx, results, take); err != nil {
			return err
		}
	}

	// Each call is judged alone, so that an empty side of a comparison does not go unnoticed.
	err = f.Judge(f.usable-usableBefore, f.Problems-problemsBefore, f.firstProblem)
	if err != nil && len(operands) == 1 {
		return fmt.Errorf("%s: %w", operands[0], err)
	}
	return err
}

// readStream reads an operand that holds records or plain objects.
func (f *Filter) readStream(ctx *Context, operand string, take func(ndjson.Item) bool) error {
	bytesRead := 0
	return ndjson.Read(ctx.File(operand, f.Limits), f.Settings, func(item ndjson.Item) error {
		wasShort := bytesRead < longStreamSize
		bytesRead += len(item.Raw)
		if wasShort && bytesRead >= longStreamSize {
			keepLargeBallast()
		}

		// A problem that arrives as a record was told by the command that wrote it.
		if problem, ok := item.Record.(*record.Problem); ok && item.Raw == nil {
			ctx.Say("%v", problem)
		}
		return f.offer(ctx, item, take)
	})
}

// offer counts an item, and keeps it for passing on unless take wants it.
func (f *Filter) offer(ctx *Context, item ndjson.Item, take func(ndjson.Item) bool) error {
	f.count(item.Record)
	ctx.guard.noteSourcesOf(item.Record)
	if take(item) {
		return nil
	}

	var err error
	f.toPassOn, err = item.Append(f.toPassOn)
	return err
}

func (f *Filter) count(rec record.Record) {
	switch rec := rec.(type) {
	case *record.Problem:
		f.Problems++
		if f.firstProblem == nil {
			f.firstProblem = rec
		}

	case *record.Run:
		f.usable++
		if rec.Failed() {
			f.Failed++
		}

	default:
		f.usable++
	}
}

// PassOn writes the records that were kept.
func (f *Filter) PassOn(w io.Writer) error {
	_, err := w.Write(f.toPassOn)
	return err
}

// Conclude tells a gate's findings and returns its verdict, which is nil if it passed. offenders has a reason for
// each result that fails the gate, and failure sums them up; undecided has one for each that could not be judged.
// A gate never passes if some of its input could not be read.
func (f *Filter) Conclude(ctx *Context, offenders, undecided []string, failure string) error {
	if f.Problems > 0 {
		unread := phrase.Count(f.Problems, "result")
		reason := fmt.Sprintf("%s could not be read, the first at %s", unread, f.firstProblem.Place())
		undecided = append(undecided, reason)
	}

	sayReasons(ctx, offenders)
	sayReasons(ctx, undecided)

	switch {
	case len(offenders) > 0:
		return &Verdict{Code: ExitFailed, Message: "gate failed: " + failure}
	case len(undecided) > 0:
		return &Verdict{Code: ExitInconclusive, Message: "gate inconclusive"}
	}
	ctx.Say("gate passed")
	return nil
}

// maxReasons bounds the lines in which a gate tells each kind of finding.
const maxReasons = 30

func sayReasons(ctx *Context, reasons []string) {
	for _, reason := range reasons[:min(len(reasons), maxReasons)] {
		ctx.Say("%s", reason)
	}
	if len(reasons) > maxReasons {
		ctx.Say("… and %d more", len(reasons)-maxReasons)
	}
}
