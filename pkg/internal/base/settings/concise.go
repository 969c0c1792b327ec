package settings

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

const (
	// fewLabelKeys is how many keys make a label that is short enough as it is.
	fewLabelKeys = 2
	// maxValueLength is the length beyond which a value is better stated once than in every label.
	maxValueLength = 40
)

// A Dependent is a key whose values pair off with those of another, as a model's size may with its name.
type Dependent struct {
	Key string
	On  string
}

// Concise is like [Label], but leaves out the keys that add nothing to a label. One
// that always equals another is simply dropped. Those that pair off with another
// are returned, so that they can be stated once. The keys in keep always stay.
func Concise(configs []record.Fields, roles record.Roles, keep ...string) (Labels, []Dependent) {
	_, differing := splitShared(configs)
	columns := lists.Map(differing, func(key string) keyColumn { return newKeyColumn(configs, key) })

	isNeeded := func(column keyColumn) bool { return slices.Contains(keep, column.key) }
	kept := lists.Filter(columns, isNeeded)

	var dropped []string
	var dependents []Dependent
	for _, column := range columns {
		on := slices.IndexFunc(kept, column.pairsOffWith)
		switch {
		case isNeeded(column):
			continue
		case slices.ContainsFunc(kept, column.equals):
			dropped = append(dropped, column.key)
		case on >= 0 && column.isBetterStatedOnce(len(columns)):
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
}

func newKeyColumn(configs []record.Fields, key string) keyColumn {
	values := lists.Map(configs, func(config record.Fields) string { return config.Get(key).String() })
	return keyColumn{key: key, values: values, distinct: len(lists.Distinct(values))}
}

// isBetterStatedOnce reports whether the key burdens labels that have so many keys.
func (c keyColumn) isBetterStatedOnce(keys int) bool {
	isLong := slices.ContainsFunc(c.values, func(value string) bool { return len(value) > maxValueLength })
	repeats := 2*c.distinct <= len(c.values)
	return isLong || (repeats && keys > fewLabelKeys)
}

func (c keyColumn) equals(other keyColumn) bool {
	return slices.Equal(c.values, other.values)
}

// pairsOffWith reports whether each value of one key always comes with the same value of the other.
func (c keyColumn) pairsOffWith(other keyColumn) bool {
	if c.distinct != other.distinct {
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
