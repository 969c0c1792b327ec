package sheet

import (
	"math"
	"regexp"
	"strings"
	"time"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
)

// A Mark is a file's decimal mark: '.' or ','.
type Mark byte

const (
	point Mark = '.'
	comma Mark = ','
)

// A notation is how numbers are written under one decimal mark.
type notation struct {
	// number matches a number whose thousands, if they are separated, are separated rightly.
	number *regexp.Regexp
	// toPlain rewrites such a number as Go would write it.
	toPlain *strings.Replacer
}

var notations = map[Mark]notation{
	// 1,234,567.8 and 1 234 567.8, and 12,34,567.8 as in India.
	point: {
		number: regexp.MustCompile(
			`^[-+]?(?:[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?: \d{3})+)|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?$`),
		toPlain: strings.NewReplacer(",", "", " ", ""),
	},
	// 1.234.567,8 and 1 234 567,8.
	comma: {
		number: regexp.MustCompile(
			`^[-+]?(?:[1-9]\d{0,2}(?:(?:\.\d{3})+|(?: \d{3})+)|\d*)(?:,\d*)?(?:[eE][-+]?\d+)?$`),
		toPlain: strings.NewReplacer(".", "", " ", "", ",", "."),
	},
}

// toASCII makes a space of the other signs that separate thousands, and a hyphen of the typeset minus.
var toASCII = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ", "−", "-")

// withMinutes matches a duration as Go and the shell's time print it, such as "1m30.5s".
var withMinutes = parse.NewPattern(`^(?:\d+h)?\d+m[\d.,]+s$`)

// startsLikeNumber rules out words quickly, since signs and digits come before the letters in ASCII.
func startsLikeNumber(text string) bool { return text != "" && text[0] <= '9' }

// isInNoNumber spares dates, durations and whole lines of a log the slow patterns of the notations.
func isInNoNumber(r rune) bool { return !strings.ContainsRune("0123456789+-., eE", r) }

// Number reads a cell that may have thousands separators. If it is no number, it returns NaN and false.
func (m Mark) Number(text string) (float64, bool) {
	// Nearly all cells are spelt as JSON would spell them, which is the quickest to read.
	if m == point {
		if x, length := jsonscalar.LeadingNumber(text); length > 0 && length == len(text) {
			return x, true
		}
	}

	if m == point || !strings.Contains(text, ".") {
		if x, ok := parse.Number(text); ok {
			return x, true
		}
	}

	// Words need none of the slow steps below. Only signs that typesetters use lie beyond the letters.
	if text != "" && text[0] >= 'A' && text[0] <= 'z' {
		return math.NaN(), false
	}

	// A spreadsheet marks a number as text by writing ="12", or '12, whose apostrophe becomes a space.
	text = strings.TrimPrefix(text, `="`)
	text = strings.TrimSuffix(text, `"`)
	text = strings.TrimSpace(toASCII.Replace(text))
	if !startsLikeNumber(text) || strings.ContainsFunc(text, isInNoNumber) {
		return math.NaN(), false
	}

	written := notations[m]
	if !written.number.MatchString(text) {
		return math.NaN(), false
	}
	return parse.Number(written.toPlain.Replace(text))
}

// Quantity is Number for a cell that may end in a unit of time, a rate or a percent sign, as "12 ms" does.
func (m Mark) Quantity(text string) (x float64, unitName string, ok bool) {
	x, ok = m.Number(text)
	if ok || !startsLikeNumber(text) {
		return x, "", ok
	}

	if strings.HasSuffix(text, "s") && withMinutes().MatchString(text) {
		length, err := time.ParseDuration(strings.Replace(text, string(rune(m)), ".", 1))
		if err == nil {
			return length.Seconds(), "s", true
		}
	}

	number, unitName := cutUnit(text)
	if !isCellUnit(unitName) {
		return math.NaN(), "", false
	}
	x, ok = m.Number(number)
	return x, unitName, ok
}

// cutUnit parts a cell such as "12 ms" or "3.5%" after its last digit. The unit is "" if the cell does not end so.
func cutUnit(text string) (number, unitName string) {
	number = strings.TrimRightFunc(text, isInUnit)
	unitName = text[len(number):]
	if unitName == "" {
		return text, ""
	}

	number = strings.TrimRight(toASCII.Replace(number), " \t\n\f\r")
	if strings.TrimRight(number, "0123456789") == number {
		return text, ""
	}
	return number, unitName
}

func isInUnit(r rune) bool {
	return (r >= 'a' && r <= 'z') || (r >= 'A' && r <= 'Z') || r == '%' || r == 'µ' || r == '/'
}

// isCellUnit leaves out sizes, since a cell such as "8B" or "4k" is mostly a setting.
func isCellUnit(name string) bool { return unit.IsTime(name) || unit.IsRate(name) || name == "%" }

func (m Mark) canRead(text string) bool {
	_, _, ok := m.Quantity(text)
	return ok
}

// LooksNumeric reports whether a cell is a number under either decimal mark.
func LooksNumeric(text string) bool { return point.canRead(text) || comma.canRead(text) }

// FitsBothMarks reports whether a cell has a point or a comma that may be either decimal or a thousands separator.
func FitsBothMarks(text string) bool {
	return strings.ContainsAny(text, ".,") && point.canRead(text) && comma.canRead(text)
}
