package stencil

import (
	"strings"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/record"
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
		case "time":
			field = Field{Kind: Tagged, ReadTag: readTime}
		case "config":
			field.Kind = Setting
		case "metrics":
			field = AnyMetric()
		}

		// ForEach yields the members of an object, and a scalar itself.
		for name, member := range value.ForEach {
			if key.Str == "meta" {
				field = fieldInMeta(name.Str, member)
			}
			gaps = append(gaps, gapOf(member, field))
		}
	}
	return gaps
}

// fieldInMeta takes all for tags that can be read as such, except the place of the file.
func fieldInMeta(key string, value gjson.Result) Field {
	read, text := readBare, value.Raw
	if value.Type == gjson.String {
		read, text = readQuoted, value.Raw[1:len(value.Raw)-1]
	}

	if _, ok := read(text); !ok || key == "dir" || key == "file" {
		return Field{Kind: Fixed}
	}
	return Field{Kind: Tagged, ReadTag: read, MetaKey: key}
}

func readTime(text string) (Tag, bool) { return Tag{Time: text}, isLiteral(text) }

func readQuoted(text string) (Tag, bool) {
	value := record.Text(text)
	return Tag{Value: value}, isLiteral(text) && !value.Absent()
}

// readBare takes the numbers and truth values that are spelt as bx spells them.
func readBare(text string) (Tag, bool) {
	value := record.Infer(text)
	return Tag{Value: value}, value != record.Text(text)
}

// isLiteral reports whether the content of a JSON string is ASCII without escapes.
func isLiteral(text string) bool { return jsonscalar.PlainLength(text) == len(text) }

func gapOf(value gjson.Result, field Field) Gap {
	gap := Gap{Field: field, Start: value.Index, End: value.Index + len(value.Raw)}
	if value.Type == gjson.String {
		gap.Start++
		gap.End--
	}
	return gap
}
