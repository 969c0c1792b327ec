package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Scanner is the shared part of the commands that read result files.
type Scanner struct {
	Rules
	// Companion is that of [scan.Options].
	Companion func(*source.File) string
	options   scan.Options
	filesFrom string
	verbose   bool
}

// Flags returns the flags of every command that reads result files.
func (s *Scanner) Flags() []Flag {
	return append([]Flag{
		Settings(&s.options.Set, "set", "add `KEY=VALUE` to the config of every run; may be repeated"),
		Func("path", "make config of the folder and file names below the operand, by a `TEMPLATE` such as '{gpu}/{setup}' or '*/tp{tp}'", "",
			func(text string) (err error) {
				s.options.Path, err = scan.ParseTemplate(text)
				return err
			}),
		String(&s.filesFrom, "files-from", "also read the paths listed in `FILE`, one a line or NUL-separated; - is stdin"),
		Int(&s.options.Jobs, "jobs,j", "read `N` files at once (default: one for each core)", 1, 1024),
		Bool(&s.verbose, "verbose,v", "say what became of every file"),
	}, s.Rules.Flags()...)
}

// Run reads the files at and below the operands, and writes their records to out.
func (s *Scanner) Run(ctx *Context, read scan.Func, out io.Writer) error {
	operands, err := s.operands(ctx)
	if err != nil {
		return err
	}
	s.options.Read, s.options.Companion = read, s.Companion
	t := &tally{ctx: ctx, verbose: s.verbose, shown: time.Now(), notes: map[string]bool{}}
	if err := scan.Run(source.Walk(operands, ctx.In, s.Limits), s.options, out, t); err != nil {
		return err
	}
	t.summarise()
	if t.records == 0 && t.problems == 0 && !s.AllowEmpty {
		return t.nothingFound()
	}
	return s.Judge(t.records, t.problems, t.first)
}

func (s *Scanner) operands(ctx *Context) ([]string, error) {
	for _, operand := range ctx.Operands {
		if _, err := os.Stat(operand); err != nil && operand != "-" {
			return nil, fmt.Errorf("%s: %w", operand, source.Cause(err))
		}
	}
	if s.filesFrom == "" {
		return ctx.Inputs(ctx.Operands)
	}
	list, err := ctx.File(s.filesFrom, s.Limits).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.filesFrom, err)
	}
	separators := "\r\n"
	if bytes.IndexByte(list, 0) >= 0 {
		separators = "\x00"
	}
	listed := strings.FieldsFunc(string(list), func(r rune) bool { return strings.ContainsRune(separators, r) })
	return append(ctx.Operands, listed...), nil
}

// A tally tells the user how a scan goes.
type tally struct {
	ctx     *Context
	verbose bool
	shown   time.Time
	notes   map[string]bool

	files, read, records, failed, problems, companions int
	// repeats counts the companions that were passed over, as opposed to sidecars, which were used.
	repeats            int
	first              *record.Problem
	others, mismatched examples
	lastSkip           scan.Fate
}

// examples counts files and remembers the first.
type examples struct {
	count int
	first string
}

func (e *examples) add(name string) {
	if e.count++; e.count == 1 {
		e.first = name
	}
}

func (t *tally) Problem(problem *record.Problem) {
	if t.problems++; t.first == nil {
		t.first = problem
	}
	t.ctx.Say("%v", problem)
}

func (t *tally) Note(message string) {
	if !t.notes[message] {
		t.notes[message] = true
		t.ctx.Say("%s", message)
	}
}

func (t *tally) Done(fate scan.Fate) {
	t.files++
	t.records += fate.Records
	t.failed += fate.Failed
	outcome := phrase.Count(fate.Records, "record") + ", " + fate.Format
	switch {
	case fate.Skip != nil && fate.Skip.Companion:
		t.companions++
		if !strings.HasPrefix(fate.Skip.Why, "it describes") {
			t.repeats++
		}
	case fate.Skip != nil:
		t.others.add(fate.Name)
	case fate.Records > 0:
		t.read++
	default:
		outcome = "no records"
	}
	if fate.Skip != nil {
		t.lastSkip, outcome = fate, "skipped: "+fate.Skip.Why
	}
	if fate.PathMismatched {
		t.mismatched.add(fate.Name)
	}
	if t.verbose {
		t.ctx.Say("%s: %s", fate.Name, outcome)
	} else if time.Since(t.shown) > 250*time.Millisecond {
		t.shown = time.Now()
		t.ctx.Progress(fmt.Sprintf("%s, %s; at %s", phrase.Count(t.files, "file"), phrase.Count(t.records, "record"), fate.Name))
	}
}

func (t *tally) summarise() {
	t.ctx.Progress("")
	if t.mismatched.count > 0 {
		t.ctx.Say("--path does not match %s, such as %s; their runs lack its keys", phrase.Count(t.mismatched.count, "file"), t.mismatched.first)
	}
	if t.records == 0 || t.others.count == 0 && t.repeats == 0 && !t.verbose {
		return
	}
	summary := fmt.Sprintf("%s from %s", phrase.Count(t.records, "record"), phrase.Count(t.read, "file"))
	if t.companions > 0 {
		summary += "; " + phrase.Count(t.companions, "companion file") + " (sidecars, summaries)"
	}
	if n := t.others.count; n > 0 {
		summary += fmt.Sprintf("; %s without results, %s%s", phrase.Count(n, "file"), phrase.Verb(n, "", "such as "), t.others.first)
		if !t.verbose {
			summary += " (--verbose says why)"
		}
	}
	t.ctx.Say("%s", summary)
}

func (t *tally) nothingFound() error {
	switch {
	case t.files == 0:
		return errors.New("no files found; --allow-empty accepts that")
	case t.files == 1 && t.lastSkip.Skip != nil:
		return fmt.Errorf("%s: no results: %s", t.lastSkip.Name, t.lastSkip.Skip.Why)
	}
	return fmt.Errorf("no results in %s; --verbose says why", phrase.Count(t.files, "file"))
}
