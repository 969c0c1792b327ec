package serving

import (
	"bytes"
	"strings"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// modelInRequest finds the model in a request's arguments, which are JSON or Python within a string.
var modelInRequest = parse.NewPattern(`["']model\\?["']:\s*\\?["']([^"'\\]+)\\?["']`)

// foldToModel replaces a request's arguments with the name of its model. In some
// reports nothing else names the model.
func foldToModel(args []byte) string {
	// The arguments hold the whole prompt, and a plain search passes over that much faster than the pattern.
	keyAt := bytes.Index(args, []byte("model"))
	if keyAt <= 0 {
		return "null"
	}

	// The pattern is much faster on a short text, so the usual place is tried first.
	const usualLength = 200
	fromQuote := args[keyAt-1:]
	match := modelInRequest().FindSubmatch(fromQuote[:min(len(fromQuote), usualLength)])
	if match == nil {
		match = modelInRequest().FindSubmatch(fromQuote)
	}
	if match == nil {
		return "null"
	}
	return string(jsonscalar.AppendString(nil, string(match[1])))
}

// A dataDescription remembers the last data set, which the benchmarks of one report mostly share.
type dataDescription struct {
	data        jsondoc.Node
	description record.Value
}

// of gives what describeData would.
func (d *dataDescription) of(data jsondoc.Node) record.Value {
	if data != d.data {
		d.data = data
		d.description = describeData(data)
	}
	return d.description
}

// describeData spells a data set as "k=v,k=v", whether it was given so, as JSON or
// as Python, so that the same data is the same setting. Several sets are joined with " + ".
func describeData(data jsondoc.Node) record.Value {
	if inner, ok := parseEmbedded(data); ok {
		data = inner
	}

	switch {
	case data.IsArray():
		var sets []string
		for _, item := range data.Items() {
			sets = append(sets, describeData(item).String())
		}
		return record.Text(strings.Join(sets, " + "))
	case data.IsObject():
		return record.Text(describeDataObject(data))
	}
	return scan.Setting(data)
}

// describeDataObject leaves out empty lists, and what may hold credentials.
func describeDataObject(data jsondoc.Node) string {
	var pairs []string
	for _, cell := range plain.Flatten(nil, "", data) {
		isSecret := secret.Is(cell.Key, cell.Text) || strings.HasPrefix(cell.Key, "load_kwargs.storage_options")
		if cell.Text != "[]" && !isSecret {
			pairs = append(pairs, cell.Key+"="+cell.Text)
		}
	}
	return strings.Join(pairs, ",")
}

// pythonToJSON makes JSON of a simple Python literal.
var pythonToJSON = strings.NewReplacer("'", `"`, "None", "null", "True", "true", "False", "false")

// parseEmbedded reads a string that holds an object or a list, as JSON or as Python.
func parseEmbedded(data jsondoc.Node) (jsondoc.Node, bool) {
	if !data.IsString() {
		return jsondoc.Node{}, false
	}
	text := data.Text()
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return jsondoc.Node{}, false
	}

	parsed, err := jsondoc.ParseDocument([]byte(text))
	if err != nil {
		parsed, err = jsondoc.ParseDocument([]byte(pythonToJSON.Replace(text)))
	}
	return parsed, err == nil
}
