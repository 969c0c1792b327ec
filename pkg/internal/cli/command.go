// Package cli is the behaviour that all bx commands share. It takes a [Command], which declares flags and help, and
// gives it flags in any position, a manual page, shell completions, atomic output, messages and exit codes.
//
// Start reading at [Command.Main]. A command does its work with a [Context], and reads its input through a [Filter]
// if that is records, or a [Scanner] if it is result files.
package cli

import (
	"errors"
	"io"
	"os"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
)

// A Command is a program, or one of its subcommands.
type Command struct {
	// Name is the program's name, or the one word that names a subcommand.
	Name string
	// Summary says in a few words what the command does.
	Summary string
	// Operands is what the usage line shows after the flags, such as "[FILE...]".
	Operands string
	// FirstOperands lists the words that shells offer for the first operand, if it is one of a few.
	FirstOperands []string
	// About is the body of the help. An empty line separates paragraphs.
	About string
	// Examples are command lines, with which the help ends.
	Examples []string
	// Flags are the command's own. Those of every command, such as --output, are added to them.
	Flags []Flag
	// Run does the work, after the flags have been parsed.
	Run func(*Context) error
	// Sub lists the subcommands. The first operand may name one, which then runs in place of Run.
	Sub []*Command
}

// Streams are a process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The exit codes, other than 0.
const (
	ExitFailed       = 1 // a check failed
	ExitUnusable     = 2 // bad usage, or input that cannot be used
	ExitInconclusive = 3 // a check neither passed nor failed
)

// A Verdict is the outcome of a check that did not pass. Unlike after other errors, the output is whole and is kept.
type Verdict struct {
	// Code is ExitFailed or ExitInconclusive.
	Code    int
	Message string
}

// Error returns the message.
func (v *Verdict) Error() string { return v.Message }

// Main runs the command with the arguments after the program's name, and returns the exit code.
func (c *Command) Main(args []string, streams Streams) int {
	keepBallast()
	widenPipe(streams.Out)

	chosen, args, typoHint := c.chooseSubcommand(args)
	ctx := &Context{Streams: streams, program: c.Name, command: chosen.Name}
	err := chosen.run(ctx, args)

	if exitCode(err) == ExitUnusable {
		ctx.discardOutput()
	} else if commitErr := ctx.commitOutput(); commitErr != nil {
		err = commitErr
	}

	if err != nil {
		ctx.Say("%v%s", err, typoHint)
	}
	return exitCode(err)
}

// exitCode returns the exit code for what a command returned.
func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if verdict, ok := errors.AsType[*Verdict](err); ok {
		return verdict.Code
	}
	return ExitUnusable
}

// chooseSubcommand returns the subcommand that the first operand names, and the other arguments. If it names none,
// the result is c with all arguments. An operand that is no file may then be a misspelt subcommand, which typoHint
// suggests in case the command fails.
func (c *Command) chooseSubcommand(args []string) (chosen *Command, rest []string, typoHint string) {
	position := c.splitArgs(args).firstOperand
	if position < 0 {
		return c, args, ""
	}

	word := args[position]
	for _, sub := range c.Sub {
		if sub.Name == word {
			named := *sub
			named.Name = c.Name + " " + sub.Name
			return &named, slices.Concat(args[:position], args[position+1:]), ""
		}
	}

	if _, err := os.Lstat(word); err != nil {
		typoHint = phrase.Suggest(word, c.subNames())
	}
	return c, args, typoHint
}

func (c *Command) subNames() []string {
	return lists.Map(c.Sub, func(sub *Command) string { return sub.Name })
}

// run parses the arguments, and does what they ask for.
func (c *Command) run(ctx *Context, args []string) error {
	var common commonFlags
	flags := slices.Concat(c.Flags, common.flags())
	line := c.splitArgs(args)

	// The parser would answer --help with help of its own, whatever HideHelp says.
	if line.asksForHelp() {
		return ctx.print(c.help(flags))
	}

	parser := &urfave.App{
		Name:                      c.Name,
		Flags:                     flags,
		HideHelp:                  true,
		HideVersion:               true,
		DisableSliceFlagSeparator: true,

		// Left to itself, the parser writes its errors to stdout and ends the process.
		Writer:         io.Discard,
		ErrWriter:      io.Discard,
		ExitErrHandler: func(*urfave.Context, error) {},
		OnUsageError: func(_ *urfave.Context, err error, _ bool) error {
			return c.usageError(err, line, flags)
		},

		Action: func(parsed *urfave.Context) error {
			ctx.Operands = parsed.Args().Slice()
			ctx.IsSet = parsed.IsSet
			ctx.setOutput(common.output)
			return c.act(ctx, common, flags)
		},
	}
	return parser.Run(append([]string{c.Name}, line.flagsFirst()...))
}

// act prints what one of the common flags asks for, or else does the command's work.
func (c *Command) act(ctx *Context, common commonFlags, flags []Flag) error {
	switch {
	case common.version:
		return ctx.print(ctx.program + " " + Version() + "\n")
	case common.manual:
		return ctx.print(c.manual(flags))
	case common.shell != "":
		script, err := c.completion(common.shell, flags)
		if err != nil {
			return err
		}
		return ctx.print(script)
	}

	// Most overwriting shows in the operands, and is refused before any work is done.
	if err := ctx.guard.check(); err != nil {
		return err
	}
	return c.Run(ctx)
}

// commonFlags holds the values of the flags that every command has.
type commonFlags struct {
	output  string
	shell   string
	manual  bool
	version bool
	help    bool
}

func (f *commonFlags) flags() []Flag {
	return []Flag{
		String(&f.output, "output,o", "write to `FILE`, which is replaced only if all goes well"),
		String(&f.shell, "completion", "print the completion script for `SHELL`: bash, zsh or fish"),
		Bool(&f.manual, "man", "print the manual page"),
		Bool(&f.version, "version", "print the version"),
		Bool(&f.help, "help,h", "print this help"),
	}
}
