package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"bx/pkg/internal/base/jsoncodec"
	"bx/pkg/internal/base/parse"
)

// An Entry is one member of a [Map].
type Entry[V any] struct {
	Key   string
	Value V
}

// A Map is a JSON object that keeps the order of its keys. Null members are absent.
type Map[V any] []Entry[V]

// Fields are settings by name.
type Fields = Map[Value]

// Lookup returns the value of key and whether there is one.
func (m Map[V]) Lookup(key string) (value V, ok bool) {
	for i := range m {
		if m[i].Key == key {
			return m[i].Value, true
		}
	}
	return value, false
}

// Get returns the value of key, or the zero value.
func (m Map[V]) Get(key string) V {
	value, _ := m.Lookup(key)
	return value
}

// Set replaces the value of key, or adds it at the end. An absent [Value] changes nothing.
func (m *Map[V]) Set(key string, value V) {
	if isAbsent(&value) {
		return
	}

	entries := *m
	for i := range entries {
		if entries[i].Key == key {
			entries[i].Value = value
			return
		}
	}
	*m = append(*m, Entry[V]{Key: key, Value: value})
}

// Without returns a copy that lacks the given keys.
func (m Map[V]) Without(keys ...string) Map[V] {
	isUnwanted := func(entry Entry[V]) bool { return slices.Contains(keys, entry.Key) }
	return slices.DeleteFunc(slices.Clone(m), isUnwanted)
}

// MarshalJSON writes a JSON object.
func (m Map[V]) MarshalJSON() ([]byte, error) { return marshal(codecOfMap[V](), m) }

// UnmarshalJSON reads a JSON object.
func (m *Map[V]) UnmarshalJSON(data []byte) error { return unmarshal(codecOfMap[V](), data, m) }

// codecOfMap returns the codec for maps of V, which may be any type.
func codecOfMap[V any]() *jsoncodec.Codec[Map[V]] {
	// These maps differ from what encoding/json would make of their values.
	for _, candidate := range [...]any{fieldsCodec, floatMapCodec, stringMapCodec, seriesMapCodec} {
		codec, fits := candidate.(*jsoncodec.Codec[Map[V]])
		if fits {
			return codec
		}
	}
	return mapCodec(readForeign[V], writeForeign[V])
}

// mapCodec returns the codec of a map, given the functions that read and write its values.
func mapCodec[V any](read func(*jsoncodec.Reader) V, write func(*jsoncodec.Writer, V)) *jsoncodec.Codec[Map[V]] {
	return &jsoncodec.Codec[Map[V]]{
		Read:    func(r *jsoncodec.Reader, into *Map[V]) { *into = readMap(r, read) },
		Write:   func(w *jsoncodec.Writer, m *Map[V]) { writeMap(w, *m, write) },
		IsEmpty: func(m *Map[V]) bool { return len(*m) == 0 },
	}
}

const (
	// smallMapSize is the room that a decoded map starts with.
	smallMapSize = 4
	// largeMapSize is the length from which looking up a key is quicker than searching for it.
	largeMapSize = 128
)

// readMap reads an object, or null as an empty map.
func readMap[V any](r *jsoncodec.Reader, read func(*jsoncodec.Reader) V) Map[V] {
	if r.Null() {
		return Map[V]{}
	}
	if r.Peek() != '{' {
		r.Fail(fmt.Errorf("want an object, got %.40s", r.Raw()))
		return nil
	}

	m := make(Map[V], 0, smallMapSize)
	var seen map[string]bool
	for key := range r.Members() {
		if r.Null() {
			continue
		}

		value := read(r)
		if r.Err() != nil {
			r.NoteKey(key)
			continue
		}

		// Set searches for the key, which in a large map would take quadratic time.
		if len(m) == largeMapSize && seen == nil {
			seen = m.keySet()
		}
		if seen == nil || seen[key] || isAbsent(&value) {
			m.Set(key, value)
			continue
		}
		seen[key] = true
		m = append(m, Entry[V]{Key: key, Value: value})
	}
	return m
}

func (m Map[V]) keySet() map[string]bool {
	keys := map[string]bool{}
	for i := range m {
		keys[m[i].Key] = true
	}
	return keys
}

func isAbsent[V any](value *V) bool {
	setting, isSetting := any(value).(*Value)
	return isSetting && setting.Absent()
}

func writeMap[V any](w *jsoncodec.Writer, m Map[V], write func(*jsoncodec.Writer, V)) {
	w.Byte('{')
	for i := range m {
		w.Key(m[i].Key)
		write(w, m[i].Value)
	}
	w.Byte('}')
}

// readAnyNumber reads a metric's value, which people's own scripts may have written as a string.
func readAnyNumber(r *jsoncodec.Reader) float64 {
	x, ok := r.TryFloat()
	if ok {
		return x
	}

	raw := r.Raw()
	x, ok = numberIn(gjson.Parse(raw))
	if !ok {
		r.Fail(fmt.Errorf("want a number, got %.40s", raw))
	}
	return x
}

// numberIn returns the finite number that a JSON number or string holds, if it holds one.
func numberIn(value gjson.Result) (float64, bool) {
	if value.Type == gjson.Number {
		return value.Num, isFinite(value.Num)
	}
	return parse.Number(strings.TrimSpace(value.Str))
}

// readAnyText reads a string's content, or any other value as compact JSON.
func readAnyText(r *jsoncodec.Reader) string {
	switch r.Peek() {
	case '"':
		return r.Text()
	case '{', '[':
		return r.Copy(gjson.Get(r.Raw(), "@ugly").Raw)
	}
	return r.Copy(r.Raw())
}
