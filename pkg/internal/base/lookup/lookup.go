// Package lookup answers many questions about one of a record's maps or lists.
//
// Those keep their order, and are searched from the start. That is quickest for the few keys of
// a usual record, but asking for each of thousands takes quadratic time. [In] and [Among] take
// a map or a list, and give a function that is quick at either size.
package lookup

import (
	"slices"

	"bx/pkg/record"
)

// maxSearched is the length up to which searching is quicker than building an index.
const maxSearched = 32

// In returns a function that does what the map's Get does. The map must not change while that is in use.
func In[V any](m record.Map[V]) func(key string) V {
	if len(m) <= maxSearched {
		return m.Get
	}

	index := make(map[string]V, len(m))
	for _, entry := range slices.Backward(m) {
		index[entry.Key] = entry.Value
	}
	return func(key string) V { return index[key] }
}

// Among returns a function that reports whether the list has a name.
func Among(names []string) func(name string) bool {
	if len(names) <= maxSearched {
		return func(name string) bool { return slices.Contains(names, name) }
	}

	index := make(map[string]bool, len(names))
	for _, name := range names {
		index[name] = true
	}
	return func(name string) bool { return index[name] }
}
