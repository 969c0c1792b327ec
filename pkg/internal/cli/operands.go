package cli

import (
	"fmt"
	"os"

	"bx/pkg/internal/input/source"
)

// standardStream is the file name that stands for stdin as an operand, and for stdout after --output.
const standardStream = "-"

// Inputs returns the operands, or "-" for none. It refuses to wait for input from a terminal.
func (c *Context) Inputs(operands []string) ([]string, error) {
	if len(operands) > 0 {
		return operands, nil
	}
	if isTerminal(c.In) {
		return nil, fmt.Errorf("no input; name a file or pipe into it, and see `%s --help` for examples", c.command)
	}
	return []string{standardStream}, nil
}

// File returns the file that an operand names, or stdin for "-".
func (c *Context) File(operand string, limits source.Limits) *source.File {
	if operand == standardStream {
		return source.Pipe(source.StdinName, c.In, limits)
	}
	c.guard.noteInput(operand)
	return source.OnDisk(operand, limits)
}

// IsFolder reports whether an operand names a folder.
func IsFolder(operand string) bool {
	if operand == standardStream {
		return false
	}
	info, err := os.Stat(operand)
	return err == nil && info.IsDir()
}

// IsPipe reports whether an operand is stdin or a named pipe, such as a shell's <(...).
// The name of such an operand says nothing about its content.
func IsPipe(operand string) bool {
	if operand == standardStream {
		return true
	}
	info, err := os.Stat(operand)
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}
