// Package cli is the behaviour that all bx commands share: flags in any
// position, help, atomic output, messages and exit codes.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	urfave "github.com/urfave/cli/v2"

	"bx/pkg/internal/base/phrase"
)

// A Command is a program, or one of its subcommands.
type Command struct {
	Name    string
	Summary string
	// Operands is the usage line after the flags.
	Operands string
	About    string
	Examples []string
	Flags    []Flag
	Run      func(*Context) error
	Sub      []*Command
}

// Streams are a process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The exit codes, other than 0.
const (
	ExitFailed       = 1
	ExitUnusable     = 2
	ExitInconclusive = 3
)

// A Verdict is the outcome of a check that did not pass. Unlike after other
// errors, the output is whole and is kept.
type Verdict struct {
	Code    int
	Message string
}

func (v *Verdict) Error() string { return v.Message }

// ballast is never touched, so it takes no memory. It keeps the collector from
// running hundreds of times a second while little is live.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 12<<20) })

// Main runs the command with the arguments after the program's name, and returns the exit code.
func (c *Command) Main(args []string, streams Streams) int {
	ballast()
	widenPipe(streams.Out)
	program := c.Name
	var typoHint string
	if i := c.firstOperand(args); i >= 0 {
		if sub := slices.IndexFunc(c.Sub, func(s *Command) bool { return s.Name == args[i] }); sub >= 0 {
			named := *c.Sub[sub]
			named.Name = c.Name + " " + named.Name
			c, args = &named, slices.Delete(slices.Clone(args), i, i+1)
		} else if _, err := os.Lstat(args[i]); err != nil {
			typoHint = phrase.Suggest(args[i], c.subNames())
		}
	}
	ctx := &Context{Streams: streams, program: program, command: c.Name}
	err := c.run(ctx, c.flagsFirst(args))
	verdict, isVerdict := errors.AsType[*Verdict](err)
	if closeErr := ctx.finishOutput(err == nil || isVerdict); closeErr != nil {
		err, isVerdict = closeErr, false
	}
	if err == nil {
		return 0
	}
	ctx.Say("%v%s", err, typoHint)
	if isVerdict {
		return verdict.Code
	}
	return ExitUnusable
}

func (c *Command) run(ctx *Context, args []string) error {
	var version, man bool
	var shell string
	flags := append(slices.Clone(c.Flags),
		String(&ctx.outputName, "output,o", "write to `FILE`, which is replaced only if all goes well"),
		String(&shell, "completion", "print the completion script for `SHELL`: bash, zsh or fish"),
		Bool(&man, "man", "print the manual page"),
		Bool(&version, "version", "print the version"),
		Bool(new(bool), "help,h", "print this help"))
	// The parser would answer this flag with help of its own, whatever HideHelp says.
	if c.asksForHelp(args) {
		_, err := io.WriteString(ctx, c.help(flags))
		return err
	}
	app := &urfave.App{
		Name: c.Name, Flags: flags, HideHelp: true, HideVersion: true, DisableSliceFlagSeparator: true,
		Writer: io.Discard, ErrWriter: io.Discard,
		ExitErrHandler: func(*urfave.Context, error) {},
		OnUsageError:   func(_ *urfave.Context, err error, _ bool) error { return c.usageError(err, flags) },
		Action: func(parsed *urfave.Context) (err error) {
			ctx.Operands, ctx.IsSet = parsed.Args().Slice(), parsed.IsSet
			var text string
			switch {
			case version:
				text = ctx.program + " " + Version() + "\n"
			case man:
				text = c.manual(flags)
			case shell != "":
				if text, err = c.completion(shell, flags); err != nil {
					return err
				}
			default:
				return c.Run(ctx)
			}
			_, err = io.WriteString(ctx, text)
			return err
		},
	}
	return app.Run(append([]string{c.Name}, args...))
}

// asksForHelp takes arguments as flagsFirst leaves them.
func (c *Command) asksForHelp(args []string) bool {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if name, _, _ := strings.Cut(strings.TrimLeft(args[i], "-"), "="); name == "help" || name == "h" {
			return true
		}
		if c.takesValue(args[i]) {
			i++
		}
	}
	return false
}

func (c *Command) usageError(err error, flags []Flag) error {
	message := err.Error()
	if name, unknown := strings.CutPrefix(message, "flag provided but not defined: -"); unknown {
		message = "unknown flag " + dashed(name) + phrase.Suggest(dashed(name), flagNames(flags))
	} else if name, bare := strings.CutPrefix(message, "flag needs an argument: -"); bare {
		message = dashed(name) + " needs a value"
	} else {
		message = strings.Replace(message, " for flag -", " for --", 1)
	}
	return fmt.Errorf("%s; see `%s --help`", message, c.Name)
}

// takesValue reports whether arg is a flag that consumes the next argument.
func (c *Command) takesValue(arg string) bool {
	name := strings.TrimLeft(arg, "-")
	for _, flag := range c.Flags {
		if slices.Contains(flag.Names(), name) {
			return flag.(urfave.DocGenerationFlag).TakesValue()
		}
	}
	return name == "o" || name == "output" || name == "completion" ||
		slices.ContainsFunc(c.Sub, func(sub *Command) bool { return sub.takesValue(arg) })
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func (c *Command) firstOperand(args []string) int {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if !isFlag(args[i]) {
			return i
		}
		if c.takesValue(args[i]) {
			i++
		}
	}
	return -1
}

// flagsFirst moves flags ahead of operands, as the parser stops at the first operand.
func (c *Command) flagsFirst(args []string) []string {
	var flags, operands []string
	for i := 0; i < len(args); i++ {
		switch {
		case args[i] == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case !isFlag(args[i]):
			operands = append(operands, args[i])
		case len(args[i]) > 2 && strings.Trim(args[i][2:], "0123456789") == "" && c.takesValue(args[i][:2]):
			// People write -j8, as for make.
			flags = append(flags, args[i][:2], args[i][2:])
		case !c.takesValue(args[i]):
			flags = append(flags, args[i])
		case i+1 == len(args):
			return append(flags, args[i])
		default:
			flags, i = append(flags, args[i], args[i+1]), i+1
		}
	}
	return append(append(flags, "--"), operands...)
}
