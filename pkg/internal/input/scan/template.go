package scan

import (
	"fmt"
	"regexp"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Template turns the folder and file names of a path into settings.
type Template struct {
	// pattern has one group for each of the keys.
	pattern *regexp.Regexp
	keys    []string
}

// templatePart matches a {key}, a star, or the literal text between those.
var templatePart = parse.NewPattern(`\{([^{}/]+)\}|\*|[^{}*]+`)

// ParseTemplate reads a template such as "{gpu}/*/tp{tp}", in which {key} and *
// stand for any text within one name.
func ParseTemplate(text string) (*Template, error) {
	var keys []string
	var pattern strings.Builder
	unread := strings.Trim(strings.TrimPrefix(text, "./"), "/")
	for _, match := range templatePart().FindAllStringSubmatch(unread, -1) {
		part, key := match[0], match[1]
		unread = strings.TrimPrefix(unread, part)

		switch {
		case key != "":
			keys = append(keys, key)
			pattern.WriteString("([^/]+?)")
		case part == "*":
			pattern.WriteString("[^/]*")
		default:
			// A regular expression must be valid UTF-8.
			literal := strings.ToValidUTF8(part, "\ufffd")
			pattern.WriteString(regexp.QuoteMeta(literal))
		}
	}

	// A stray brace is in no part, and so stays unread.
	if unread != "" || len(keys) == 0 {
		return nil, fmt.Errorf("--path %q needs one or more keys in braces, as in '{gpu}/{setup}'", text)
	}

	compiled, err := regexp.Compile("(?s)^" + pattern.String() + "(?:/|$)")
	if err != nil {
		return nil, err
	}
	return &Template{pattern: compiled, keys: keys}, nil
}

// Match returns the settings in a path, which may go on below the template, and
// whether the path fits.
func (t *Template) Match(path string) (record.Fields, bool) {
	// A compression suffix counts only if the template spells it out.
	bare := source.Uncompressed(strings.TrimPrefix(path, "/"))
	match := t.pattern.FindStringSubmatch(bare)
	if match == nil {
		match = t.pattern.FindStringSubmatch(path)
	}
	if match == nil {
		return nil, false
	}

	var fields record.Fields
	for i, key := range t.keys {
		fields.Set(key, record.Infer(match[i+1]))
	}
	return fields, true
}
