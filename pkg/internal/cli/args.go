package cli

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/phrase"
)

// endOfFlags is the argument after which everything is an operand.
const endOfFlags = "--"

// A commandLine is a command's arguments, sorted into flags and operands.
// The parser cannot do that itself, since it stops at the first operand.
type commandLine struct {
	flags    []givenFlag
	operands []string
	// firstOperand is the position among the arguments of the first operand before any "--", or -1.
	firstOperand int
}

// A givenFlag is one use of a flag on the command line.
type givenFlag struct {
	// args are the one or two arguments that the parser is to see.
	args []string
	// name is as the user spelt it, without dashes. It may be no flag's name.
	name  string
	value string
	// lacksValue says that the flag needs a value, but is the last argument.
	lacksValue bool
}

// splitArgs sorts arguments into flags and operands.
func (c *Command) splitArgs(args []string) commandLine {
	line := commandLine{firstOperand: -1}
	for i := 0; i < len(args); {
		switch {
		case args[i] == endOfFlags:
			line.operands = append(line.operands, args[i+1:]...)
			return line

		case isFlag(args[i]):
			given, used := c.readFlag(args[i:])
			line.flags = append(line.flags, given)
			i += used

		default:
			if line.firstOperand < 0 {
				line.firstOperand = i
			}
			line.operands = append(line.operands, args[i])
			i++
		}
	}
	return line
}

// isFlag reports whether an argument is a flag. A lone dash is an operand, which stands for stdin.
func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// readFlag returns the flag with which args begin, and the number of arguments that it takes up.
func (c *Command) readFlag(args []string) (given givenFlag, used int) {
	arg := args[0]

	// People write -j8, as they do for make.
	short, digits := arg[:2], arg[2:]
	if isDigits(digits) && c.takesValue(short[1:]) {
		return givenFlag{args: []string{short, digits}, name: short[1:], value: digits}, 1
	}

	name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	switch {
	case hasValue || !c.takesValue(name):
		return givenFlag{args: args[:1], name: name, value: value}, 1
	case len(args) == 1:
		return givenFlag{args: args, name: name, lacksValue: true}, 1
	}
	return givenFlag{args: args[:2], name: name, value: args[1]}, 2
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// takesValue reports whether the flag of this name needs a value.
// The flags of subcommands count too, since they may stand before the subcommand's name.
func (c *Command) takesValue(name string) bool {
	flag := findFlag(slices.Concat(c.Flags, new(commonFlags).flags()), name)
	if flag != nil {
		return needsValue(flag)
	}
	return slices.ContainsFunc(c.Sub, func(sub *Command) bool { return sub.takesValue(name) })
}

func (l commandLine) asksForHelp() bool {
	return slices.ContainsFunc(l.flags, func(given givenFlag) bool { return given.name == "help" || given.name == "h" })
}

// flagsFirst returns the arguments in the order that the parser needs.
func (l commandLine) flagsFirst() []string {
	var args []string
	for _, given := range l.flags {
		args = append(args, given.args...)
		if given.lacksValue {
			// The parser would take anything that followed for the value.
			return args
		}
	}
	return slices.Concat(args, []string{endOfFlags}, l.operands)
}

// usageError explains why the parser refused the command line. The parser's errors are bare text in which every flag
// has one dash, so the common faults are found again here, and only the rare ones are told in the parser's words.
func (c *Command) usageError(parserErr error, line commandLine, flags []Flag) error {
	message := parserErr.Error()
	for _, given := range line.flags {
		if fault := given.fault(flags); fault != "" {
			message = fault
			break
		}
	}
	return fmt.Errorf("%s; see `%s --help`", message, c.Name)
}

// fault says what is wrong with this use of a flag, if anything, once the parser has run.
func (g givenFlag) fault(flags []Flag) string {
	// The parser has its own words for what cannot be a name at all, as in ---x and --=x.
	if g.name == "" || strings.HasPrefix(g.args[0], "---") {
		return ""
	}

	flag := findFlag(flags, g.name)
	if flag == nil {
		return "unknown flag " + dashed(g.name) + phrase.Suggest(dashed(g.name), flagNames(flags))
	}
	if g.lacksValue {
		return dashed(g.name) + " needs a value"
	}
	if err := refusal(flag, g.value); err != nil {
		return fmt.Sprintf("invalid value %q for --%s: %v", g.value, g.name, err)
	}
	return ""
}
