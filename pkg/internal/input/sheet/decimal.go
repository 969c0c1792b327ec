package sheet

import (
	"fmt"
	"strings"
)

// Decimal infers the decimal mark from the sample. Where the sample fits both,
// doubt says which was assumed. It fails where neither is the likelier.
func (l *Layout) Decimal() (mark Mark, doubt string, err error) { return l.DecimalIn(l.Sample...) }

// ShowsMark reports whether any of the rows has a number with a point or a comma.
func ShowsMark(rows ...[]string) bool { return evidenceIn(rows) != markEvidence{} }

// DecimalIn is Decimal for other rows than those of the sample.
func (l *Layout) DecimalIn(rows ...[]string) (mark Mark, doubt string, err error) {
	evidence := evidenceIn(rows)
	switch {
	case evidence.onlyComma > evidence.onlyPoint:
		return comma, "", nil
	case evidence.onlyPoint > 0 || evidence.ambiguous == "":
		return point, "", nil
	}

	// Only the delimiter is left to go by. Spreadsheets write semicolons where the comma is the decimal mark.
	cell := evidence.ambiguous
	hasComma := strings.Contains(cell, ",")
	switch {
	case !hasComma && l.Delimiter != ';':
		return point, "", nil
	case hasComma && l.Delimiter == ';':
		return comma, fmt.Sprintf("%q is read with a decimal comma; --decimal point says otherwise", cell), nil
	case hasComma && l.Delimiter != ',':
		return 0, "", fmt.Errorf("%q may have a decimal comma or a thousands separator; say which with --decimal", cell)
	}
	doubt = fmt.Sprintf("%q is read with the point as the decimal mark; --decimal comma says otherwise", cell)
	return point, doubt, nil
}

// WholeDecimal is Decimal for a table of whole numbers, in which "3.600" and "3,600" can only be thousands.
func (l *Layout) WholeDecimal() Mark {
	mark, doubt, err := l.Decimal()
	switch {
	case err != nil:
		return point
	case doubt == "":
		return mark
	case mark == point && l.Delimiter == ';':
		// The doubt was about a cell such as "3.600".
		return comma
	}
	return point
}

// markEvidence is what a sample shows of its decimal mark.
type markEvidence struct {
	// onlyPoint and onlyComma count the cells that are numbers under that mark alone.
	onlyPoint int
	onlyComma int
	// ambiguous is a cell that is a number under both, such as "1,234". One with a comma is preferred.
	ambiguous string
}

func evidenceIn(rows [][]string) markEvidence {
	var evidence markEvidence
	for _, cells := range rows {
		for _, cell := range cells {
			if strings.ContainsAny(cell, ".,") {
				evidence.add(cell)
			}
		}
	}
	return evidence
}

func (e *markEvidence) add(cell string) {
	byPoint := point.canRead(cell)
	byComma := comma.canRead(cell)
	switch {
	case byPoint && byComma:
		if !strings.Contains(e.ambiguous, ",") {
			e.ambiguous = cell
		}
	case byPoint:
		e.onlyPoint++
	case byComma:
		e.onlyComma++
	}
}
