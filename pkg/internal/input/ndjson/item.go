package ndjson

import (
	"bytes"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// An Item is one record of the input.
type Item struct {
	// Record may be valid only until the next item if it is a run, because runs come by the
	// million and their memory is reused. Keep copies it.
	Record record.Record
	// Raw is the record's JSON, valid until the next item. It is nil if the input
	// did not hold the record as such.
	Raw []byte
	// Setup is set if the record is its run, which differs from earlier ones in little but its values.
	Setup *stencil.Setup
	// isReused marks a run whose memory is reused, among those that have Raw.
	isReused bool
}

// Keep returns the record in a form that later items do not overwrite.
func (item Item) Keep() record.Record {
	run, isRun := item.Record.(*record.Run)
	if !isRun || (item.Raw != nil && !item.isReused) {
		return item.Record
	}

	kept := *run
	kept.Config = slices.Clone(run.Config)
	kept.Metrics = slices.Clone(run.Metrics)
	kept.Units = slices.Clone(run.Units)
	kept.Meta = slices.Clone(run.Meta)
	kept.Better = slices.Clone(run.Better)
	kept.Flags = slices.Clone(run.Flags)
	kept.Roles = slices.Clone(run.Roles)
	return &kept
}

// Append appends the item as one line. A record of the input keeps its own text, and
// with it any fields that this release does not know.
func (item Item) Append(dst []byte) ([]byte, error) {
	if item.Raw == nil {
		return record.Append(dst, item.Record)
	}

	spansLines := bytes.ContainsAny(item.Raw, "\r\n")
	if spansLines {
		compact := jsondoc.Parse(string(item.Raw)).Text()
		dst = append(dst, compact...)
	} else {
		dst = append(dst, item.Raw...)
	}
	return append(dst, '\n'), nil
}
