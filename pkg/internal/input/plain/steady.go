package plain

import (
	"math"
	"strings"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// StencilFields says how a stencil may read the cells that have just been converted to a run. It returns
// nil unless they would give the same run with other measurements and tags. The result is valid until the next call.
func (c *Converter) StencilFields(cells []Cell, run *record.Run) []stencil.Field {
	if len(run.Flags) > 0 || run.Failed() {
		return nil
	}

	c.stencilFields = c.stencilFields[:0]
	tags := 0
	for i := range cells {
		field, isSteady := c.fieldAt(i, cells[i].Key).inStencil(&cells[i])
		if !isSteady {
			return nil
		}
		if field.Kind == stencil.Tagged {
			tags++
		}
		c.stencilFields = append(c.stencilFields, field)
	}

	if tags != len(run.Meta) {
		return nil
	}
	return c.stencilFields
}

// MayBeSteady reports whether a record with this cell may be one for which StencilFields gives any.
func (c *Converter) MayBeSteady(cell Cell) bool {
	f := c.field(cell.Key)
	if f.mayHoldTag(&cell) && !IsMissing(cell.Text) {
		_, isUsual := f.tagInStencil(&cell).ReadTag(cell.Text)
		return isUsual
	}
	return f.kind != withheld && !f.tellsOfRequests()
}

// inStencil reports false for a cell whose meaning may depend on a measurement, or on what other records hold.
func (f *field) inStencil(cell *Cell) (field stencil.Field, isSteady bool) {
	switch {
	case f.kind == withheld, f.tellsOfRequests(), cell.IsNumber && f.label != nil:
		return field, false
	case f.outcome != noOutcome, f.namesUnit, !cell.IsNumber && IsMissing(cell.Text):
		return stencil.Field{Kind: stencil.Fixed}, true
	case f.kind == setting:
		return stencil.Field{Kind: stencil.Setting}, true
	case f.mayHoldTag(cell):
		return f.tagInStencil(cell), !secret.IsName(f.name)
	case cell.IsNumber:
		return f.metricInStencil(), f.measures()
	}

	// A quoted number becomes a metric once its key has held one.
	isWord := !sheet.LooksNumeric(strings.TrimSpace(cell.Text))
	return stencil.Field{Kind: stencil.Setting}, f.kind == byType && isWord
}

// metricInStencil leaves out the numbers that may be time stamps, or stand for a time that was not measured.
func (f *field) metricInStencil() stencil.Field {
	metric := stencil.Field{Kind: stencil.Metric, Above: math.Inf(-1), Below: f.minStamp}
	switch f.duration {
	case wholeDuration:
		metric.Above = 0
	case partDuration:
		metric.Above = -1
	case noDuration:
	}
	return metric
}
