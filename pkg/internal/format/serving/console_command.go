package serving

import (
	"maps"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

var (
	// commandStart matches a benchmark's command up to its first option.
	commandStart = parse.NewPattern(
		`(vllm bench serve|benchmark_serving\.py|bench_serving(?:\.py)?)\s*(\s--.*|\\)?\s*$`)
	// optionStart matches an option, and neither a negative number nor a rule of dashes.
	optionStart = parse.NewPattern(`^--?[A-Za-z]`)
	// shellWord matches a word with its quotes.
	shellWord = parse.NewPattern(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	// shellOperator matches the word with which a command's options end.
	shellOperator = parse.NewPattern(`^\d?[|&;<>#]`)
)

// A command is the command line of a benchmark, as a log shows it.
type command struct {
	// texts holds the options of each command that was seen.
	texts    []string
	isSGLang bool
	// mayContinue says that the last line was a part of the command.
	mayContinue bool
}

func startsCommand(line string) bool {
	return strings.Contains(line, "bench") && commandStart().MatchString(line)
}

// readLine reports whether a line starts a command, or goes on with one.
func (c *command) readLine(line string) bool {
	if !startsCommand(line) {
		return c.goesOn(line)
	}

	match := commandStart().FindStringSubmatch(strings.TrimSpace(line))
	c.texts = append(c.texts, match[2])
	c.isSGLang = strings.HasPrefix(match[1], "bench_serving")
	c.mayContinue = true
	return true
}

// goesOn reports whether a line is blank, or holds further options of the command, which it then adds.
func (c *command) goesOn(line string) bool {
	line = strings.TrimSpace(line)
	switch {
	case c.mayContinue && optionStart().MatchString(line):
		c.texts[len(c.texts)-1] += " " + line
	case line != "":
		c.mayContinue = false
		return false
	}
	return true
}

func (c *command) exists() bool { return len(c.texts) > 0 }

// abbreviations are the short forms in which SGLang's own examples give two options.
var abbreviations = map[string]string{"random_input": "random_input_len", "random_output": "random_output_len"}

// options returns the command's options as the benchmark would print them. It is absent if
// the log lists several commands in a row, since any of them may have given the result.
func (c *command) options() jsondoc.Node {
	if len(lists.Distinct(c.texts)) != 1 {
		return jsondoc.Node{}
	}
	return parseOptions(c.texts[0], abbreviations)
}

// parseOptions makes an object of the options in a command line. fullNames holds the usual spellings of some.
func parseOptions(text string, fullNames map[string]string) jsondoc.Node {
	values := map[string][]string{}
	name := ""
	for _, word := range shellWord().FindAllString(text, -1) {
		if shellOperator().MatchString(word) {
			break
		}

		if optionStart().MatchString(word) {
			name, word, _ = strings.Cut(word, "=")
			name = optionName(name)
			if full, isShort := fullNames[name]; isShort {
				name = full
			}
			values[name] = nil
		}
		if word != "" && word != `\` && name != "" {
			values[name] = append(values[name], word)
		}
	}

	options := scan.Members{}
	for name, words := range values {
		options[name] = optionValue(words)
	}
	return objectOf(options, slices.Sorted(maps.Keys(options)))
}

// optionValue makes a value of the words that follow an option. It is absent if they hold a shell variable.
func optionValue(words []string) jsondoc.Node {
	if strings.Contains(strings.Join(words, " "), "$") {
		return jsondoc.Node{}
	}

	values := lists.Map(words, func(word string) string {
		word = strings.Trim(word, `'"`)
		if doc, err := jsondoc.ParseDocument([]byte(word)); err == nil {
			return doc.Raw()
		}
		return quote(word)
	})
	switch len(values) {
	case 0:
		return jsondoc.Parse("true")
	case 1:
		return jsondoc.Parse(values[0])
	}
	return jsondoc.Parse("[" + strings.Join(values, ",") + "]")
}
