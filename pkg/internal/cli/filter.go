package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Rules are the flags with which every command judges its input.
type Rules struct {
	Strict, AllowEmpty bool
	Limits             source.Limits
}

// Flags sets the defaults, and returns the flags that change them.
func (r *Rules) Flags() []Flag {
	r.Limits = source.DefaultLimits()
	return []Flag{
		Bool(&r.Strict, "strict", "exit 2 if anything could not be read"),
		Bool(&r.AllowEmpty, "allow-empty", "accept input without a usable record"),
		Size(&r.Limits.Size, "max-size", "refuse a file that decompresses to more than `SIZE`"),
		Size(&r.Limits.Value, "max-value", "refuse a line or kept JSON value larger than `SIZE`"),
		Size(&r.Limits.Window, "max-window", "refuse a zstd window larger than `SIZE`"),
	}
}

// Judge returns the error, if any, for input with these counts.
func (r *Rules) Judge(usable, problems int, first *record.Problem) error {
	switch {
	case r.Strict && problems > 0:
		return fmt.Errorf("--strict: %s, the first at %s", phrase.Count(problems, "problem"), first.Place())
	case usable > 0 || r.AllowEmpty:
		return nil
	case problems > 0:
		return fmt.Errorf("no usable record in the input, only %s, the first at %s", phrase.Count(problems, "problem"), first.Place())
	}
	return errors.New("no usable record in the input; --allow-empty accepts that")
}

// A Filter reads records, and keeps those that are not its business for passing on.
type Filter struct {
	Rules
	// Settings name the fields of plain objects that are config whatever their type.
	Settings []string
	// Problems and Failed count what was read of each.
	Problems, Failed int

	usable int
	first  *record.Problem
	passed []byte
}

// Read offers each record to take, and keeps those that it does not take.
// A run that is taken may be overwritten once take returns.
func (f *Filter) Read(ctx *Context, operands []string, take func(ndjson.Item) bool) error {
	inputs, err := ctx.Inputs(operands)
	if err != nil {
		return err
	}
	usable, problems := f.usable, f.Problems
	for _, input := range inputs {
		if IsFolder(input) {
			return fmt.Errorf("%s is a folder; read it with `bx-scan %s`, and pipe that into %s", input, phrase.ShellWord(input), ctx.command)
		}
		err := ndjson.Read(ctx.File(input, f.Limits), f.Settings, func(item ndjson.Item) (err error) {
			f.count(ctx, item)
			if !take(item) {
				f.passed, err = item.Append(f.passed)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if err = f.Judge(f.usable-usable, f.Problems-problems, f.first); err != nil && len(operands) == 1 {
		err = fmt.Errorf("%s: %w", operands[0], err)
	}
	return err
}

// IsFolder reports whether an operand names a folder.
func IsFolder(operand string) bool {
	info, err := os.Stat(operand)
	return err == nil && info.IsDir() && operand != "-"
}

// IsPipe reports whether an operand is a stream, whose name says nothing.
func IsPipe(operand string) bool {
	info, err := os.Stat(operand)
	return operand == "-" || err == nil && info.Mode()&os.ModeNamedPipe != 0
}

func (f *Filter) count(ctx *Context, item ndjson.Item) {
	switch rec := item.Record.(type) {
	case *record.Problem:
		if f.Problems++; f.first == nil {
			f.first = rec
		}
		// The filter that made a problem has told it already.
		if item.Raw == nil {
			ctx.Say("%v", rec)
		}
		return
	case *record.Run:
		if rec.Failed() {
			f.Failed++
		}
	}
	f.usable++
}

// PassOn writes the records that were kept.
func (f *Filter) PassOn(w io.Writer) error {
	_, err := w.Write(f.passed)
	return err
}

// maxReasons bounds the lines in which a gate explains itself.
const maxReasons = 30

// Conclude tells a gate's findings and returns its verdict. Unreadable input never passes.
func (f *Filter) Conclude(ctx *Context, offenders, undecided []string, failure string) error {
	if f.Problems > 0 {
		undecided = append(undecided, fmt.Sprintf("%s could not be read, the first at %s", phrase.Count(f.Problems, "result"), f.first.Place()))
	}
	for _, reasons := range [][]string{offenders, undecided} {
		for _, reason := range reasons[:min(len(reasons), maxReasons)] {
			ctx.Say("%s", reason)
		}
		if len(reasons) > maxReasons {
			ctx.Say("… and %d more", len(reasons)-maxReasons)
		}
	}
	switch {
	case len(offenders) > 0:
		return &Verdict{ExitFailed, "gate failed: " + failure}
	case len(undecided) > 0:
		return &Verdict{ExitInconclusive, "gate inconclusive"}
	}
	ctx.Say("gate passed")
	return nil
}
