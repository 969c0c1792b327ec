package record

import (
	"encoding/json"
	"fmt"
	"strings"

	"bx/pkg/internal/base/jsoncodec"
)

// Callers can put types of their own in a Map, or give them to Append. Such
// foreign types have no codec, so they go through encoding/json.

func readForeign[V any](r *jsoncodec.Reader) V {
	var value V
	if err := json.Unmarshal([]byte(r.Raw()), &value); err != nil {
		r.Fail(err)
	}
	return value
}

func writeForeign[V any](w *jsoncodec.Writer, value V) {
	text, err := encodeForeign(value)
	if err != nil {
		w.Fail(err)
		return
	}
	w.Raw(text)
}

// writeForeignFields adds the fields of a struct to an object that already has a member.
func writeForeignFields(w *jsoncodec.Writer, rec Record) {
	object, err := encodeForeign(rec)
	switch {
	case err != nil:
		w.Fail(err)
	case object[0] != '{':
		w.Fail(fmt.Errorf("a %T is not written as an object", rec))
	case object != "{}":
		w.Byte(',')
		w.Raw(object[1 : len(object)-1])
	}
}

func encodeForeign(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)

	err := encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n"), err
}
