package repeat

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/run/runner"
	"bx/pkg/record"
)

// commandKey is the config key whose values tell the commands apart.
const commandKey = "command"

// A command is one of those that the user gave.
type command struct {
	// number is its position among them, from 1.
	number int
	// name is its value of commandKey, which no other command has.
	name string
	// line is as the user wrote it, and shownLine is that without credentials.
	line, shownLine string
	// words are the program and its arguments. They are nil if the line is for the shell.
	words []string
}

// commandsOf checks and names the commands.
func commandsOf(options *Options) ([]*command, error) {
	var commands []*command
	for i, line := range options.Commands {
		c := &command{number: i + 1, line: line, shownLine: secret.Scrub(line)}
		if strings.TrimSpace(line) == "" {
			return nil, fmt.Errorf("command %d is empty", c.number)
		}
		if endsInBackground(line) {
			return nil, fmt.Errorf("command %d ends in &, so only its start would be measured; "+
				"leave that out, or add `wait`", c.number)
		}
		if options.NoShell {
			if err := c.split(options); err != nil {
				return nil, fmt.Errorf("--no-shell: %s: %w", c.shownLine, err)
			}
		}
		commands = append(commands, c)
	}

	if len(options.Names) > 0 {
		return commands, giveNames(commands, options.Names)
	}
	nameByLines(commands)
	return commands, nil
}

func endsInBackground(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasSuffix(line, "&") && !strings.HasSuffix(line, `\&`)
}

// looksUnquoted reports whether the commands may be the words of a single one, as in `bx-run ls -l`.
func looksUnquoted(commands []*command) bool {
	isNoProgram := func(c *command) bool {
		return !strings.Contains(c.line, " ") && runner.CheckProgram(c.line) != nil
	}
	return runner.CheckProgram(commands[0].line) == nil && slices.ContainsFunc(commands[1:], isNoProgram)
}

// split parts the line into words, as a shell would, but expands nothing.
func (c *command) split(options *Options) error {
	parser := shellwords.NewParser()
	words, err := parser.Parse(c.line)

	switch {
	case err != nil:
		return errors.New("it has a quote that is not closed, or brackets that only a shell understands")
	case parser.Position >= 0 || len(words) == 0:
		return errors.New("it has a pipe, a redirection or several commands, which need a shell")
	}
	c.words = words

	// The preparation may be what builds the program.
	if options.Prepare != "" {
		return nil
	}
	if err := runner.CheckProgram(words[0]); err != nil {
		return errors.New(secret.Scrub(err.Error()))
	}
	return nil
}

func giveNames(commands []*command, names []string) error {
	names = lists.Map(names, secret.Scrub)
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("--name gives %q twice", name)
		}
		if record.Text(name).Absent() {
			return fmt.Errorf("--name cannot be %q, which records take for no value", name)
		}
		commands[i].name = name
	}
	return nil
}

// nameByLines names each command by its line. Lines may be equal, as in a test of a command against
// itself, or differ only in credentials. Then every name ends in the command's number, to keep the runs apart.
func nameByLines(commands []*command) {
	lines := lists.Map(commands, func(c *command) string { return c.shownLine })
	isNoName := func(line string) bool { return record.Text(line).Absent() }
	needNumbers := len(lists.Distinct(lines)) < len(lines) || slices.ContainsFunc(lines, isNoName)

	for _, c := range commands {
		c.name = c.shownLine
		if needNumbers {
			c.name = fmt.Sprintf("%s #%d", c.shownLine, c.number)
		}
	}
}

// toRun returns what to start, with a path in place of each {out}.
func (c *command) toRun(out string) runner.Command {
	if c.words == nil {
		return runner.Command{Script: withOut(c.line, out)}
	}
	return runner.Command{Args: lists.Map(c.words, func(word string) string { return withOut(word, out) })}
}
