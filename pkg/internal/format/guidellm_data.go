package format

import (
	"bytes"
	"regexp"
	"strings"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

var modelInRequest = regexp.MustCompile(`["']model\\?["']:\s*\\?["']([^"'\\]+)\\?["']`)

// foldModel keeps only the model of a request, which is at times the only place that names it.
func foldModel(args []byte) string {
	if at := bytes.Index(args, []byte("model")); at > 0 {
		if found := modelInRequest.FindSubmatch(args[at-1:]); found != nil {
			return string(jsonscalar.AppendString(nil, string(found[1])))
		}
	}
	return "null"
}

var pythonLiterals = strings.NewReplacer("'", `"`, "None", "null", "True", "true", "False", "false")

// describeData spells a data set as "k=v,k=v", whether it was given so, as JSON or as Python.
func describeData(data jsondoc.Node) record.Value {
	if text := data.Text(); data.IsString() && strings.IndexAny(text, "{[") == 0 {
		for _, candidate := range [...]string{text, pythonLiterals.Replace(text)} {
			if parsed, err := jsondoc.ParseDocument([]byte(candidate)); err == nil {
				return describeData(parsed)
			}
		}
	}
	var parts []string
	switch {
	case data.IsArray():
		for _, item := range data.Items() {
			parts = append(parts, describeData(item).String())
		}
		return record.Text(strings.Join(parts, " + "))
	case data.IsObject():
		for _, cell := range plain.Flatten(nil, "", data) {
			if cell.Text != "[]" && !secret.Is(cell.Key, cell.Text) && !strings.HasPrefix(cell.Key, "load_kwargs.storage_options") {
				parts = append(parts, cell.Key+"="+cell.Text)
			}
		}
		return record.Text(strings.Join(parts, ","))
	}
	return scan.Setting(data)
}
