// Package memo remembers what a slow function says of a name.
//
// The files of one tree have the same few keys and metrics, and each is judged once for every run.
package memo

import (
	"strings"
	"sync"
	"sync/atomic"
)

// maxNames bounds the memory for an input in which every name is new.
const maxNames = 4096

// ByName returns a function that gives what judge gives, which must depend on the name alone.
// Any goroutine may call it.
func ByName[T any](judge func(name string) T) func(name string) T {
	var known sync.Map
	var count atomic.Int64

	return func(name string) T {
		if answer, found := known.Load(name); found {
			return answer.(T)
		}
		if count.Add(1) > maxNames {
			return judge(name)
		}

		// The name may be part of a whole block of input, which it would keep in memory.
		kept := strings.Clone(name)
		answer := judge(kept)
		known.Store(kept, answer)
		return answer
	}
}
