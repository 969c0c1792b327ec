package jsondoc

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/source"
)

// maxExcerpt is how many bytes of an invalid value a message shows.
const maxExcerpt = 20

// validate returns a value that began on the given line as valid JSON, or says what is wrong with it.
func (d *Decoder) validate(raw []byte, line int) ([]byte, error) {
	if isValid(raw) {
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

// isValid takes a value that [Decoder.Skip] has found.
func isValid(raw []byte) bool {
	const longString = 256
	if len(raw) >= longString && raw[0] == '"' && isSimpleText(raw[1:len(raw)-1]) {
		return true
	}
	return gjson.ValidBytes(raw)
}

// isSimpleText is a shortcut for the content of a long string, such as a prompt. It
// accepts text that has no control characters, and no escapes but those of one letter.
func isSimpleText(text []byte) bool {
	if hasControlCharacter(text) {
		return false
	}

	for {
		backslash := bytes.IndexByte(text, '\\')
		if backslash < 0 {
			return true
		}
		if backslash+1 == len(text) || !isShortEscape[text[backslash+1]] {
			return false
		}
		text = text[backslash+2:]
	}
}

var isShortEscape = [256]bool{'"': true, '\\': true, '/': true, 'b': true, 'f': true, 'n': true, 'r': true, 't': true}

// hasControlCharacter reports whether any byte is less than a space. It looks at eight at a time.
func hasControlCharacter(text []byte) bool {
	const (
		wordSize = 8
		spaces   = 0x2020202020202020
		topBits  = 0x8080808080808080
	)

	// Subtracting a space sets the top bit of a byte that was less, and in which it was clear.
	var borrows uint64
	for len(text) >= wordSize {
		word := binary.LittleEndian.Uint64(text)
		borrows |= (word - spaces) &^ word
		text = text[wordSize:]
	}
	return borrows&topBits != 0 || slices.ContainsFunc(text, func(c byte) bool { return c < ' ' })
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
