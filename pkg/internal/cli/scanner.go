package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// maxScanJobs is the most files that --jobs may read at once.
const maxScanJobs = 1024

// A Scanner is the shared part of the commands that read result files. It finds
// the files, tells the user how the scan goes, and judges the whole by its Rules.
type Scanner struct {
	Rules
	// Companion is that of [scan.Options].
	Companion func(*source.File) error
	// Patterns are those that the files are read by, if any. They are shown if nothing matches.
	Patterns []string

	options   scan.Options
	filesFrom string
	verbose   bool
}

// Flags sets the defaults, and returns the flags of every command that reads result files.
func (s *Scanner) Flags() []Flag {
	const pathUsage = "make config of the folder and file names below the operand, " +
		"by a `TEMPLATE` such as '{gpu}/{setup}' or '*/tp{tp}'; may be repeated"

	own := []Flag{
		Settings(&s.options.Set, "set", "add `KEY=VALUE` to the config of every run; may be repeated"),
		Func("path", pathUsage, "", s.addPath),
		String(&s.filesFrom, "files-from",
			"also read the paths listed in `FILE`, one a line or NUL-separated; - is stdin"),
		Int(&s.options.Jobs, "jobs,j", "read `N` files at once (default: one for each core)", 1, maxScanJobs),
		Bool(&s.verbose, "verbose,v", "say what became of every file"),
	}
	return append(own, s.Rules.Flags()...)
}

func (s *Scanner) addPath(text string) error {
	template, err := scan.ParseTemplate(text)
	if err != nil {
		return err
	}
	s.options.Paths = append(s.options.Paths, template)
	return nil
}

// Run reads the files at and below the command's operands, and writes their records to out as NDJSON.
func (s *Scanner) Run(ctx *Context, read scan.Func, out io.Writer) error {
	paths, err := s.paths(ctx, ctx.Operands)
	if err != nil {
		return err
	}

	files := source.Walk(paths, ctx.In, s.Limits)
	tally := newScanTally(ctx, s.verbose)
	if err := scan.Run(files, s.optionsFor(read), out, tally); err != nil {
		return err
	}
	return s.conclude(tally)
}

// Records is [Scanner.Run] for a command that uses the records itself. It reads
// the given operands, and calls take as [scan.Records] does.
func (s *Scanner) Records(ctx *Context, operands []string, read scan.Func, take func(record.Record) error) error {
	paths, err := s.paths(ctx, operands)
	if err != nil {
		return err
	}

	files := source.Walk(paths, ctx.In, s.Limits)
	tally := newScanTally(ctx, s.verbose)
	if err := scan.Records(files, s.optionsFor(read), take, tally); err != nil {
		return err
	}
	return s.conclude(tally)
}

// rows is [Scanner.Records] for one large table, which it reads as [scan.Rows] does.
func (s *Scanner) rows(ctx *Context, operand string, read scan.Func, take scan.RowTaker) error {
	tally := newScanTally(ctx, s.verbose)
	for file := range source.Walk([]string{operand}, ctx.In, s.Limits) {
		if err := scan.Rows(file, s.optionsFor(read), take, tally); err != nil {
			return err
		}
	}
	return s.conclude(tally)
}

func (s *Scanner) optionsFor(read scan.Func) scan.Options {
	options := s.options
	options.Read = read
	options.Companion = s.Companion
	return options
}

// conclude sums up a finished scan for the user, and returns the command's error, if any.
func (s *Scanner) conclude(tally *scanTally) error {
	tally.summarise()
	if tally.records == 0 && tally.problems == 0 && !s.AllowEmpty {
		return tally.nothingFound(s.Patterns)
	}
	return s.Judge(tally.records, tally.problems, tally.firstProblem)
}

// paths returns the operands and what --files-from lists, or else stdin. A
// missing operand is an error, while a missing listed file is only a problem.
func (s *Scanner) paths(ctx *Context, operands []string) ([]string, error) {
	for _, operand := range operands {
		if operand == "-" {
			continue
		}
		if _, err := os.Stat(operand); err != nil {
			return nil, fmt.Errorf("%s: %w", operand, source.Cause(err))
		}
	}
	if s.filesFrom == "" {
		return ctx.Inputs(operands)
	}

	list, err := ctx.File(s.filesFrom, s.Limits).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.filesFrom, err)
	}
	return slices.Concat(operands, splitPathList(list)), nil
}

// splitPathList splits at NUL bytes if there are any, as from find -print0, and otherwise at line ends.
func splitPathList(list []byte) []string {
	separators := "\r\n"
	if bytes.IndexByte(list, 0) >= 0 {
		separators = "\x00"
	}
	return strings.FieldsFunc(string(list), func(r rune) bool { return strings.ContainsRune(separators, r) })
}
