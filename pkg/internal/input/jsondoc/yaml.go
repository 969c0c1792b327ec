package jsondoc

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

var yamlError = regexp.MustCompile(`^yaml: line (\d+): (.*)`)

// ParseYAML reads a YAML document as JSON. Scalars keep their spelling where JSON allows it.
func ParseYAML(data []byte) (Node, error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(source.ToUTF8(string(data))), &root); err != nil {
		if parts := yamlError.FindStringSubmatch(err.Error()); parts != nil {
			line, _ := strconv.Atoi(parts[1])
			return Node{}, &source.LineError{Line: line, Message: "invalid YAML: " + parts[2]}
		}
		return Node{}, errors.New("invalid YAML: " + strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(root.Content) == 0 {
		return Node{}, nil
	}
	// Aliases can make a small document expand without end.
	w := yamlWriter{limit: 16*len(data) + 1<<20}
	if !w.write(root.Content[0], 0) {
		return Node{}, errors.New("the YAML is nested too deep, or its aliases expand too far")
	}
	return Parse(string(w.out)), nil
}

type yamlWriter struct {
	out   []byte
	limit int
}

func (w *yamlWriter) write(node *yaml.Node, depth int) bool {
	switch {
	case depth > MaxDepth || len(w.out) > w.limit:
		return false
	case node.Kind == yaml.AliasNode:
		return w.write(node.Alias, depth+1)
	case node.Kind == yaml.ScalarNode:
		w.scalar(node)
		return true
	}
	brackets := "[]"
	if node.Kind == yaml.MappingNode {
		brackets = "{}"
	}
	w.out = append(w.out, brackets[0])
	for i := 0; i < len(node.Content); i++ {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		if node.Kind == yaml.MappingNode {
			w.out = append(jsonscalar.AppendString(w.out, node.Content[i].Value), ':')
			i++
		}
		if !w.write(node.Content[i], depth+1) {
			return false
		}
	}
	w.out = append(w.out, brackets[1])
	return true
}

func (w *yamlWriter) scalar(node *yaml.Node) {
	switch tag := node.ShortTag(); tag {
	case "!!null":
		w.out = append(w.out, "null"...)
	case "!!bool":
		w.out = strconv.AppendBool(w.out, strings.EqualFold(node.Value, "true"))
	case "!!int", "!!float":
		if x, ok := parse.Number(strings.ReplaceAll(node.Value, "_", "")); ok {
			w.out = strconv.AppendFloat(w.out, x, 'f', -1, 64)
		} else {
			w.out = append(w.out, "null"...)
		}
	default:
		w.out = jsonscalar.AppendString(w.out, node.Value)
	}
}
