package plain

import (
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// recordKeys gives, for each kind of record, keys of which bx always writes at least one.
var recordKeys = map[string][]string{
	"run":      {"metrics"},
	"group":    {"config", "values"},
	"stat":     {"config", "values", "cv", "grade"},
	"diff":     {"config", "verdict"},
	"fit":      {"config", "coefficients", "points"},
	"workload": {"skipped_rows", "jobs"},
	"history":  {"points", "changes"},
	"problem":  {"message"},
}

// DecodeRecord is decode, such as [record.Decode], for input that may hold plain objects too. It also returns
// [record.ErrNotRecord] for one such as {"kind": "fit", "seconds": 3}, whose kind is the user's own field.
func DecodeRecord(decode func([]byte) (record.Record, error), raw []byte) (record.Record, error) {
	rec, err := decode(raw)
	if errors.Is(err, record.ErrNotRecord) || isSurelyRecord(rec) {
		return rec, err
	}

	object := jsondoc.Parse(string(raw))
	keys := recordKeys[object.Get("kind").Text()]
	if object.Has("v") || slices.ContainsFunc(keys, object.Has) || !hasOwnNumber(object) {
		return rec, err
	}
	return nil, record.ErrNotRecord
}

// isSurelyRecord spares the kinds that come in large numbers a second reading.
func isSurelyRecord(rec record.Record) bool {
	switch rec := rec.(type) {
	case *record.Run:
		return len(rec.Metrics) > 0
	case *record.Group:
		return len(rec.Values) > 0
	case *record.Stat:
		return rec.Grade != ""
	}
	return false
}

// hasOwnNumber looks for a number that a run without metrics would not have.
func hasOwnNumber(object jsondoc.Node) bool {
	for _, cell := range Flatten(nil, "", object) {
		isRunField := slices.Contains([]string{"run", "seq", "requests", "errors", "line"}, cell.Key)
		if _, isNumber := record.Text(cell.Text).Float(); isNumber && !isRunField && !isInRunObject(cell.Key) {
			return true
		}
	}
	return false
}

func isInRunObject(key string) bool {
	parent, _, isNested := strings.Cut(key, ".")
	return isNested && slices.Contains([]string{"config", "meta", "step"}, parent)
}

// IsReport reports whether an object is what bx-render wrote as JSON, in either of its shapes.
func IsReport(object jsondoc.Node) bool {
	if object.Has("v") && object.Get("runs").IsArray() && object.Get("stats").IsArray() {
		return true
	}
	return object.Has("*.tensor_parallel") && object.Has("*.metrics.*.*.n_runs")
}
