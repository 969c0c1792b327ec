package stencil

import (
	"strings"

	"github.com/tidwall/gjson"
)

// A GapFinder returns the gaps of a line, in their order.
type GapFinder func(line string) []Gap

// GapsOfCells finds the gaps of a table's row. It finds none unless the delimiter parts it into a cell for each field.
func GapsOfCells(delimiter rune, fields []Field) GapFinder {
	return func(line string) []Gap {
		cells := strings.Split(line, string(delimiter))
		if len(cells) != len(fields) {
			return nil
		}

		var gaps []Gap
		start := 0
		for i, cell := range cells {
			padding := len(cell) - len(strings.TrimLeft(cell, " "))
			gaps = append(gaps, Gap{Field: fields[i], Start: start + padding, End: start + len(cell)})
			start += len(cell) + len(string(delimiter))
		}
		return gaps
	}
}

// GapsOfObject finds the gaps of a flat JSON object, which must have a member for each field.
func GapsOfObject(fields []Field) GapFinder {
	return func(line string) []Gap {
		var gaps []Gap
		for _, value := range gjson.Parse(line).ForEach {
			gaps = append(gaps, gapOf(value, fields[len(gaps)]))
		}
		return gaps
	}
}

// GapsOfRun returns the gaps of a run record, for the other rows of the same file.
func GapsOfRun(line string) []Gap {
	var gaps []Gap
	for key, value := range gjson.Parse(line).ForEach {
		var field Field
		switch key.Str {
		case "run":
			field.Kind = Name
		case "seq":
			field.Kind = Position
		case "config":
			field.Kind = Setting
		case "metrics":
			field = AnyMetric()
		}

		// ForEach yields the members of an object, and a scalar itself.
		for _, member := range value.ForEach {
			gaps = append(gaps, gapOf(member, field))
		}
	}
	return gaps
}

func gapOf(value gjson.Result, field Field) Gap {
	gap := Gap{Field: field, Start: value.Index, End: value.Index + len(value.Raw)}
	if value.Type == gjson.String {
		gap.Start++
		gap.End--
	}
	return gap
}
