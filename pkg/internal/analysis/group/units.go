package group

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
)

// reconcileUnits puts the columns in order, and merges those that hold one metric in
// different units. Where the units measure different things, the column stays
// apart as "name (unit)", with a note that says so.
func (b *bucket) reconcileUnits() {
	slices.SortFunc(b.columns, compareColumns)

	var columns []*column
	for _, sameMetric := range lists.Partition(b.columns, func(c *column) string { return c.name }) {
		first := sameMetric[0]
		columns = append(columns, first)

		for _, other := range sameMetric[1:] {
			if _, convertible := unit.Convert(1, other.unit, first.unit); convertible {
				b.mergeColumn(first, other)
				continue
			}

			other.name = fmt.Sprintf("%s (%s)", other.name, cmp.Or(other.unit, "no unit"))
			columns = append(columns, other)
			other.note = fmt.Sprintf("%s comes in units that cannot be converted, so %s is kept apart",
				first.name, other.name)
		}
	}

	b.columns = columns
}

// compareColumns orders metrics as their records do. Units sort in reverse,
// which puts a column without a unit after the others of its name.
func compareColumns(x, y *column) int {
	return cmp.Or(
		strings.Compare(x.firstMetric, y.firstMetric),
		cmp.Compare(x.position, y.position),
		strings.Compare(x.name, y.name),
		strings.Compare(y.unit, x.unit),
	)
}

// mergeColumn converts the values of a column, and the repeats behind them, into another's unit and moves them there.
func (b *bucket) mergeColumn(into, from *column) {
	convert := func(x float64) float64 {
		converted, _ := unit.Convert(x, from.unit, into.unit) // the caller has checked the units
		return converted
	}

	into.values = padded(into.values, len(from.values))
	for row, x := range from.values {
		if math.IsNaN(x) {
			continue
		}
		into.values[row] = convert(x)

		if b.origins != nil {
			repeats := b.origins[row].repeats.Get(from.name)
			for i, repeat := range repeats {
				repeats[i] = convert(repeat)
			}
		}
	}
}
