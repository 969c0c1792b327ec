// Package settings compares, orders and names configurations. A configuration
// is a [record.Fields]: the settings under which something was measured.
//
// [Key] tells whether two configurations are the same, [Compare] puts them in
// order, and [Label] gives each a short name made of what sets it apart from the
// others. Start reading at label.go.
package settings

import (
	"encoding/binary"
	"slices"
	"strings"

	"bx/pkg/record"
)

// These capacities hold a usual configuration, so that making its key needs no
// scratch space on the heap.
const (
	usualKeyBytes = 256
	usualFields   = 32
)

// Key is equal for two configurations exactly when they hold the same settings,
// in whatever order, apart from the keys left out.
func Key(fields record.Fields, without ...string) string {
	buffer := make([]byte, 0, usualKeyBytes)
	return string(AppendKey(buffer, fields, without...))
}

// AppendKey appends the [Key] to dst.
func AppendKey(dst []byte, fields record.Fields, without ...string) []byte {
	// The positions are sorted, and not the fields, which belong to the caller.
	order := make([]int, 0, usualFields)
	leftOut := NewKeySet(without)
	for i := range fields {
		if !leftOut.Has(fields[i].Key) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return strings.Compare(fields[a].Key, fields[b].Key)
	})

	for _, i := range order {
		dst = AppendSpelling(dst, fields[i:i+1])
	}
	return dst
}

// AppendSpelling is like [AppendKey], except that the order of the fields matters.
// It is quicker, since it sorts nothing.
func AppendSpelling(dst []byte, fields record.Fields) []byte {
	for i := range fields {
		dst = appendWithLength(dst, fields[i].Key)
		dst = appendWithLength(dst, fields[i].Value.String())
	}
	return dst
}

// appendWithLength puts the length before the text, so that no text can be
// mistaken for a separator.
func appendWithLength(dst []byte, text string) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(text)))
	return append(dst, text...)
}

// Family is equal for configurations that have the same keys, whatever their values.
func Family(fields record.Fields) string {
	keys := make([]string, len(fields))
	for i, field := range fields {
		keys[i] = field.Key
	}

	slices.Sort(keys)
	return strings.Join(keys, "\x00")
}

// Keys returns every key of the configurations, in the order first seen.
func Keys(configs []record.Fields) []string {
	var keys []string
	seen := map[string]bool{}
	for _, fields := range configs {
		for i, field := range fields {
			// Most configurations have the keys of the first, in the same order, which saves looking them up.
			isInPlace := i < len(keys) && keys[i] == field.Key
			if !isInPlace && !seen[field.Key] {
				seen[field.Key] = true
				keys = append(keys, field.Key)
			}
		}
	}
	return keys
}
