package scan

import (
	"fmt"
	"regexp"
	"strings"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Template turns the folder and file names of a path into settings.
type Template struct {
	pattern *regexp.Regexp
	keys    []string
}

var templatePart = regexp.MustCompile(`\{([^{}/]+)\}|\*|[^{}*]+`)

// ParseTemplate reads a template such as "{gpu}/*/tp{tp}", in which {key} and *
// stand for any text within one name.
func ParseTemplate(text string) (*Template, error) {
	t, pattern := &Template{}, "(?s)^"
	rest := strings.Trim(strings.TrimPrefix(text, "./"), "/")
	for _, part := range templatePart.FindAllStringSubmatch(rest, -1) {
		rest = strings.TrimPrefix(rest, part[0])
		switch {
		case part[1] != "":
			pattern += "([^/]+?)"
			t.keys = append(t.keys, part[1])
		case part[0] == "*":
			pattern += "[^/]*"
		default:
			pattern += regexp.QuoteMeta(strings.ToValidUTF8(part[0], "\ufffd"))
		}
	}
	if rest != "" || len(t.keys) == 0 {
		return nil, fmt.Errorf("--path %q needs one or more keys in braces, as in '{gpu}/{setup}'", text)
	}
	var err error
	t.pattern, err = regexp.Compile(pattern + "(?:/|$)")
	return t, err
}

// Match returns the settings in a path, which may go on below the template.
func (t *Template) Match(path string) (record.Fields, bool) {
	parts := t.pattern.FindStringSubmatch(source.Uncompressed(strings.TrimPrefix(path, "/")))
	if parts == nil {
		parts = t.pattern.FindStringSubmatch(path)
	}
	if parts == nil {
		return nil, false
	}
	var fields record.Fields
	for i, key := range t.keys {
		fields.Set(key, record.Infer(parts[i+1]))
	}
	return fields, true
}
