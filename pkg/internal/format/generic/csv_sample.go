package generic

import (
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/plain"
)

// sampleColumn describes a column by its first rows. If most of its numbers carry a unit, it has the first one's.
func (t *table) sampleColumn(index int) column {
	var c column
	var words, standIns, units []string
	bare := 0
	for _, row := range t.layout.Sample {
		text := row[index]
		if text != "" {
			c.filled++
		}

		number, unit, isNumber := t.mark.Quantity(text)
		switch {
		case isNumber && unit != "":
			units = append(units, unit)
		case isNumber && number != 0:
			bare++
		case isNumber || plain.IsMissing(text):
			// Zero needs no unit.
		case t.isWord(text):
			words = append(words, text)
		default:
			standIns = append(standIns, text)
		}
		if isNumber {
			c.numbers++
		}
		if isNumber && strings.Contains(text, string(rune(t.mark))) {
			c.largestFraction = max(c.largestFraction, math.Abs(number))
		}
	}

	if len(units) > bare {
		c.unit = units[0]
		c.unitInCells = true
	}
	c.hasHadNumber = c.numbers > 0
	c.numeric = c.numbers >= len(words) && (c.numbers > 0 || len(standIns) == 0)

	failures := lists.Filter(standIns, isNoNumber)
	c.words = len(lists.Distinct(slices.Concat(words, failures)))
	return c
}

// previewRows shows the converter the first rows, from which it learns what the columns hold.
func (t *table) previewRows() {
	cells := make([]plain.Cell, len(t.columns))
	for _, row := range t.layout.Sample {
		for i, c := range t.columns {
			cells[i] = t.previewCell(c, row[i])
		}
		t.converter.Preview(cells)
	}
}

// previewCell is readCell without units or faults.
func (t *table) previewCell(c column, text string) plain.Cell {
	cell := plain.Cell{Key: c.key, Text: text}
	if number, _, isNumber := t.mark.Quantity(text); isNumber && c.numeric {
		cell.Number = number
		cell.IsNumber = true
	}
	return cell
}

// formulaError matches what a spreadsheet shows for a number that it could not compute, such as #DIV/0!.
var formulaError = parse.NewPattern(`(?i)^#[a-z/0]+[!?]$`)

// isNoNumber reports whether a cell stands in place of a number that could not be measured or computed.
func isNoNumber(text string) bool {
	return plain.StandsForFailure(text) || formulaError().MatchString(text)
}

// isWord reports whether a cell speaks against its column being one of numbers.
// A failure does not, however many runs failed, and nor does the label of a summary.
func (t *table) isWord(text string) bool {
	_, _, isNumber := t.mark.Quantity(text)
	if isNumber || plain.IsMissing(text) {
		return false
	}

	found, isLabel := labelIn(text)
	isSummary := isLabel && found.isWhole
	return !isSummary && !isNoNumber(text)
}
