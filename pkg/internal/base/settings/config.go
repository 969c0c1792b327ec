// Package settings compares, orders and names configurations.
package settings

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"bx/pkg/internal/base/natural"
	"bx/pkg/record"
)

// Key is equal for two configurations exactly when they hold the same settings,
// in whatever order, apart from the keys left out.
func Key(fields record.Fields, without ...string) string {
	return string(AppendKey(make([]byte, 0, 256), fields, without...))
}

// AppendKey appends the [Key] to dst.
func AppendKey(dst []byte, fields record.Fields, without ...string) []byte {
	order := make([]int, 0, 32)
	for i := range fields {
		if !slices.Contains(without, fields[i].Key) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(fields[a].Key, fields[b].Key) })
	for _, i := range order {
		dst = AppendSpelling(dst, fields[i:i+1])
	}
	return dst
}

// AppendSpelling is AppendKey for which the order of the fields matters.
func AppendSpelling(dst []byte, fields record.Fields) []byte {
	for i := range fields {
		key, value := fields[i].Key, fields[i].Value.String()
		dst = append(binary.AppendUvarint(dst, uint64(len(key))), key...)
		dst = append(binary.AppendUvarint(dst, uint64(len(value))), value...)
	}
	return dst
}

// AxisLast returns the fields with the axis moved to the end, so that Compare
// keeps the points of one axis together.
func AxisLast(fields record.Fields, axis string) record.Fields {
	value, ok := fields.Lookup(axis)
	if !ok || fields[len(fields)-1].Key == axis {
		return fields
	}
	return append(fields.Without(axis), record.Entry[record.Value]{Key: axis, Value: value})
}

// Compare orders configurations naturally, field by field.
func Compare(a, b record.Fields) int {
	return slices.CompareFunc(a, b, func(x, y record.Entry[record.Value]) int {
		if x.Key != y.Key {
			return strings.Compare(x.Key, y.Key)
		}
		return CompareValues(x.Value, y.Value)
	})
}

// CompareValues orders settings naturally, with an absent one last.
func CompareValues(a, b record.Value) int {
	if a.Absent() || b.Absent() {
		return cmp.Compare(len(b.String()), len(a.String()))
	}
	return natural.CompareValues(a.String(), b.String())
}

// Distinct returns the different values, in order. It may reorder values.
func Distinct(values []record.Value) []record.Value {
	slices.SortStableFunc(values, CompareValues)
	return slices.CompactFunc(values, func(a, b record.Value) bool { return a.String() == b.String() })
}

// Keys returns every key of the configurations, in the order first seen.
func Keys(configs []record.Fields) []string {
	var keys []string
	seen := map[string]bool{}
	for _, fields := range configs {
		for _, field := range fields {
			if !seen[field.Key] {
				seen[field.Key] = true
				keys = append(keys, field.Key)
			}
		}
	}
	return keys
}
