package jsondoc

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

// Aliases can make a small document expand without end. Its JSON may be
// maxYAMLGrowth times its size, plus yamlAllowance bytes.
const (
	maxYAMLGrowth = 16
	yamlAllowance = 1 << 20
)

var errYAMLTooLarge = errors.New("the YAML is nested too deep, or its aliases expand too far")

// ParseYAML reads a YAML document as JSON. A number such as 010 is decimal, and
// one that is not finite becomes null. An empty document gives the zero Node.
func ParseYAML(data []byte) (Node, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil {
		return Node{}, explainYAML(err)
	}
	if len(root.Content) == 0 {
		return Node{}, nil
	}

	w := jsonWriter{limit: maxYAMLGrowth*len(data) + yamlAllowance}
	if err := w.write(root.Content[0], 0); err != nil {
		return Node{}, err
	}
	return Parse(string(w.out)), nil
}

// yamlErrorLine finds the line, which the YAML library gives only in the text of its error.
var yamlErrorLine = parse.NewPattern(`^yaml: line (\d+): (.*)`)

func explainYAML(err error) error {
	parts := yamlErrorLine().FindStringSubmatch(err.Error())
	if parts == nil {
		return errors.New("invalid YAML: " + strings.TrimPrefix(err.Error(), "yaml: "))
	}

	line, _ := strconv.Atoi(parts[1]) // it is all digits
	return &source.LineError{Line: line, Message: "invalid YAML: " + parts[2]}
}

// A jsonWriter writes YAML nodes as JSON, up to a limit in bytes.
type jsonWriter struct {
	out   []byte
	limit int
}

func (w *jsonWriter) write(node *yaml.Node, depth int) error {
	if depth > MaxDepth || len(w.out) > w.limit {
		return errYAMLTooLarge
	}

	switch node.Kind {
	case yaml.AliasNode:
		return w.write(node.Alias, depth+1)
	case yaml.ScalarNode:
		w.writeScalar(node)
		return nil
	case yaml.MappingNode:
		return w.writeObject(node.Content, depth)
	default:
		return w.writeArray(node.Content, depth)
	}
}

// writeObject takes keys and values in turns, as a mapping holds them.
func (w *jsonWriter) writeObject(content []*yaml.Node, depth int) error {
	w.out = append(w.out, '{')
	for i := 0; i < len(content); i += 2 {
		if i > 0 {
			w.out = append(w.out, ',')
		}

		w.out = jsonscalar.AppendString(w.out, content[i].Value)
		w.out = append(w.out, ':')
		if err := w.write(content[i+1], depth+1); err != nil {
			return err
		}
	}
	w.out = append(w.out, '}')
	return nil
}

func (w *jsonWriter) writeArray(items []*yaml.Node, depth int) error {
	w.out = append(w.out, '[')
	for i, item := range items {
		if i > 0 {
			w.out = append(w.out, ',')
		}

		if err := w.write(item, depth+1); err != nil {
			return err
		}
	}
	w.out = append(w.out, ']')
	return nil
}

func (w *jsonWriter) writeScalar(node *yaml.Node) {
	switch node.ShortTag() {
	case "!!null":
		w.out = append(w.out, "null"...)
	case "!!bool":
		w.out = strconv.AppendBool(w.out, strings.EqualFold(node.Value, "true"))
	case "!!int", "!!float":
		w.writeNumber(node.Value)
	default:
		w.out = jsonscalar.AppendString(w.out, node.Value)
	}
}

// basePrefix matches the start of a hexadecimal, octal or binary number. A leading 0 alone is none.
var basePrefix = parse.NewPattern(`^[-+]?0[xXoObB]`)

func (w *jsonWriter) writeNumber(text string) {
	text = strings.ReplaceAll(text, "_", "")
	if basePrefix().MatchString(text) {
		if n, ok := new(big.Int).SetString(text, 0); ok {
			w.out = append(w.out, n.String()...)
			return
		}
	}

	x, ok := parse.Number(text)
	if !ok {
		w.out = append(w.out, "null"...)
		return
	}
	w.out = strconv.AppendFloat(w.out, x, 'f', -1, 64)
}
