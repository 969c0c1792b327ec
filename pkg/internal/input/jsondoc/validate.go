package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

// maxExcerpt is how many bytes of an invalid value a message shows.
const maxExcerpt = 20

// validate returns a value that began on the given line as valid JSON, or says what is wrong with it.
func (d *Decoder) validate(raw []byte, line int) ([]byte, error) {
	if gjson.ValidBytes(raw) {
		return raw, nil
	}

	raw = nullifyNonFinite(raw)
	if gjson.ValidBytes(raw) {
		d.Repaired++
		return raw, nil
	}

	if err := firstSyntaxError(raw, line); err != nil {
		return nil, err
	}
	excerpt := string(raw[:min(len(raw), maxExcerpt)])
	return nil, &source.LineError{Line: line, Message: "invalid JSON: unexpected " + excerpt}
}

// stringOrNonFinite matches strings too, so that the words inside them are passed over.
var stringOrNonFinite = parse.NewPattern(`(?s)"(?:[^"\\]|\\.)*"?|[-+]?\b(?:NaN|Infinity|nan|inf)\b`)

// nullifyNonFinite rewrites to null the bare NaN and Infinity that Python writes.
func nullifyNonFinite(raw []byte) []byte {
	if !mayHoldNonFinite(raw) {
		return raw
	}

	return stringOrNonFinite().ReplaceAllFunc(raw, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

// mayHoldNonFinite is a quick test that spares most values the slow regexp.
func mayHoldNonFinite(raw []byte) bool {
	for _, word := range [...]string{"NaN", "nan", "Inf", "inf"} {
		if bytes.Contains(raw, []byte(word)) {
			return true
		}
	}
	return false
}

// firstSyntaxError finds the first fault in a value that began on the given line.
// It returns nil for a value that only ends too early.
func firstSyntaxError(raw []byte, line int) error {
	var ignored json.RawMessage
	err := json.NewDecoder(bytes.NewReader(raw)).Decode(&ignored)
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return nil
	}

	// The offset counts the faulty byte itself.
	at := min(max(int(syntax.Offset)-1, 0), len(raw)-1)
	return &source.LineError{
		Line:    line + bytes.Count(raw[:at], []byte("\n")),
		Message: "invalid JSON: " + syntax.Error() + encodingHint(raw[at]),
	}
}
