package settings

import (
	"cmp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// fewLabelKeys is how many keys make a label that is short enough as it is.
const fewLabelKeys = 2

// A Dependent is a key whose value follows from that of another, as a model's size does from its name.
type Dependent struct {
	Key string
	On  string
}

// Concise is like [Label], but leaves out the keys that add nothing to a label. One
// that always equals another is simply dropped. Those that follow from another
// are returned, so that they can be stated once. The keys in keep always stay.
func Concise(configs []record.Fields, roles record.Roles, keep ...string) (Labels, []Dependent) {
	_, differing := splitShared(configs)
	columns := lists.Map(differing, func(key string) keyColumn { return newKeyColumn(configs, key, keep) })

	// A key can only follow from one that has at least as many values.
	slices.SortStableFunc(columns, func(a, b keyColumn) int { return cmp.Compare(b.rank(), a.rank()) })

	var kept []keyColumn
	var dropped []string
	var dependents []Dependent
	for _, column := range columns {
		on := slices.IndexFunc(kept, column.followsFrom)
		switch {
		case column.isNeeded:
			kept = append(kept, column)
		case slices.ContainsFunc(kept, column.equals):
			dropped = append(dropped, column.key)
		case on >= 0 && len(columns) > fewLabelKeys:
			dropped = append(dropped, column.key)
			dependents = append(dependents, Dependent{Key: column.key, On: kept[on].key})
		default:
			kept = append(kept, column)
		}
	}

	shorter := lists.Map(configs, func(config record.Fields) record.Fields { return config.Without(dropped...) })
	return Label(shorter, roles), dependents
}

// A keyColumn is the value of one key in each configuration.
type keyColumn struct {
	key      string
	values   []string
	distinct int
	isNeeded bool
}

func newKeyColumn(configs []record.Fields, key string, keep []string) keyColumn {
	values := lists.Map(configs, func(config record.Fields) string { return config.Get(key).String() })
	return keyColumn{
		key:      key,
		values:   values,
		distinct: len(lists.Distinct(values)),
		isNeeded: slices.Contains(keep, key),
	}
}

// rank is highest for the keys that are kept in preference to others.
func (c keyColumn) rank() int {
	if c.isNeeded {
		return len(c.values) + 1
	}
	return c.distinct
}

func (c keyColumn) equals(other keyColumn) bool {
	return slices.Equal(c.values, other.values)
}

// followsFrom reports whether each value of the other key always comes with the same value of this one.
func (c keyColumn) followsFrom(other keyColumn) bool {
	// Anything follows from a key whose values hardly repeat, and stating it apart would save nothing.
	if 2*other.distinct > len(other.values) {
		return false
	}

	seen := map[string]string{}
	for i, value := range other.values {
		earlier, found := seen[value]
		if found && earlier != c.values[i] {
			return false
		}
		seen[value] = c.values[i]
	}
	return true
}
