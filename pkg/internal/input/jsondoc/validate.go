package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/input/source"
)

// validate checks a value that began on the given line, repairing what Python
// and Windows do to JSON.
func (d *Decoder) validate(raw []byte, line int) ([]byte, error) {
	if !utf8.Valid(raw) {
		raw = []byte(source.ToUTF8(string(raw)))
	}
	if gjson.ValidBytes(raw) {
		return raw, nil
	}
	raw = repair(raw)
	if gjson.ValidBytes(raw) {
		d.Repaired++
		return raw, nil
	}
	if err := locate(raw, line); err != nil {
		return nil, err
	}
	return nil, &source.LineError{Line: line, Message: "invalid JSON: unexpected " + string(raw[:min(len(raw), 20)])}
}

// Strings are matched too, so that the words inside them are passed over.
var stringOrNonFinite = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"?|[-+]?\b(?:NaN|Infinity|nan|inf)\b`)

// repair rewrites bare NaN and Infinity to null.
func repair(raw []byte) []byte {
	if !bytes.Contains(raw, []byte("NaN")) && !bytes.Contains(raw, []byte("nan")) && !bytes.Contains(raw, []byte("nf")) {
		return raw
	}
	return stringOrNonFinite.ReplaceAllFunc(raw, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

// locate returns the first syntax error in raw, unless that is its early end.
func locate(raw []byte, line int) error {
	var ignored json.RawMessage
	syntax, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(raw)).Decode(&ignored))
	if !ok {
		return nil
	}
	before := raw[:min(max(int(syntax.Offset)-1, 0), len(raw))]
	return &source.LineError{Line: line + bytes.Count(before, []byte{'\n'}), Message: "invalid JSON: " + syntax.Error()}
}
