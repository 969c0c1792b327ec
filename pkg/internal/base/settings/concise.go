package settings

import (
	"regexp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

const (
	// fewLabelKeys is how many keys make a label that is short enough as it is.
	fewLabelKeys = 2
	// manyLabelKeys is the number beyond which a label gives up every key that it can.
	manyLabelKeys = 6
	// maxValueLength is the length beyond which a value is better stated once than in every label.
	maxValueLength = 40
)

// A Dependent is a key whose value follows from that of another, as a model's size does from its name.
type Dependent struct {
	Key string
	On  string
}

// Concise is like [Label], but leaves out the keys that add nothing to a label. One
// that restates another is simply dropped. Those that follow from another are
// returned, so that they can be stated once. The keys in keep always stay.
func Concise(configs []record.Fields, roles record.Roles, keep ...string) (Labels, []Dependent) {
	_, differing := splitShared(configs)
	columns := lists.Map(differing, func(key string) keyColumn { return newKeyColumn(configs, key, roles) })

	// A key can only follow from one that has at least as many values.
	slices.SortStableFunc(columns, func(a, b keyColumn) int { return b.distinct - a.distinct })

	isNeeded := func(column keyColumn) bool { return slices.Contains(keep, column.key) }
	kept := lists.Filter(columns, isNeeded)

	var dropped []string
	var dependents []Dependent
	for _, column := range columns {
		on := slices.IndexFunc(kept, func(other keyColumn) bool {
			return column.isBetterStatedWith(other, len(columns))
		})
		switch {
		case isNeeded(column):
			continue
		case slices.ContainsFunc(kept, column.restates):
			dropped = append(dropped, column.key)
		case on >= 0:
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
	role     string
	values   []string
	distinct int
}

func newKeyColumn(configs []record.Fields, key string, roles record.Roles) keyColumn {
	values := lists.Map(configs, func(config record.Fields) string { return config.Get(key).String() })
	return keyColumn{key: key, role: roles.Get(key), values: values, distinct: len(lists.Distinct(values))}
}

var numberInText = regexp.MustCompile(`\d+(\.\d+)?`)

// restates reports whether the key always equals the other, or only spells out its number, as "c32" does for 32.
func (c keyColumn) restates(other keyColumn) bool {
	if c.distinct != other.distinct {
		return false
	}
	if slices.Equal(c.values, other.values) {
		return true
	}

	patterns := lists.Map(lists.Indexes(c.values), func(i int) string {
		return numberInText.ReplaceAllStringFunc(c.values[i], func(number string) string {
			if number == other.values[i] {
				return "\x00"
			}
			return number
		})
	})
	return len(lists.Distinct(patterns)) == 1
}

// isBetterStatedWith reports whether the key should leave labels that have so
// many keys, to be stated once for each value of the other.
func (c keyColumn) isBetterStatedWith(other keyColumn, keys int) bool {
	if !c.followsFrom(other) {
		return false
	}

	isLong := slices.ContainsFunc(c.values, func(value string) bool { return len(value) > maxValueLength })
	repeats := 2*other.distinct <= len(other.values)
	if c.distinct == other.distinct {
		return isLong || (repeats && keys > fewLabelKeys)
	}

	// Rows that did different work must not look alike.
	isWork := c.role == record.RoleWorkload || c.role == record.RoleSize || c.role == record.RoleLoad
	return repeats && keys > manyLabelKeys && !isWork
}

// followsFrom reports whether each value of the other key always comes with the same value of this one.
func (c keyColumn) followsFrom(other keyColumn) bool {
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
