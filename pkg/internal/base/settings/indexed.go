package settings

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// maxSearched is the length up to which searching a list is quicker than making an index of it.
const maxSearched = 16

// An IndexedMap is a [record.Map] whose keys are found in constant time, however many there are.
// It is for loops that look up about as many keys as the map has. The zero value is an empty map.
type IndexedMap[V any] struct {
	entries record.Map[V]
	// positions is nil while the map is short.
	positions map[string]int
}

// Indexed indexes a map. It does not copy the entries, so [IndexedMap.Set] may change them.
func Indexed[V any](entries record.Map[V]) IndexedMap[V] {
	m := IndexedMap[V]{entries: entries}
	m.indexIfLong()
	return m
}

func (m *IndexedMap[V]) indexIfLong() {
	if len(m.entries) <= maxSearched {
		return
	}

	keys := lists.Map(m.entries, func(entry record.Entry[V]) string { return entry.Key })
	m.positions = lists.Positions(keys)
}

// position returns the index of a key's entry, and whether there is one.
func (m IndexedMap[V]) position(key string) (int, bool) {
	if m.positions != nil {
		i, found := m.positions[key]
		return i, found
	}

	for i := range m.entries {
		if m.entries[i].Key == key {
			return i, true
		}
	}
	return 0, false
}

// Lookup returns the value of key and whether there is one.
func (m IndexedMap[V]) Lookup(key string) (value V, ok bool) {
	i, found := m.position(key)
	if !found {
		return value, false
	}
	return m.entries[i].Value, true
}

// Get returns the value of key, or the zero value.
func (m IndexedMap[V]) Get(key string) V {
	value, _ := m.Lookup(key)
	return value
}

// Set replaces the value of key, or adds it at the end. Unlike [record.Map.Set], it also stores an absent value.
func (m *IndexedMap[V]) Set(key string, value V) {
	i, found := m.position(key)
	if found {
		m.entries[i].Value = value
		return
	}

	m.entries = append(m.entries, record.Entry[V]{Key: key, Value: value})
	if m.positions == nil {
		m.indexIfLong()
	} else {
		m.positions[key] = len(m.entries) - 1
	}
}

// Entries returns the map, with its keys in the order in which they were first set.
func (m IndexedMap[V]) Entries() record.Map[V] {
	return m.entries
}

// A KeySet tells in constant time whether a key is one of a list, however long that is.
type KeySet struct {
	// Only one of these is set, by the length of the list.
	few  []string
	many map[string]bool
}

// NewKeySet makes a set of the keys.
func NewKeySet(keys []string) KeySet {
	if len(keys) <= maxSearched {
		return KeySet{few: keys}
	}
	return KeySet{many: lists.Set(keys)}
}

// Has reports whether the key is in the set.
func (s KeySet) Has(key string) bool {
	if s.many != nil {
		return s.many[key]
	}
	return slices.Contains(s.few, key)
}

// Without returns a copy of the configuration that lacks the keys in the set.
func Without(config record.Fields, unwanted KeySet) record.Fields {
	return slices.DeleteFunc(slices.Clone(config), func(field setting) bool { return unwanted.Has(field.Key) })
}

// Only returns the settings of the configuration whose keys are in the set.
func Only(config record.Fields, wanted KeySet) record.Fields {
	return lists.Filter(config, func(field setting) bool { return wanted.Has(field.Key) })
}
