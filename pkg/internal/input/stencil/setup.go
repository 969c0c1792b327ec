package stencil

import "bx/pkg/record"

// A Setup stands for all the lines that have one key. From one of them to the next, nothing changes
// in its run but the values of the metrics, the name, the position, the time and the tags. The run has not failed.
type Setup struct {
	Run record.Run
	// Tagged holds the indexes of the tags in the run's meta.
	Tagged []int
	// index counts the setups that its memory had before it.
	index int
}

// Notes holds what a later stage has worked out for each setup, so that it need not do that for every line.
// It may forget a note. The zero value is ready for use.
type Notes[T any] struct {
	entries []entry[T]
}

type entry[T any] struct {
	owner *Setup
	note  T
}

// Of returns the place of a setup's note, which holds the zero value until it is set.
// The place is valid until the next call.
func (n *Notes[T]) Of(setup *Setup) *T {
	for len(n.entries) <= setup.index {
		n.entries = append(n.entries, entry[T]{})
	}

	e := &n.entries[setup.index]
	if e.owner != setup {
		*e = entry[T]{owner: setup}
	}
	return &e.note
}
