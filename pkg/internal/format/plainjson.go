package format

import (
	"errors"
	"fmt"
	"regexp"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

var plainJSON = Format{
	Name:    "json",
	About:   "plain records as JSON lines, arrays or objects; any other JSON with --each, --config and --metric",
	isDoc:   func(jsondoc.Node) bool { return true },
	readDoc: readPlainJSON,
}

// settingsFile matches the names of files whose numbers are settings, not results.
var settingsFile = regexp.MustCompile(`(?:config|settings|metadata|manifest|params|args|schema|package(?:-lock)?|tokenizer|vocab)\.json$`)

// maxPlainDepth is the nesting beyond which a file met in a walk is not taken for a plain record.
const maxPlainDepth = 3

func readPlainJSON(in *input, doc jsondoc.Node) error {
	if handled, err := passOn(in, doc); handled {
		return err
	}
	guessed := in.Options.Forced == ""
	if guessed && !in.File.Named && settingsFile.MatchString(in.File.PlainBase()) {
		return scan.NotResult("its name says that it holds settings; name it to read it anyway")
	}
	if in.alone && guessed {
		if path, depth := shape(doc); path != "" {
			return scan.NotResult(fmt.Sprintf("it is JSON of no known format; to read its list of records, give --each %s", path))
		} else if depth > maxPlainDepth && !in.File.Named {
			return scan.NotResult("it is deeply nested JSON of no known format; choose from it with --metric NAME=PATH")
		}
		if records := keyedRecords(doc); records != nil {
			return readKeyed(in, records)
		}
	}
	return emitPlain(in, plain.Flatten(nil, "", doc))
}

func emitPlain(in *input, cells []plain.Cell) error {
	var run record.Run
	err := in.converter.FromJSON(cells, &run)
	if errors.Is(err, plain.ErrNoMetric) {
		return scan.NotResult("it has no numeric field")
	}
	in.Emit(&run)
	return nil
}

// shape returns the path of the first list of objects in doc, if any, and how deep its objects nest.
func shape(doc jsondoc.Node) (listPath string, depth int) {
	for key, value := range doc.Members() {
		if value.IsArray() && value.Get("0").IsObject() {
			return key, 0
		}
		if value.IsObject() {
			inner, innerDepth := shape(value)
			if inner != "" {
				return key + "." + inner, 0
			}
			depth = max(depth, innerDepth)
		}
	}
	return "", depth + 1
}

var runKey = regexp.MustCompile(`(?i)^(?:run|trial|iter(?:ation)?|rep(?:eat)?)[_ -]?\d+$`)

// keyedRecords returns the members of an object such as {"run1": {…}, "run2": {…}}.
func keyedRecords(doc jsondoc.Node) (records []jsondoc.Node) {
	for key, value := range doc.Members() {
		if !value.IsObject() || !runKey.MatchString(key) {
			return nil
		}
		records = append(records, value)
	}
	return records
}

func readKeyed(in *input, records []jsondoc.Node) error {
	for _, object := range records {
		if err := emitPlain(in, plain.Flatten(nil, "", object)); err != nil {
			return errors.New("one of its records has no numeric field")
		}
	}
	return nil
}
