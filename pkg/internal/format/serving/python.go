package serving

import (
	"strings"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// maxPythonDepth is the nesting below which a value stays text.
const maxPythonDepth = 8

var (
	// pythonContainer matches a call such as Namespace(a=1), a dict, a list or a tuple.
	pythonContainer = parse.NewPattern(`^([\w.]*)[({\[](.*)[)}\]]$`)
	// pythonMember matches an argument of a call, or an entry of a dict.
	pythonMember = parse.NewPattern(`^(?:(\w+)=|['"]([^'"]*)['"]:)(.*)$`)
	jsonNumber   = parse.NewPattern(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$`)
)

// parsePython reads a value as Python prints it. A call such as Namespace(a=1) becomes an object.
func parsePython(text string) jsondoc.Node { return jsondoc.Parse(pythonAsJSON(text, 0)) }

func pythonAsJSON(text string, depth int) string {
	text = strings.TrimSpace(text)
	switch {
	case text == "None":
		return "null"
	case text == "True" || text == "False":
		return strings.ToLower(text)
	case jsonNumber().MatchString(text):
		return text
	case strings.HasPrefix(text, "<") && strings.Contains(text, " at 0x"):
		// An object's address differs from run to run.
		return "null"
	}

	container := pythonContainer().FindStringSubmatch(text)
	if container == nil || depth == maxPythonDepth {
		return quote(strings.Trim(text, `'"`))
	}

	var members, items []string
	for _, part := range splitPython(container[2]) {
		if member := pythonMember().FindStringSubmatch(part); member != nil {
			members = append(members, quote(member[1]+member[2])+":"+pythonAsJSON(member[3], depth+1))
		} else {
			items = append(items, pythonAsJSON(part, depth+1))
		}
	}
	if len(members) > 0 {
		return "{" + strings.Join(members, ",") + "}"
	}
	return "[" + strings.Join(items, ",") + "]"
}

// splitPython splits a text at the commas that are outside all brackets and strings.
func splitPython(text string) []string {
	var parts []string
	var openQuote byte
	depth := 0
	start := 0

	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case openQuote != 0 && c == '\\':
			i++
		case openQuote != 0 && c == openQuote:
			openQuote = 0
		case openQuote != 0:
			continue
		case c == '\'' || c == '"':
			openQuote = c
		case strings.IndexByte("([{", c) >= 0:
			depth++
		case strings.IndexByte(")]}", c) >= 0:
			depth--
		case c == ',' && depth == 0:
			parts = append(parts, strings.TrimSpace(text[start:i]))
			start = i + 1
		}
	}

	if last := strings.TrimSpace(text[start:]); last != "" {
		parts = append(parts, last)
	}
	return parts
}

func quote(text string) string { return string(jsonscalar.AppendString(nil, text)) }

// objectOf makes a JSON object of the named members that have a value.
func objectOf(members scan.Members, keys []string) jsondoc.Node {
	var pairs []string
	for _, key := range keys {
		if value := members[key]; value.Exists() {
			pairs = append(pairs, quote(key)+":"+value.Raw())
		}
	}
	return jsondoc.Parse("{" + strings.Join(pairs, ",") + "}")
}
