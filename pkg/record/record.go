// Package record defines the NDJSON records that the bx filters exchange, so that
// a Go program can stand anywhere in their pipe.
//
// Each record is one JSON object whose "kind" names its type. A [Run] is one
// measurement, a [Group] holds the runs of one configuration, and a [Stat]
// summarises one metric of a group. A [Diff], a [Fit] and a [Workload] are results
// of analyses, and a [Problem] is input that could not be used.
//
// Start with [Reader] and [Writer] for streams, or with [Decode] and [Append] for
// single records. A missing number is a nil pointer, or NaN inside a [Series]; it
// is never zero. docs/records.md describes every field.
package record

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/jsoncodec"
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

// A knownRecord is one of this package's records, all of which list their fields.
type knownRecord interface {
	Record
	fields(o jsoncodec.Object)
}

// newRecord returns an empty record of a kind, or nil if there is no such kind.
func newRecord(kind string) knownRecord {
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
	case "history":
		return &History{}
	case "workload":
		return &Workload{}
	case "problem":
		return &Problem{}
	}
	return nil
}

// Decode parses one JSON object. It ignores unknown fields, refuses a format
// version above [Version], and keeps no reference to data.
func Decode(data []byte) (Record, error) { return decode(data, nil) }

// A Decoder is quicker than [Decode] on records that repeat parts of the one before, as the stats of one
// configuration repeat its settings and its runs. They share those slices, so clone one before changing
// an element. The zero value is ready for use.
type Decoder struct{ recent jsoncodec.Recent }

// Decode parses one JSON object, as [Decode] does.
func (d *Decoder) Decode(data []byte) (Record, error) { return decode(data, &d.recent) }

func decode(data []byte, recent *jsoncodec.Recent) (Record, error) {
	// The reader copies all that it keeps, so a long line need not be copied to a string first.
	text := unsafe.String(unsafe.SliceData(data), len(data))
	rec := newRecord(kindOf(text))
	if rec == nil {
		return nil, ErrNotRecord
	}

	hasVersion, err := readRecord(text, rec, recent)

	// A newer format may be the very reason that the reading failed.
	if hasVersion || err != nil {
		if err := checkVersion(text, rec.Kind()); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, fmt.Errorf("bad %s record: %w", rec.Kind(), err)
	}

	upgrade(rec)
	return rec, nil
}

// kindOf returns the "kind" of a JSON object, or "" if it has none.
func kindOf(text string) string {
	// Append puts the kind first, which spares a search.
	rest, isFirst := strings.CutPrefix(text, `{"kind":"`)
	if isFirst {
		kind, _, _ := strings.Cut(rest, `"`)
		return kind
	}
	return gjson.Parse(text).Get("kind").Str
}

// readRecord fills rec from text, and reports whether it came across a format version.
func readRecord(text string, rec knownRecord, recent *jsoncodec.Recent) (hasVersion bool, err error) {
	fields := func(o jsoncodec.Object) {
		o.Skip("kind")
		if o.Skip("v") {
			hasVersion = true
		}
		rec.fields(o)
	}

	err = jsoncodec.Parse(text, func(r *jsoncodec.Reader) {
		r.Share(recent)
		r.Struct(fields)
	})
	return hasVersion, err
}

// checkVersion refuses a record whose format version this package cannot read.
func checkVersion(text, kind string) error {
	version := gjson.Parse(text).Get("v")
	if version.Type == gjson.Null {
		return nil
	}

	number, ok := numberIn(version)
	if ok && number <= Version {
		return nil
	}
	return fmt.Errorf("%s record has format version %s, and this bx reads up to %d; upgrade bx",
		kind, version.Raw, Version)
}

// Append appends rec to dst as one line of JSON, with its newline. After an
// error it returns dst as it was.
func Append(dst []byte, rec Record) ([]byte, error) { return appendRecord(dst, rec, nil) }

// AppendAll is [Append] for each of the records, and is quicker on the stats of one configuration.
// After an error it returns the lines before that of the record at fault.
func AppendAll[R Record](dst []byte, records []R) ([]byte, error) {
	var recent jsoncodec.Recent
	for _, rec := range records {
		start := len(dst)
		var err error
		dst, err = appendRecord(dst, rec, &recent)
		if err != nil {
			return dst, err
		}

		// By itself, a large slice grows in small steps, and is copied at each of them.
		if lineLength := len(dst) - start; cap(dst)-len(dst) < lineLength {
			dst = slices.Grow(dst, len(dst))
		}
	}
	return dst, nil
}

func appendRecord(dst []byte, rec Record, recent *jsoncodec.Recent) ([]byte, error) {
	out, err := jsoncodec.Append(dst, func(w *jsoncodec.Writer) {
		w.Share(recent)
		writeRecord(w, rec)
	})
	if err != nil {
		return dst, fmt.Errorf("write %s record: %w", rec.Kind(), err)
	}
	return append(out, '\n'), nil
}

func writeRecord(w *jsoncodec.Writer, rec Record) {
	w.Struct(func(o jsoncodec.Object) {
		w.Key("kind")
		w.Text(rec.Kind())

		// The types are named one by one because a caller's type that embeds one of
		// them is a knownRecord too, and would lose its own fields.
		switch rec.(type) {
		case *Run, *Group, *Stat, *Diff, *Fit, *History, *Workload, *Problem:
			rec.(knownRecord).fields(o)
		default:
			writeForeignFields(w, rec)
		}
	})
}

// Finite returns a pointer to x, or nil if x is NaN or infinite.
func Finite(x float64) *float64 {
	if !isFinite(x) {
		return nil
	}
	return &x
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
