package settings

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/natural"
	"bx/pkg/record"
)

// A setting is one key of a configuration, with its value.
type setting = record.Entry[record.Value]

// Compare orders configurations naturally, field by field.
func Compare(a, b record.Fields) int {
	return slices.CompareFunc(a, b, func(x, y setting) int {
		if x.Key != y.Key {
			return strings.Compare(x.Key, y.Key)
		}
		return CompareValues(x.Value, y.Value)
	})
}

// CompareValues orders values naturally, so that 2 comes before 10. An absent value comes last.
func CompareValues(a, b record.Value) int {
	switch {
	case a.Absent() && b.Absent():
		return 0
	case a.Absent():
		return 1
	case b.Absent():
		return -1
	}
	return natural.CompareValues(a.String(), b.String())
}

// Distinct returns the different values, in order, as a new slice.
func Distinct(values []record.Value) []record.Value {
	sorted := slices.Clone(values)
	slices.SortStableFunc(sorted, CompareValues)
	return slices.CompactFunc(sorted, func(a, b record.Value) bool {
		return a.String() == b.String()
	})
}

// AxisLast returns the fields with the axis moved to the end, so that [Compare]
// keeps the points of one axis together.
func AxisLast(fields record.Fields, axis string) record.Fields {
	value, found := fields.Lookup(axis)
	if !found || fields[len(fields)-1].Key == axis {
		return fields
	}
	return append(fields.Without(axis), setting{Key: axis, Value: value})
}
