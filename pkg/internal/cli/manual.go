package cli

import (
	"fmt"
	"slices"
	"strings"
)

// exitStatuses is the section on exit codes, which mean the same in every command.
const exitStatuses = `.SH EXIT STATUS
.IP 0
The work was done, and any check passed.
.IP 1
A check failed.
.IP 2
The command line was wrong, or the input could not be used.
.IP 3
A check was inconclusive.
`

// programs lists bx's commands, so that each manual page can refer to the others.
func programs() []string {
	return []string{
		"bx-scan", "bx-group", "bx-cv", "bx-diff", "bx-history",
		"bx-run", "bx-fit", "bx-steps", "bx-nixl", "bx-render",
	}
}

// manual returns the text of --man, which is a page in roff with the macros of man(7).
func (c *Command) manual(flags []Flag) string {
	var out strings.Builder
	fmt.Fprintf(&out, ".TH %q 1 \"\" \"bx %s\"\n", strings.ToUpper(c.Name), Version())
	fmt.Fprintf(&out, ".SH NAME\n%s \\- %s\n", c.Name, roff(c.Summary))
	fmt.Fprintf(&out, ".SH SYNOPSIS\n%s\n", roff(c.synopsis()))
	fmt.Fprintf(&out, ".SH DESCRIPTION\n%s\n", roff(c.About))
	fmt.Fprintf(&out, ".SH OPTIONS\n%s", roffFlags(flags))

	examples := slices.Clone(c.Examples)
	for _, sub := range c.Sub {
		fmt.Fprintf(&out, ".SH \"%s\"\n", strings.ToUpper(sub.Name))
		fmt.Fprintf(&out, "%s\n.PP\n%s\n", roff(c.Name+" "+sub.synopsis()), roff(sub.About))
		out.WriteString(roffFlags(sub.Flags))
		examples = append(examples, sub.Examples...)
	}

	out.WriteString(exitStatuses)

	// Between .nf and .fi, lines are not joined.
	out.WriteString(".SH EXAMPLES\n.nf\n")
	for _, example := range examples {
		out.WriteString(roff(example) + "\n")
	}
	out.WriteString(".fi\n")

	fmt.Fprintf(&out, ".SH SEE ALSO\n%s\n", roff(c.otherPages()))
	return out.String()
}

// otherPages returns the names of the other commands' manual pages.
func (c *Command) otherPages() string {
	var pages []string
	for _, program := range programs() {
		if program != c.Name {
			pages = append(pages, program+"(1)")
		}
	}
	return strings.Join(pages, ", ")
}

// roffFlags returns a paragraph for each flag, headed by its spelling in bold.
func roffFlags(flags []Flag) string {
	var out strings.Builder
	for _, flag := range flags {
		spelling, usage := describe(flag)
		fmt.Fprintf(&out, ".TP\n\\fB%s\\fR\n%s\n", roff(spelling), roff(usage))
	}
	return out.String()
}

// roffTextStart prints nothing. It keeps a line that starts with a full stop from being read as a macro.
const roffTextStart = `\&`

// roffEscaper keeps hyphens and quotes as they are typed, so that examples can be copied, and marks paragraphs.
var roffEscaper = strings.NewReplacer(
	`\`, `\e`,
	"-", `\-`,
	"'", `\(aq`,
	"\n\n", "\n.PP\n"+roffTextStart,
	"\n", " ",
)

// roff escapes text for a manual page.
func roff(text string) string { return roffTextStart + roffEscaper.Replace(text) }
