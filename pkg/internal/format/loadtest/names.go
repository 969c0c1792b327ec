package loadtest

import "strings"

// A nameTable numbers names from 0, in the order in which they first appear.
// It lets each of millions of operations hold a small number in place of a string.
type nameTable struct {
	names   []string
	numbers map[string]int32
}

// number returns the number of a name, and gives it the next one if it is new.
func (t *nameTable) number(name string) int32 {
	if number, known := t.numbers[name]; known {
		return number
	}
	if t.numbers == nil {
		t.numbers = map[string]int32{}
	}

	// The name is part of a line, which would otherwise stay in memory with it.
	name = strings.Clone(name)
	number := int32(len(t.names))
	t.numbers[name] = number
	t.names = append(t.names, name)
	return number
}
