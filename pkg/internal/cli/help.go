package cli

import (
	"fmt"
	"runtime/debug"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

// version is set by the linker in a release.
var version string

// Version names this build.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	if version == "" {
		return "devel"
	}
	return version
}

const helpWidth = 88

// describe gives a flag's spelling, such as "-o, --output FILE", and what it does.
func describe(flag Flag) (spelling, usage string) {
	names := flag.Names()
	spelling = dashed(names[0])
	for _, alias := range names[1:] {
		spelling = dashed(alias) + ", " + spelling
	}
	usage = flag.(urfave.DocGenerationFlag).GetUsage()
	if parts := strings.SplitN(usage, "`", 3); len(parts) == 3 {
		spelling, usage = spelling+" "+parts[1], strings.Join(parts, "")
	}
	if generic, ok := flag.(*urfave.GenericFlag); ok && generic.DefaultText != "" {
		usage += " (default " + generic.DefaultText + ")"
	}
	return spelling, usage
}

// wrap fills lines that start at column indent; the first is begun already.
func wrap(text string, indent int) string {
	var out strings.Builder
	column := indent
	for i, word := range strings.Fields(text) {
		if i > 0 && column+1+len(word) > helpWidth {
			out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		} else if i > 0 {
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}

func (c *Command) help(flags []Flag) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n\nUsage: %s [flags] %s\n\n", c.Name, c.Summary, c.Name, c.Operands)
	for paragraph := range strings.SplitSeq(c.About, "\n\n") {
		out.WriteString(wrap(paragraph, 0) + "\n\n")
	}
	const column = 26
	entry := func(name, text string) {
		if len(name) > column-4 {
			name += "\n" + strings.Repeat(" ", column-2)
		}
		fmt.Fprintf(&out, "  %-*s  %s\n", column-4, name, wrap(text, column))
	}
	if len(c.Sub) > 0 {
		out.WriteString("Subcommands, each with a --help of its own:\n")
		for _, sub := range c.Sub {
			entry(sub.Name, sub.Summary)
		}
		out.WriteString("\n")
	}
	out.WriteString("Flags:\n")
	for _, flag := range flags {
		entry(describe(flag))
	}
	return out.String() + "\nExamples:\n  " + strings.Join(c.Examples, "\n  ") + "\n"
}

func (c *Command) manual(flags []Flag) string {
	roff := func(text string) string {
		return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n\n", "\n.PP\n\\&", "\n", " ").Replace(text)
	}
	var out strings.Builder
	options := func(flags []Flag) {
		for _, flag := range flags {
			spelling, usage := describe(flag)
			fmt.Fprintf(&out, ".TP\n\\fB%s\\fR\n%s\n", roff(spelling), roff(usage))
		}
	}
	fmt.Fprintf(&out, ".TH %q 1 \"\" \"bx %s\"\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n%s\n.SH DESCRIPTION\n%s\n.SH OPTIONS\n",
		strings.ToUpper(c.Name), Version(), c.Name, roff(c.Summary), roff(c.Name+" [flags] "+c.Operands), roff(c.About))
	options(flags)
	examples := c.Examples
	for _, sub := range c.Sub {
		fmt.Fprintf(&out, ".SH \"%s\"\n%s\n.PP\n%s\n", strings.ToUpper(sub.Name), roff(c.Name+" "+sub.Name+" [flags] "+sub.Operands), roff(sub.About))
		options(sub.Flags)
		examples = append(examples[:len(examples):len(examples)], sub.Examples...)
	}
	out.WriteString(".SH EXIT STATUS\n0: done. 1: a check failed. 2: bad usage or unusable input. 3: a check is inconclusive.\n.SH EXAMPLES\n.nf\n")
	for _, example := range examples {
		out.WriteString(roff(example) + "\n")
	}
	return out.String() + ".fi\n"
}
