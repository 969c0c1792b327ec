// Package record defines the NDJSON records that the bx filters exchange.
//
// Each record is one JSON object whose "kind" names its type. [Decode] reads
// one and [Append] writes one. A missing number is a nil pointer, or NaN inside
// a [Series]; it is never zero. docs/records.md describes every field.
package record

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/segmentio/encoding/json"

	"bx/pkg/internal/input/jsondoc"
)

// Version is the newest record format that this package reads, and the one it
// writes. A record without a "v" field is version 1.
const Version = 1

// A Record is a pointer to one of this package's record types.
type Record interface {
	// Kind is the value of the record's "kind" field.
	Kind() string
}

// ErrNotRecord is returned by [Decode] for an object without a kind that bx knows.
var ErrNotRecord = errors.New("not a bx record")

func empty(kind string) Record {
	switch kind {
	case "run":
		return &Run{}
	case "group":
		return &Group{}
	case "stat":
		return &Stat{}
	case "diff":
		return &Diff{}
	case "fit":
		return &Fit{}
	case "workload":
		return &Workload{}
	case "problem":
		return &Problem{}
	}
	return nil
}

// Decode parses one JSON object. It ignores unknown fields, refuses a format
// version above [Version], and keeps no reference to data.
func Decode(data []byte) (Record, error) {
	kind, leads := bytes.CutPrefix(data, []byte(`{"kind":"`))
	if kind, _, _ = bytes.Cut(kind, []byte(`"`)); !leads {
		kind = []byte(jsondoc.Parse(string(data)).Get("kind").Text())
	}
	rec := empty(string(kind))
	if rec == nil {
		return nil, ErrNotRecord
	}
	// The search spares most records a second pass for a field they lack.
	if bytes.Contains(data, []byte(`v"`)) {
		if v := jsondoc.Parse(string(data)).Get("v"); v.Exists() {
			if number, ok := v.Float(); !ok || number > Version {
				return nil, fmt.Errorf("%s record has format version %s, and this bx reads up to %d; upgrade bx", rec.Kind(), v.Raw(), Version)
			}
		}
	}
	rest, err := json.Parse(cutValues(data, rec), rec, json.DontMatchCaseInsensitiveStructFields)
	if err == nil && len(rest) > 0 {
		err = errors.New("text follows the object")
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("field %q has the wrong type", mistyped.Field)
	}
	if err != nil {
		return nil, fmt.Errorf("bad %s record: %w", rec.Kind(), err)
	}
	upgrade(rec)
	return rec, nil
}

// Append appends rec to dst as one line of JSON, with its newline.
func Append(dst []byte, rec Record) ([]byte, error) {
	start := len(dst)
	dst = append(append(append(dst, `{"kind":"`...), rec.Kind()...), '"')
	brace := len(dst)
	fields, appendValues := withoutValues(rec)
	out, err := json.Append(dst, fields, 0)
	if err != nil {
		return dst[:start], fmt.Errorf("write %s record: %w", rec.Kind(), err)
	}
	if out[brace] = ','; appendValues != nil {
		out = append(appendValues(out[:bytes.LastIndex(out, []byte(valuesKey))+len(valuesKey)]), '}')
	}
	return append(out, '\n'), nil
}

// Finite returns a pointer to x, or nil if x is NaN or infinite.
func Finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// A Problem is a file or line that could not be used.
type Problem struct {
	Source  string `json:"source"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// Kind returns "problem".
func (*Problem) Kind() string { return "problem" }

// Place gives the source, with ":line" if there is a line.
func (p *Problem) Place() string {
	if p.Line > 0 {
		return fmt.Sprintf("%s:%d", p.Source, p.Line)
	}
	return p.Source
}

// Error gives the problem as "source:line: message".
func (p *Problem) Error() string { return p.Place() + ": " + p.Message }

// A Flag is a doubt about a result.
type Flag struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	// Source and Run name what is at fault, if one file or run is.
	Source string `json:"source,omitempty"`
	Run    string `json:"run,omitempty"`
	// Metric confines a run's or group's flag to one metric.
	Metric string `json:"metric,omitempty"`
	// Fix is the command and flag that Message recommends.
	Fix string `json:"fix,omitempty"`
	// CVWithout and GradeWithout are the result with this cause taken out.
	CVWithout    *float64 `json:"cv_without,omitempty"`
	GradeWithout string   `json:"grade_without,omitempty"`
	// Cause is Message without its remark on CVWithout. It is set when that is.
	Cause string `json:"cause,omitempty"`
	// Basis tells what a mixed flag rests on.
	Basis string `json:"basis,omitempty"`
}

// The values of [Flag.Basis]. Later releases may add more.
const (
	// BasisKeys means that the runs differ in keys that may be settings.
	BasisKeys = "keys"
	// BasisPlaces means that the runs fall into several files or folders.
	BasisPlaces = "places"
	// BasisPhases means that each run averages unlike phases.
	BasisPhases = "phases"
	// BasisNumericSetting means that a metric looks like a setting.
	BasisNumericSetting = "numeric-setting"
)

// The types of [Flag]. Later releases may add more.
const (
	FlagMixed         = "mixed"
	FlagDuplicate     = "duplicate"
	FlagSplit         = "split"
	FlagSkewed        = "skewed"
	FlagOutlier       = "outlier"
	FlagWarmup        = "warmup"
	FlagDrift         = "drift"
	FlagErrors        = "errors"
	FlagWithinProcess = "within-process"
	FlagStraggler     = "straggler"
	FlagInterpolates  = "interpolates"
	FlagPoorFit       = "poor-fit"
	FlagOutOfRange    = "out-of-range"
	FlagExtrapolated  = "extrapolated"
	FlagExcluded      = "excluded"
	FlagUnexplained   = "unexplained"
	FlagDistorted     = "distorted"
	FlagNote          = "note"
)
