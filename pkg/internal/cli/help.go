package cli

import (
	"fmt"
	"strings"
)

// The layout of the help, in columns.
const (
	helpWidth = 88
	// An entry in a list of flags or subcommands is an indented name, a gap, and a description.
	entryIndent       = "  "
	entryGap          = "  "
	entryNameWidth    = 22
	descriptionColumn = len(entryIndent) + entryNameWidth + len(entryGap)
)

// help returns the text of --help.
func (c *Command) help(flags []Flag) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n\n", c.Name, c.Summary)
	fmt.Fprintf(&out, "Usage: %s\n\n", c.synopsis())
	for paragraph := range strings.SplitSeq(c.About, "\n\n") {
		out.WriteString(wrap(paragraph, 0) + "\n\n")
	}

	if len(c.Sub) > 0 {
		out.WriteString("Subcommands, each with a --help of its own:\n")
		for _, sub := range c.Sub {
			out.WriteString(helpEntry(sub.Name, sub.Summary))
		}
		out.WriteString("\n")
	}

	out.WriteString("Flags:\n")
	for _, flag := range flags {
		out.WriteString(helpEntry(describe(flag)))
	}

	out.WriteString("\nExamples:\n")
	for _, example := range c.Examples {
		out.WriteString(entryIndent + example + "\n")
	}
	return out.String()
}

// synopsis returns the usage line.
func (c *Command) synopsis() string { return c.Name + " [flags] " + c.Operands }

// helpEntry returns the lines for one flag or subcommand. A long name gets a line to itself.
func helpEntry(name, description string) string {
	description = wrap(description, descriptionColumn)
	if len(name) > entryNameWidth {
		return entryIndent + name + "\n" + strings.Repeat(" ", descriptionColumn) + description + "\n"
	}
	return fmt.Sprintf("%s%-*s%s%s\n", entryIndent, entryNameWidth, name, entryGap, description)
}

// wrap breaks text into lines that run from the column indent to helpWidth. The caller indents the first line.
func wrap(text string, indent int) string {
	var out strings.Builder
	column := indent
	for i, word := range strings.Fields(text) {
		switch {
		case i == 0:
			// The first word stays on the first line, however long it is.
		case column+len(" ")+len(word) > helpWidth:
			out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		default:
			out.WriteByte(' ')
			column++
		}

		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}
