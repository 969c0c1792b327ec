package settings

import (
	"hash/maphash"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// A Table tells how many different configurations there would be without a key. Asking that about every key
// takes about as long as reading the configurations, where making each [Key] anew would take that long for each.
//
// It knows a configuration by its fingerprint, which is the sum of the hashes of its settings, so that leaving a
// key out is a subtraction. Two different configurations have the same one with a chance of 2⁻⁶⁴.
type Table struct {
	columns map[string]*column
	seed    maphash.Seed
	// fingerprints has one for each configuration, and present holds the different ones.
	fingerprints []uint64
	present      map[uint64]bool
}

// NewTable makes a table of configurations, which need not be different.
func NewTable(configs []record.Fields) *Table {
	t := &Table{
		columns:      map[string]*column{},
		seed:         maphash.MakeSeed(),
		fingerprints: make([]uint64, len(configs)),
		present:      map[uint64]bool{},
	}

	for _, c := range columnsOf(configs) {
		t.columns[c.key] = c
		for i, row := range c.rows {
			t.fingerprints[row] += t.hash(c, i)
		}
	}
	for _, fingerprint := range t.fingerprints {
		t.present[fingerprint] = true
	}
	return t
}

// hash returns the hash of the setting that the i-th value of a column makes.
func (t *Table) hash(c *column, i int) uint64 {
	return maphash.Comparable(t.seed, [2]string{c.key, c.values[i].String()})
}

// Values returns a key's value in each configuration that has one. The caller must not change them.
func (t *Table) Values(key string) []record.Value {
	c := t.columns[key]
	if c == nil {
		return nil
	}
	return c.values
}

// Texts returns the different values of a key as text, with "" if some configuration has none.
func (t *Table) Texts(key string) []string {
	texts := lists.Map(t.Values(key), record.Value.String)
	if len(texts) < len(t.fingerprints) {
		texts = append(texts, "")
	}
	return lists.Distinct(texts)
}

// Count returns the number of different configurations.
func (t *Table) Count() int {
	return len(t.present)
}

// CountWithout returns the number of different configurations that there would be without a key.
func (t *Table) CountWithout(key string) int {
	c := t.columns[key]
	if c == nil {
		return t.Count()
	}

	gone := map[uint64]bool{}
	added := map[uint64]bool{}
	for i, row := range c.rows {
		gone[t.fingerprints[row]] = true

		// What is left may equal a configuration that never had the key.
		rest := t.fingerprints[row] - t.hash(c, i)
		if !t.present[rest] {
			added[rest] = true
		}
	}
	return t.Count() - len(gone) + len(added)
}

// Needs reports whether some different configurations would be equal without a key.
func (t *Table) Needs(key string) bool {
	return t.CountWithout(key) < t.Count()
}

// Drop takes a key out of the table. The configurations that it was made of stay as they are.
func (t *Table) Drop(key string) {
	c := t.columns[key]
	if c == nil {
		return
	}

	delete(t.columns, key)
	for i, row := range c.rows {
		delete(t.present, t.fingerprints[row])
		t.fingerprints[row] -= t.hash(c, i)
		t.present[t.fingerprints[row]] = true
	}
}
