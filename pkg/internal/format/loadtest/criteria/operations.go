package criteria

import (
	"cmp"
	"slices"
	"sort"
)

// Second is one second in microseconds, the unit of every time in this package.
const Second = 1_000_000

// An Op is one finished operation. It holds no pointers, since a test may have millions.
type Op struct {
	Start, End int64
	// Type is an index into the test's [Types].
	Type int32
	// User counts from 1, and is 0 where it is unknown.
	User int32
	// Dropped is how many iterations an Op of the class Drop stands for.
	Dropped int32
	OK      bool
}

// SortByEnd puts operations in the order that the rest of this package expects.
func SortByEnd(ops []Op) {
	slices.SortFunc(ops, func(a, b Op) int { return cmp.Compare(a.End, b.End) })
}

// Between returns the operations that end between two times, both included.
// The operations must be sorted by their ends.
func Between(ops []Op, from, to int64) []Op {
	first := sort.Search(len(ops), func(i int) bool { return ops[i].End >= from })
	rest := ops[first:]

	count := sort.Search(len(rest), func(i int) bool { return rest[i].End > to })
	return rest[:count]
}

// Sample returns the operations in the sample of a stable step. They must be sorted by their ends.
func (s *Set) Sample(ops []Op, outcome Outcome) []Op {
	if s.ExcludesStart {
		return Between(ops, outcome.StableAt+1, outcome.End)
	}
	return Between(ops, outcome.StableAt, outcome.End)
}

// Rate returns a count per second over the given microseconds, or 0 if no time passed.
func Rate(count int, micros int64) float64 {
	if micros <= 0 {
		return 0
	}
	seconds := float64(micros) / Second
	return float64(count) / seconds
}
