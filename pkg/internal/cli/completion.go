package cli

import (
	"fmt"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"bx/pkg/internal/base/phrase"
)

// completion offers flags after a dash, and otherwise first words and files.
func (c *Command) completion(shell string, flags []Flag) (string, error) {
	var cases strings.Builder
	for _, sub := range c.Sub {
		fmt.Fprintf(&cases, "    %s) flags='%s --output --help' ;;\n", sub.Name, strings.Join(flagNames(sub.Flags), " "))
	}
	words := strings.NewReplacer("@NAME@", c.Name, "@FUNC@", "_"+strings.ReplaceAll(c.Name, "-", "_"),
		"@FLAGS@", strings.Join(flagNames(flags), " "), "@FIRST@", strings.Join(c.firstWords(), " "), "@CASES@", cases.String())
	switch shell {
	case "bash":
		return words.Replace(bashCompletion), nil
	case "zsh":
		return words.Replace(zshCompletion), nil
	case "fish":
		return c.fishCompletion(flags), nil
	}
	return "", phrase.Unknown("shell", shell, []string{"bash", "zsh", "fish"})
}

func (c *Command) subNames() (names []string) {
	for _, sub := range c.Sub {
		names = append(names, sub.Name)
	}
	return names
}

// firstWords are the subcommands, or the choices of a first operand such as "md|csv".
func (c *Command) firstWords() []string {
	if first, _, _ := strings.Cut(c.Operands, " "); strings.Contains(first, "|") {
		return strings.Split(first, "|")
	}
	return c.subNames()
}

// fishCompletion stands in for urfave's, which takes every alias for a single letter.
func (c *Command) fishCompletion(flags []Flag) string {
	var out strings.Builder
	quote := strings.NewReplacer(`\`, `\\`, "'", `\'`)
	offer := func(when string, flags []Flag) {
		for _, flag := range flags {
			fmt.Fprintf(&out, "complete -c %s -n '%s'", c.Name, when)
			for _, name := range flag.Names() {
				if len(name) == 1 {
					out.WriteString(" -s " + name)
				} else {
					out.WriteString(" -l " + name)
				}
			}
			if flag.(urfave.DocGenerationFlag).TakesValue() {
				out.WriteString(" -r")
			}
			_, usage := describe(flag)
			fmt.Fprintf(&out, " -d '%s'\n", quote.Replace(usage))
		}
	}
	if first := c.firstWords(); len(first) > 0 {
		fmt.Fprintf(&out, "complete -c %s -n __fish_use_subcommand -a '%s'\n", c.Name, strings.Join(first, " "))
	}
	offer("not __fish_seen_subcommand_from "+strings.Join(c.subNames(), " "), flags)
	for _, sub := range c.Sub {
		offer("__fish_seen_subcommand_from "+sub.Name, sub.Flags)
	}
	return out.String()
}

const bashCompletion = `@FUNC@() {
  local word=${COMP_WORDS[COMP_CWORD]} flags='@FLAGS@' words=''
  case ${COMP_WORDS[1]} in
@CASES@    *) ;;
  esac
  if [[ $word == -* ]]; then words=$flags; elif ((COMP_CWORD == 1)) && [[ -n $word ]]; then words='@FIRST@'; fi
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F @FUNC@ @NAME@
`

const zshCompletion = `#compdef @NAME@
local flags='@FLAGS@' first='@FIRST@'
case $words[2] in
@CASES@    *) ;;
esac
if [[ $PREFIX == -* ]]; then
  compadd -- ${=flags}
else
  ((CURRENT == 2)) && compadd -- ${=first}
  _files
fi
`
