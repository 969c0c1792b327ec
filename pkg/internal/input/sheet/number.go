package sheet

import (
	"fmt"
	"regexp"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
)

// A Mark is a file's decimal mark: '.' or ','.
type Mark byte

var (
	spacers = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ", "−", "-")
	grouped = map[Mark]*regexp.Regexp{
		'.': regexp.MustCompile(`^[-+]?(?:[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?: \d{3})+)|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?$`),
		',': regexp.MustCompile(`^[-+]?(?:[1-9]\d{0,2}(?:(?:\.\d{3})+|(?: \d{3})+)|\d*)(?:,\d*)?(?:[eE][-+]?\d+)?$`),
	}
	ungroup  = map[Mark]*strings.Replacer{'.': strings.NewReplacer(",", "", " ", ""), ',': strings.NewReplacer(".", "", " ", "", ",", ".")}
	withUnit = regexp.MustCompile(`^(.*\d)\s*([%a-zA-Zµ/]+)$`)
)

// Number reads a cell that may have thousands separators.
func (m Mark) Number(text string) (float64, bool) {
	if m == '.' || !strings.Contains(text, ".") {
		if x, ok := parse.Number(text); ok {
			return x, true
		}
	}
	// A spreadsheet marks a number as text with an apostrophe, or as ="12".
	text = strings.TrimSpace(spacers.Replace(strings.TrimSuffix(strings.TrimPrefix(text, `="`), `"`)))
	if text == "" || text[0] > '9' || !grouped[m].MatchString(text) {
		return parse.Number("")
	}
	return parse.Number(ungroup[m].Replace(text))
}

// Quantity is Number for a cell that may end in a unit, as "12 ms" does.
func (m Mark) Quantity(text string) (x float64, unitName string, ok bool) {
	if x, ok = m.Number(text); ok || text == "" || text[0] > '9' {
		return x, "", ok
	}
	if parts := withUnit.FindStringSubmatch(spacers.Replace(text)); parts != nil && (unit.IsTime(parts[2]) || unit.IsRate(parts[2]) || parts[2] == "%") {
		x, ok = m.Number(parts[1])
		return x, parts[2], ok
	}
	return x, "", false
}

// LooksNumeric reports whether a cell is a number under either decimal mark.
func LooksNumeric(text string) bool {
	_, _, point := Mark('.').Quantity(text)
	if point {
		return true
	}
	_, _, comma := Mark(',').Quantity(text)
	return comma
}

// Decimal infers the decimal mark from the sample. Where the sample fits both,
// doubt says which was assumed. It fails where neither is the likelier.
func (l *Layout) Decimal() (mark Mark, doubt string, err error) {
	onlyPoint, onlyComma, either := 0, 0, ""
	for _, row := range l.Sample {
		for _, cell := range row {
			if !strings.ContainsAny(cell, ".,") {
				continue
			}
			_, _, point := Mark('.').Quantity(cell)
			_, _, comma := Mark(',').Quantity(cell)
			switch {
			case point && comma && !strings.Contains(either, ","):
				either = cell
			case point && !comma:
				onlyPoint++
			case comma && !point:
				onlyComma++
			}
		}
	}
	hasComma := strings.Contains(either, ",")
	switch {
	case onlyComma > onlyPoint:
		return ',', "", nil
	case onlyPoint > 0 || either == "" || !hasComma && l.Delimiter != ';':
		return '.', "", nil
	case hasComma && l.Delimiter != ',' && l.Delimiter != ';':
		return 0, "", fmt.Errorf("%q may have a decimal comma or a thousands separator; say which with --decimal", either)
	case hasComma && l.Delimiter == ';':
		return ',', fmt.Sprintf("%q is read with a decimal comma; --decimal point says otherwise", either), nil
	}
	return '.', fmt.Sprintf("%q is read with the point as the decimal mark; --decimal comma says otherwise", either), nil
}

// WholeDecimal is Decimal for a table of whole numbers, in which "3.600" can only be thousands.
func (l *Layout) WholeDecimal() Mark {
	mark, doubt, _ := l.Decimal()
	if mark == 0 || doubt != "" && mark == ',' {
		return '.'
	} else if doubt != "" && l.Delimiter == ';' {
		return ','
	}
	return mark
}
