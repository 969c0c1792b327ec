package record

import (
	"fmt"
	"slices"

	"github.com/segmentio/encoding/json"

	"bx/pkg/internal/base/jsonscalar"
	"bx/pkg/internal/input/jsondoc"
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
	if v, ok := any(&value).(*Value); ok && v.Absent() {
		return
	}
	for i := range *m {
		if (*m)[i].Key == key {
			(*m)[i].Value = value
			return
		}
	}
	*m = append(*m, Entry[V]{key, value})
}

// Without returns a copy that lacks the given keys.
func (m Map[V]) Without(keys ...string) Map[V] {
	return slices.DeleteFunc(slices.Clone(m), func(e Entry[V]) bool { return slices.Contains(keys, e.Key) })
}

// MarshalJSON writes a JSON object.
func (m Map[V]) MarshalJSON() (out []byte, err error) {
	out = append(make([]byte, 0, 2+40*len(m)), '{')
	for i := range m {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(jsonscalar.AppendString(out, m[i].Key), ':')
		switch value := any(&m[i].Value).(type) {
		case *Value:
			out = value.append(out)
		case *float64:
			out = jsonscalar.AppendNumber(out, *value)
		case *string:
			out = jsonscalar.AppendString(out, *value)
		case *Series:
			out = value.append(out)
		default:
			if out, err = json.Append(out, value, 0); err != nil {
				return nil, err
			}
		}
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reads a JSON object.
func (m *Map[V]) UnmarshalJSON(data []byte) error {
	object := jsondoc.Parse(string(data))
	if object.Exists() && !object.IsObject() {
		return fmt.Errorf("want an object, got %.40s", data)
	}
	*m = make(Map[V], 0, min(len(data)/16, 16))
	var value V
	for key, node := range object.Members() {
		if !node.Exists() {
			continue
		}
		if err := decodeMember(&value, node); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		m.Set(key, value)
	}
	return nil
}

func decodeMember[V any](into *V, node jsondoc.Node) (err error) {
	switch value := any(into).(type) {
	case *Value:
		*value = valueOf(node)
	case *float64:
		var ok bool
		if *value, ok = node.Float(); !ok {
			err = fmt.Errorf("want a number, got %.40s", node.Raw())
		}
	case *string:
		*value = node.Text()
	case *Series:
		*value, err = parseSeries(node.Raw())
	default:
		var fresh V
		err = json.Unmarshal([]byte(node.Raw()), &fresh)
		*into = fresh
	}
	return err
}
