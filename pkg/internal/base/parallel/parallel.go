// Package parallel spreads work over the cores without changing its order.
//
// [Map] takes a sequence of inputs and gives the sequence of their results, so that
// output is the same on any number of cores. [Each] changes a slice's items in place.
package parallel

import (
	"iter"
	"runtime"
	"slices"
)

const (
	// aheadPerCore is how many inputs Map keeps under way for each core, so that
	// one slow input does not leave the other cores idle.
	aheadPerCore = 2
	// maxAhead bounds the memory that waiting results take on a large machine.
	maxAhead = 16
	// batchSize is how many items Each gives to one goroutine.
	batchSize = 64
)

// Map yields work's result for each input, in the inputs' order. Only a few are
// under way at once. Inputs are taken, and results given, on the caller's goroutine.
//
// When the loop over the results ends, even early, no work is running any more.
// The caller may then reuse whatever the work reads.
func Map[In, Out any](inputs iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		ahead := min(aheadPerCore*runtime.GOMAXPROCS(0), maxAhead)

		var pending queue[Out]
		defer pending.drain()

		for input := range inputs {
			pending.start(func() Out { return work(input) })
			if len(pending) <= ahead {
				continue
			}
			if !yield(pending.next()) {
				return
			}
		}

		for len(pending) > 0 {
			if !yield(pending.next()) {
				return
			}
		}
	}
}

// A queue holds the results of work that has been started, oldest first.
type queue[Out any] []chan Out

// start runs work on a goroutine of its own.
func (q *queue[Out]) start(work func() Out) {
	result := make(chan Out, 1)
	go func() { result <- work() }()
	*q = append(*q, result)
}

// next waits for the oldest result, and removes it.
func (q *queue[Out]) next() Out {
	oldest := (*q)[0]
	*q = (*q)[1:]
	return <-oldest
}

// drain waits for all the work, and discards its results.
func (q *queue[Out]) drain() {
	for len(*q) > 0 {
		q.next()
	}
}

// Each calls work for every item, and returns when all are done.
func Each[T any](items []T, work func(*T)) {
	workOnBatch := func(batch []T) struct{} {
		for i := range batch {
			work(&batch[i])
		}
		return struct{}{}
	}

	for range Map(slices.Chunk(items, batchSize), workOnBatch) {
		// There are no results to use.
	}
}
