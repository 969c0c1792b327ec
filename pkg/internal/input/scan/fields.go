package scan

import (
	"errors"
	"path"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// Members are the members of a JSON object by name, as [jsondoc.Node.Index] gives them.
type Members = map[string]jsondoc.Node

// Setting makes a setting of a JSON value. It is absent for null, or for no value.
func Setting(node jsondoc.Node) record.Value {
	if node.IsString() {
		return record.Text(node.Text())
	}

	var value record.Value
	if !node.Exists() {
		return value
	}
	_ = value.UnmarshalJSON([]byte(node.Raw())) // it takes any JSON
	return value
}

// StampOf returns a JSON time or epoch in the form of [record.Run.Time], and "" for anything else.
func StampOf(node jsondoc.Node) string {
	t, ok := parse.Time(node.Text())
	if !ok {
		t, ok = parse.Epoch(node.Number())
	}
	if !ok {
		return ""
	}
	return parse.Stamp(t)
}

// Numbers reads a JSON array, with NaN for each element that is no number.
func Numbers(array jsondoc.Node) []float64 {
	return lists.Map(array.Items(), jsondoc.Node.Number)
}

// CopyKeys copies the named members of an object, under their own names. It
// leaves out those that are missing, or are objects themselves.
func CopyKeys(into *record.Fields, object Members, keys ...string) {
	for _, key := range keys {
		if value := object[key]; !value.IsObject() {
			into.Set(key, Setting(value))
		}
	}
}

// CopyLabels calls [AddLabel] for the members of an object whose keys the user
// chose. It leaves out inner objects, and the keys in except.
func CopyLabels(into *record.Fields, object jsondoc.Node, except ...string) {
	for key, value := range object.Members() {
		if !value.IsObject() && !slices.Contains(except, key) {
			AddLabel(into, key, Setting(value))
		}
	}
}

// AddLabel adds a field whose key the user chose. A value that may be a credential is
// replaced by a stand-in. A key that is in use already gets "param_" before it.
func AddLabel(into *record.Fields, key string, value record.Value) {
	if secret.Is(key, value.String()) {
		value = record.Text(secret.Withhold(value.String()))
	}

	for !into.Get(key).Absent() {
		key = "param_" + key
	}
	// Tools write the user's numbers as strings.
	into.Set(key, record.Infer(value.String()))
}

// ParseObject parses a small document that must be a JSON object, such as a sidecar.
func ParseObject(data []byte) (jsondoc.Node, error) {
	doc, err := jsondoc.ParseDocument(data)
	if err == nil && !doc.IsObject() {
		err = errors.New("it is not a JSON object")
	}
	return doc, err
}

// JSONTwin returns the JSON file that has the same name but for its extension,
// or nil. Many tools write each result both as JSON and in another form.
func JSONTwin(file *source.File) *source.File {
	name := source.Uncompressed(file.Base())
	extension := path.Ext(name)
	if extension == ".json" {
		return nil
	}
	return file.Sibling(strings.TrimSuffix(name, extension) + ".json")
}
