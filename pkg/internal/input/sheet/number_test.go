package sheet

import (
	"math"
	"testing"
)

func TestQuantitiesUnderEachMark(t *testing.T) {
	for _, test := range []struct {
		mark Mark
		cell string
		want float64
		unit string
	}{
		{mark: point, cell: "1.5e3", want: 1500},
		{mark: point, cell: "1,234.5", want: 1234.5},
		{mark: point, cell: "12,34,567", want: 1234567},
		{mark: point, cell: "1'234", want: 1234},
		{mark: point, cell: `="12"`, want: 12},
		{mark: point, cell: "−3", want: -3},
		{mark: point, cell: "12 ms", want: 12, unit: "ms"},
		{mark: comma, cell: "1.234", want: 1234},
		{mark: comma, cell: "1\u202f234,5", want: 1234.5},
		{mark: comma, cell: "3,5%", want: 3.5, unit: "%"},
	} {
		got, unitName, ok := test.mark.Quantity(test.cell)
		if !ok || got != test.want || unitName != test.unit {
			t.Errorf("%q under %c: got %v %q, %t", test.cell, test.mark, got, unitName, ok)
		}
	}
}

func TestOtherCellsAreNoNumberAndNeverZero(t *testing.T) {
	for _, cell := range []string{"", "word", "8B", "1,23,4", "1.2.3", "2026-03-01", "-"} {
		got, _, _ := point.Quantity(cell)
		if LooksNumeric(cell) || !math.IsNaN(got) {
			t.Errorf("%q is read as %v", cell, got)
		}
	}
}

func TestTheDecimalMarkIsInferredOrDoubted(t *testing.T) {
	for _, test := range []struct {
		cells     []string
		delimiter rune
		// want is 0 where there should be an error.
		want      Mark
		doubted   bool
		wantWhole Mark
	}{
		{cells: []string{"12", "a.b"}, delimiter: ';', want: point, wantWhole: point},
		{cells: []string{"1,234", "1.5"}, delimiter: ';', want: point, wantWhole: point},
		{cells: []string{"1.234", "1,5"}, delimiter: '\t', want: comma, wantWhole: comma},
		{cells: []string{"1.234"}, delimiter: ',', want: point, wantWhole: point},
		{cells: []string{"1.234"}, delimiter: ';', want: point, doubted: true, wantWhole: comma},
		{cells: []string{"1,234"}, delimiter: ',', want: point, doubted: true, wantWhole: point},
		{cells: []string{"1,234", "1.234"}, delimiter: ';', want: comma, doubted: true, wantWhole: point},
		{cells: []string{"1,234"}, delimiter: '\t', want: 0, wantWhole: point},
	} {
		layout := &Layout{Delimiter: test.delimiter, Sample: [][]string{test.cells}}

		mark, doubt, err := layout.Decimal()
		if mark != test.want || (doubt != "") != test.doubted || (err != nil) != (test.want == 0) {
			t.Errorf("%q between %q: got %q, %q, %v", test.cells, test.delimiter, mark, doubt, err)
		}
		if whole := layout.WholeDecimal(); whole != test.wantWhole {
			t.Errorf("%q between %q: got %q for whole numbers", test.cells, test.delimiter, whole)
		}
	}
}
