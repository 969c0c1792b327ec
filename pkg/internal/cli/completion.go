package cli

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/phrase"
)

// The scripts for bash and zsh, with the placeholders that fillScript fills.
var (
	//go:embed completion.bash.tmpl
	bashCompletion string
	//go:embed completion.zsh.tmpl
	zshCompletion string
)

// completion returns the text of --completion. Each script offers flags after a dash, and otherwise the command's
// first words and the names of files.
func (c *Command) completion(shell string, flags []Flag) (string, error) {
	switch shell {
	case "bash":
		return c.fillScript(bashCompletion, flags), nil
	case "zsh":
		return c.fillScript(zshCompletion, flags), nil
	case "fish":
		return c.fishCompletion(flags), nil
	}
	return "", phrase.Unknown("shell", shell, []string{"bash", "zsh", "fish"})
}

// firstWords returns what may follow the command's name, other than a flag or a file.
func (c *Command) firstWords() []string { return slices.Concat(c.FirstOperands, c.subNames()) }

// fillScript fills the placeholders of the script for bash or zsh.
func (c *Command) fillScript(script string, flags []Flag) string {
	// Both shells write the branches of a case statement alike.
	var cases strings.Builder
	for _, sub := range c.Sub {
		ownFlags := strings.Join(flagNames(sub.Flags), " ")
		fmt.Fprintf(&cases, "    %s) flags='%s --output --help' ;;\n", sub.Name, ownFlags)
	}

	placeholders := strings.NewReplacer(
		"@NAME@", c.Name,
		"@FUNC@", "_"+strings.ReplaceAll(c.Name, "-", "_"),
		"@FLAGS@", strings.Join(flagNames(flags), " "),
		"@FIRST@", strings.Join(c.firstWords(), " "),
		"@CASES@", cases.String(),
	)
	return placeholders.Replace(script)
}

// fishCompletion returns the script for fish. The parser can write one too, but takes every alias for a single letter.
func (c *Command) fishCompletion(flags []Flag) string {
	var out strings.Builder
	if words := c.firstWords(); len(words) > 0 {
		fmt.Fprintf(&out, "complete -c %s -n __fish_use_subcommand -a '%s'\n", c.Name, strings.Join(words, " "))
	}

	noSubcommand := "not __fish_seen_subcommand_from " + strings.Join(c.subNames(), " ")
	for _, flag := range flags {
		out.WriteString(c.fishRule(noSubcommand, flag))
	}

	for _, sub := range c.Sub {
		chosen := "__fish_seen_subcommand_from " + sub.Name
		for _, flag := range sub.Flags {
			out.WriteString(c.fishRule(chosen, flag))
		}
		fmt.Fprintf(&out, "complete -c %s -n '%s' -l output -r\n", c.Name, chosen)
		fmt.Fprintf(&out, "complete -c %s -n '%s' -l help\n", c.Name, chosen)
	}
	return out.String()
}

// fishEscaper escapes text that stands between single quotes.
var fishEscaper = strings.NewReplacer(`\`, `\\`, "'", `\'`)

// fishRule returns the line that makes fish offer a flag while the condition holds.
func (c *Command) fishRule(condition string, flag Flag) string {
	rule := fmt.Sprintf("complete -c %s -n '%s'", c.Name, condition)
	for _, name := range flag.Names() {
		if len(name) == 1 {
			rule += " -s " + name
		} else {
			rule += " -l " + name
		}
	}
	if needsValue(flag) {
		rule += " -r"
	}

	_, usage := describe(flag)
	return fmt.Sprintf("%s -d '%s'\n", rule, fishEscaper.Replace(usage))
}
