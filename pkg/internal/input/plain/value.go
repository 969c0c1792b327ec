package plain

import (
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// A Cell is one field of a plain record.
type Cell = jsondoc.Scalar

// maxExactInteger is the size from which a float64 no longer holds every whole number.
const maxExactInteger = 1 << 53

// IsMissing reports whether text is one of the ways to write that there is no value.
func IsMissing(text string) bool {
	const longest = len("unknown")
	startsWithDigit := text != "" && text[0] >= '0' && text[0] <= '9'
	if len(text) > longest || startsWithDigit {
		return false
	}

	switch strings.ToLower(text) {
	case "", "-", "--", "–", "—", "n/a", "na", "n.a.", "#n/a", "nan", "null", "unknown", "?":
		return true
	}
	return false
}

func isBool(text string) bool { return text == "true" || text == "false" }

func isFraction(x float64) bool { return x != math.Trunc(x) }

// isSampleList finds a list of raw measurements, which as a setting would make every
// run a configuration of its own. A list of whole numbers, such as a shape, is a setting.
func isSampleList(text string) bool {
	numbers, ok := jsonscalar.Numbers(text)
	return ok && slices.ContainsFunc(numbers, isFraction)
}

// clockTime matches a time of day, in whatever form the date around it is.
var clockTime = parse.NewPattern(`\d:\d\d:\d\d`)

// clean removes the credentials from the values of fields.
func clean(fields record.Fields) {
	for i, field := range fields {
		text := field.Value.String()
		if cleaned := secret.Clean(field.Key, text); cleaned != text {
			fields[i].Value = record.Text(cleaned)
		}
	}
}

// timeOf reads a cell as a date and time, or as a time since the Unix epoch.
func timeOf(cell *Cell) (time.Time, bool) {
	t, ok := parse.Time(cell.Text)
	if !ok && cell.IsNumber {
		return parse.Epoch(cell.Number)
	}
	return t, ok
}

// settingOf makes a value for the config or the meta of a cell.
func settingOf(cell *Cell) record.Value {
	if !cell.IsNumber && !isBool(cell.Text) {
		return record.Text(norm.NFC.String(cell.Text))
	}

	// Version 1.10 is not version 1.1, and a float would round a long id, so these go by their text.
	hasDecimals := strings.Contains(cell.Text, ".") && isFraction(cell.Number)
	if cell.IsNumber && !hasDecimals && math.Abs(cell.Number) < maxExactInteger {
		return record.Number(cell.Number)
	}
	return record.Infer(cell.Text)
}
