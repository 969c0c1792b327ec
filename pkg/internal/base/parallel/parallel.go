// Package parallel spreads work over the cores without changing its order.
package parallel

import (
	"iter"
	"runtime"
	"slices"
)

// Map yields work's result for each input, in the inputs' order. Only a few are under way at once.
func Map[In, Out any](inputs iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		var pending []chan Out
		// Waiting for what is under way lets the caller reuse all that the work reads.
		defer func() {
			for _, result := range pending {
				<-result
			}
		}()
		next := func() bool {
			result := pending[0]
			pending = pending[1:]
			return yield(<-result)
		}
		for input := range inputs {
			result := make(chan Out, 1)
			go func() { result <- work(input) }()
			if pending = append(pending, result); len(pending) > min(2*runtime.GOMAXPROCS(0), 16) && !next() {
				return
			}
		}
		for len(pending) > 0 && next() {
		}
	}
}

// Each calls work for every item.
func Each[T any](items []T, work func(*T)) {
	for range Map(slices.Chunk(items, 64), func(part []T) bool {
		for i := range part {
			work(&part[i])
		}
		return true
	}) {
	}
}
