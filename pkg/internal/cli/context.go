package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Context is one call of a command. Writing to it writes the command's output.
type Context struct {
	Streams
	Operands []string
	// IsSet reports whether the user gave a flag.
	IsSet func(flag string) bool

	program, command string
	outputName       string
	file             *atomicfile.File
	progressShown    bool
	warned           []string
}

func (c *Context) toFile() bool { return c.outputName != "" && c.outputName != "-" }

// OutputName returns the name given with -o, if any.
func (c *Context) OutputName() string { return c.outputName }

func (c *Context) Write(data []byte) (n int, err error) {
	name := "the output"
	if !c.toFile() {
		n, err = c.Out.Write(data)
	} else if name = c.outputName; c.file == nil {
		c.file, err = atomicfile.Create(name)
	}
	if c.file != nil {
		n, err = c.file.Write(data)
	}
	if err != nil {
		return n, fmt.Errorf("cannot write %s: %w", name, source.Cause(err))
	}
	return n, nil
}

func (c *Context) finishOutput(keep bool) error {
	if keep && c.toFile() && c.file == nil {
		if _, err := c.Write(nil); err != nil {
			return err
		}
	}
	if c.file == nil {
		return nil
	}
	if !keep {
		c.file.Discard()
		return nil
	}
	if err := c.file.Commit(); err != nil {
		return fmt.Errorf("cannot write %s: %w", c.outputName, source.Cause(err))
	}
	return nil
}

// Say writes one line on stderr.
func (c *Context) Say(format string, args ...any) {
	c.Progress("")
	// There is nowhere left to report a failure to write to stderr.
	_, _ = fmt.Fprintf(c.Err, "%s: %s\n", c.program, phrase.OneLine(fmt.Sprintf(format, args...)))
}

// Progress shows a passing status line if stderr is a terminal. "" clears it.
func (c *Context) Progress(status string) {
	if c.progressShown {
		_, _ = io.WriteString(c.Err, "\r\x1b[K")
	}
	if c.progressShown = status != "" && isTerminal(c.Err); c.progressShown {
		_, _ = io.WriteString(c.Err, phrase.Shorten(phrase.OneLine(c.program+": "+status), 78))
	}
}

// OutputIsTerminal reports whether the output would be shown on a screen.
func (c *Context) OutputIsTerminal() bool { return !c.toFile() && isTerminal(c.Out) }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Inputs returns the operands, or "-" for none. It refuses to wait on a terminal.
func (c *Context) Inputs(operands []string) ([]string, error) {
	if len(operands) > 0 {
		return operands, nil
	}
	if isTerminal(c.In) {
		return nil, fmt.Errorf("no input; name a file or pipe into it, and see `%s --help` for examples", c.command)
	}
	return []string{"-"}, nil
}

// File opens an operand that must be a file, or stdin for "-".
func (c *Context) File(operand string, limits source.Limits) *source.File {
	if operand == "-" {
		return source.Pipe(source.StdinName, c.In, limits)
	}
	return source.OnDisk(operand, limits)
}

// maxWarnings bounds what Warn says; the records hold the rest.
const maxWarnings = 5

// Warn tells the flags that make a grouping doubtful, each remedy once, for
// those who do not end their pipe in a report.
func (c *Context) Warn(flags []record.Flag) {
	for _, flag := range flags {
		topic := flag.Type + flag.Fix
		if flag.Fix == "" && flag.Type != record.FlagDuplicate || slices.Contains(c.warned, topic) || len(c.warned) == maxWarnings {
			continue
		}
		c.warned = append(c.warned, topic)
		c.Say("%s: %s", flag.Type, flag.Message)
	}
}
