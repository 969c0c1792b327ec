package cli

import (
	"fmt"
	"io"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/input/source"
)

// setOutput takes the value of --output, once the operands are known.
func (c *Context) setOutput(name string) {
	c.outputName = name
	c.guard = newOverwriteGuard(name)

	c.guard.noteStream(c.In)
	for _, operand := range c.Operands {
		c.guard.noteInput(operand)
	}
}

// OutputName returns the name given with --output, if any.
func (c *Context) OutputName() string { return c.outputName }

// OutputIsTerminal reports whether the output would be shown on a screen.
func (c *Context) OutputIsTerminal() bool { return !c.writesToFile() && isTerminal(c.Out) }

func (c *Context) writesToFile() bool { return c.outputName != "" && c.outputName != standardStream }

// Write writes to stdout, or to the file of --output. That file appears only once the command has succeeded.
func (c *Context) Write(data []byte) (int, error) {
	out, err := c.openOutput()
	if err != nil {
		return 0, c.cannotWrite(err)
	}

	c.guard.noteOutput(data)
	n, err := out.Write(data)
	if err != nil {
		return n, c.cannotWrite(err)
	}
	return n, nil
}

func (c *Context) print(text string) error {
	_, err := io.WriteString(c, text)
	return err
}

// openOutput returns where the output goes, and creates the temporary file if that is still to do.
func (c *Context) openOutput() (io.Writer, error) {
	if !c.writesToFile() {
		return c.Out, nil
	}

	if c.outputFile == nil {
		file, err := atomicfile.Create(c.outputName)
		if err != nil {
			return nil, err
		}
		c.outputFile = file
	}
	return c.outputFile, nil
}

// commitOutput gives the output file its name.
func (c *Context) commitOutput() error {
	if !c.writesToFile() {
		return nil
	}

	if err := c.guard.check(); err != nil {
		c.discardOutput()
		return err
	}

	// A command that wrote nothing still replaces the file, so that no stale result is left in it.
	if _, err := c.openOutput(); err != nil {
		return c.cannotWrite(err)
	}
	if err := c.outputFile.Commit(); err != nil {
		return c.cannotWrite(err)
	}
	return nil
}

// discardOutput leaves the output file as it was before the command.
func (c *Context) discardOutput() {
	if c.outputFile != nil {
		c.outputFile.Discard()
	}
}

// cannotWrite words an error with the name that the user gave, and not that of the temporary file.
func (c *Context) cannotWrite(err error) error {
	name := "the output"
	if c.writesToFile() {
		name = c.outputName
	}
	return fmt.Errorf("cannot write %s: %w", name, source.Cause(err))
}
