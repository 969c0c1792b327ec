// Package lists holds the operations on slices that the standard library lacks.
//
// Each takes a slice, leaves it as it is, and gives a new one. Each keeps the order of
// its input, so that bx's output never depends on the order of a Go map.
package lists

import "slices"

// Map returns the result of convert for each item.
func Map[In, Out any](items []In, convert func(In) Out) []Out {
	converted := make([]Out, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter returns a new slice of the items that keep accepts.
func Filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Distinct returns the different items, in the order in which they first appear.
func Distinct[T comparable](items []T) []T {
	var distinct []T
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// Indexes returns the positions of the items, from 0.
func Indexes[T any](items []T) []int {
	indexes := make([]int, len(items))
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// Partition groups items by a key, keeping the order in which keys first appear.
func Partition[T any, K comparable](items []T, key func(T) K) [][]T {
	var parts [][]T
	partOfKey := map[K]int{}
	for _, item := range items {
		itemKey := key(item)
		i, seen := partOfKey[itemKey]
		if !seen {
			i = len(parts)
			partOfKey[itemKey] = i
			parts = append(parts, nil)
		}
		parts[i] = append(parts[i], item)
	}
	return parts
}

// Set returns the items as the keys of a map, for a loop that would otherwise search the list again and again.
func Set[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// Positions returns the index at which each item first appears.
func Positions[T comparable](items []T) map[T]int {
	positions := make(map[T]int, len(items))
	for i, item := range slices.Backward(items) {
		positions[item] = i
	}
	return positions
}

// AreOne reports whether two lists that are not empty are the very same memory.
func AreOne[T any](a, b []T) bool {
	return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0]
}
