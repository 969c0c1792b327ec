package settings

import (
	"slices"

	"bx/pkg/record"
)

// A column is the values of one key in some configurations, which are its rows. It holds only the rows that
// have a value, so that configurations with unlike keys do not make a table that is nearly all empty.
type column struct {
	key string
	// rows is in ascending order, and values has the value in each.
	rows   []int
	values []record.Value
	// height is the number of configurations, with a value or without.
	height int
}

// columnsOf returns a column for each key that has a value somewhere, in the order first seen.
func columnsOf(configs []record.Fields) []*column {
	var columns IndexedMap[*column]
	for row, config := range configs {
		for i, field := range config {
			// Most configurations have the keys of the first, in the same order, which saves looking them up.
			known := columns.Entries()
			if i < len(known) && known[i].Key == field.Key {
				known[i].Value.add(row, field.Value)
				continue
			}

			c, found := columns.Lookup(field.Key)
			if !found {
				c = &column{key: field.Key, height: len(configs)}
				columns.Set(field.Key, c)
			}
			c.add(row, field.Value)
		}
	}

	var filled []*column
	for _, entry := range columns.Entries() {
		if len(entry.Value.rows) > 0 {
			filled = append(filled, entry.Value)
		}
	}
	return filled
}

// add gives a row its value. Rows come in order, and the first value of each counts.
func (c *column) add(row int, value record.Value) {
	hasValue := len(c.rows) > 0 && c.rows[len(c.rows)-1] == row
	if hasValue || value.Absent() {
		return
	}

	c.rows = append(c.rows, row)
	c.values = append(c.values, value)
}

// isFull reports whether every configuration has the key.
func (c *column) isFull() bool {
	return len(c.rows) == c.height
}

// indexOf returns the index of a row's value, and whether it has one.
func (c *column) indexOf(row int) (int, bool) {
	if c.isFull() {
		return row, true
	}
	return slices.BinarySearch(c.rows, row)
}

// at returns the text of the value in a row, or "".
func (c *column) at(row int) string {
	i, found := c.indexOf(row)
	if !found {
		return ""
	}
	return c.values[i].String()
}

// firstGap returns the first row without a value, in a column that is not full.
func (c *column) firstGap() int {
	for i, row := range c.rows {
		if row != i {
			return i
		}
	}
	return len(c.rows)
}

// unlikeRow returns a row whose value is not that of the first row with a value, or -1 if all rows agree.
func (c *column) unlikeRow() int {
	for i, row := range c.rows {
		// The first gap in the rows is a configuration without the key.
		if row != i || c.values[i].String() != c.values[0].String() {
			return i
		}
	}

	if c.isFull() {
		return -1
	}
	return len(c.rows)
}

// varies reports whether the configurations differ in the key.
func (c *column) varies() bool {
	return c.unlikeRow() >= 0
}

// splitShared returns the settings that all the configurations have, and the keys in which they differ.
func splitShared(configs []record.Fields) (shared record.Fields, differing []string) {
	for _, c := range columnsOf(configs) {
		if c.varies() {
			differing = append(differing, c.key)
		} else {
			shared = append(shared, setting{Key: c.key, Value: c.values[0]})
		}
	}
	return shared, differing
}

// Differing returns the keys in which the configurations differ, in the order first seen.
func Differing(configs []record.Fields) []string {
	_, differing := splitShared(configs)
	return differing
}
