package secret

import (
	"strings"

	"bx/pkg/internal/base/parse"
)

// A shortOption is one that takes a credential in some programs, and means something else in others.
type shortOption struct {
	// clues are texts of which the name of each such program holds one.
	clues []string
	// program matches a command up to the option.
	program parse.Pattern
	// option ends where the value starts, as [replaceValues] wants.
	option parse.Pattern
	// hasUser says that the value is "user:password".
	hasUser bool
}

// commandOf matches a command that names one of the programs.
func commandOf(programs string) parse.Pattern {
	return parse.NewPattern(`(?:^|[\s/"'])(?:` + programs + `)(?:\.exe)?[\s"']`)
}

// optionOf matches one of the options, with its value apart or attached.
func optionOf(names string) parse.Pattern {
	return parse.NewPattern(`(?:^|[\s"'])(` + names + `)(` + optionGap + `|=|)`)
}

var shortOptions = []shortOption{
	{
		clues:   []string{"curl"},
		program: commandOf(`curl`),
		option:  optionOf(`--user\b|--proxy-user|-[sSfLkvi]*[uU]`),
		hasUser: true,
	},
	{clues: []string{"curl"}, program: commandOf(`curl`), option: optionOf(`-b`)},
	{clues: []string{"ab "}, program: commandOf(`ab`), option: optionOf(`-[AP]`), hasUser: true},
	{
		clues:   []string{"hey", "oha", "http ", "https "},
		program: commandOf(`hey|oha|https?`),
		option:  optionOf(`-a`),
		hasUser: true,
	},
	{
		// After "-p" and a space, these programs take the name of a database.
		clues:   []string{"mysql", "mariadb"},
		program: commandOf(`(?:mysql|mariadb)[\w-]*`),
		option:  parse.NewPattern(`[\s"'](-p)()`),
	},
	{
		clues:   []string{"redis", "valkey", "keydb", "memtier"},
		program: commandOf(`(?:redis|valkey|keydb)-(?:cli|benchmark)|memtier_benchmark`),
		option:  optionOf(`-a|--authenticate`),
	},
	{clues: []string{"sshpass"}, program: parse.NewPattern(`sshpass["', ]+(?:-v +)?$`), option: optionOf(`-p`)},
	{
		clues:   []string{"mongo", "cqlsh", "cypher", "login"},
		program: commandOf(`mongo(?:sh|dump|restore|import|export)?|cqlsh|cypher-shell|(?:docker|podman|az|oc) login`),
		option:  optionOf(`-p`),
	},
	{
		clues:   []string{"sqlcmd", "bcp", "ipmi"},
		program: commandOf(`sqlcmd|bcp|ipmitool`),
		option:  optionOf(`-P`),
	},
}

// scrubShortOptions removes the credentials of options such as curl's -u. lower is text in lower case.
func scrubShortOptions(text, lower string) string {
	if !strings.Contains(text, "-") {
		return text
	}

	for _, o := range shortOptions {
		if containsAny(lower, o.clues) {
			text = replaceValues(text, o.option, o.clean)
		}
	}
	return text
}

// portMapping matches docker's "3306:3306", which may follow a container named "mysql".
var portMapping = parse.NewPattern(`^\d+:\d+$`)

func (o shortOption) clean(found namedValue) string {
	isNoCredential := strings.HasPrefix(found.value, "-") || portMapping().MatchString(found.value)
	if isNoCredential || !o.program().MatchString(lastCommand(found.before)) {
		return found.value
	}
	if !o.hasUser {
		return redacted
	}

	user, password, _ := strings.Cut(found.value, ":")
	if password == "" {
		return found.value
	}
	return user + ":" + redacted
}

// lastCommand returns what follows the last separator of a shell's commands.
func lastCommand(text string) string {
	text = text[max(0, len(text)-maxValueLength):]
	for _, separator := range [...]string{" | ", "&&", "||", " ; "} {
		if i := strings.LastIndex(text, separator); i >= 0 {
			text = text[i+len(separator):]
		}
	}
	return text
}
