package plain

import (
	"strings"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/stencil"
)

// A tag is a time stamp, a counter or an id. The readers here let a stencil take the usual ones.

// mayHoldTag reports whether a cell is one that goes into the meta, as it differs in every run.
func (f *field) mayHoldTag(cell *Cell) bool {
	if f.kind == perRun || f.kind == timestamp {
		return true
	}
	if cell.IsNumber && f.kind != timestampOrMetric {
		return false
	}

	_, isTime := timeOf(cell)
	return isTime
}

// tagInStencil returns the field for the tags that are of the same type as a cell.
func (f *field) tagInStencil(cell *Cell) stencil.Field {
	tagged := stencil.Field{Kind: stencil.Tagged, MetaKey: f.name}
	switch {
	case f.kind == perRun && cell.IsNumber:
		tagged.ReadTag = readCounter
	case f.kind == perRun:
		tagged.ReadTag = readID
	case cell.IsNumber:
		tagged.ReadTag = readEpoch
	default:
		tagged.ReadTag = readStamp
	}
	return tagged
}

func readCounter(text string) (stencil.Tag, bool) {
	cell, ok := numberCell(text)
	return stencil.Tag{Value: settingOf(&cell)}, ok
}

// readID takes letters, digits and hyphens. The digit that it asks for rules out words such as "total".
func readID(text string) (stencil.Tag, bool) {
	_, isNumber := parse.Number(text)
	isID := !isNumber && strings.ContainsAny(text, "0123456789") && !strings.ContainsFunc(text, isNotOfID)
	return stencil.Tag{Value: settingOf(&Cell{Text: text})}, isID && !secret.MayHoldKey(text)
}

func isNotOfID(r rune) bool {
	isLetter := (r >= 'a' && r <= 'z') || (r >= 'A' && r <= 'Z')
	return !isLetter && r != '-' && (r < '0' || r > '9')
}

func readEpoch(text string) (stencil.Tag, bool) {
	cell, isNumber := numberCell(text)
	tag, isTime := timeTag(&cell)
	return tag, isNumber && isTime
}

func readStamp(text string) (stencil.Tag, bool) { return timeTag(&Cell{Text: text}) }

func timeTag(cell *Cell) (stencil.Tag, bool) {
	t, ok := timeOf(cell)
	if !ok {
		return stencil.Tag{}, false
	}
	return stencil.Tag{Value: settingOf(cell), Time: parse.Stamp(t)}, true
}

// numberCell reports whether a text is a number as JSON spells it.
func numberCell(text string) (Cell, bool) {
	x, length := jsonscalar.LeadingNumber(text)
	return Cell{Text: text, IsNumber: true, Number: x}, length == len(text)
}
