package settings

import (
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
	roleOf := Indexed(roles)
	varying := lists.Filter(columnsOf(configs), (*column).varies)
	columns := lists.Map(varying, func(c *column) *keyColumn { return newKeyColumn(c, roleOf.Get(c.key)) })

	// A key can only follow from one that has at least as many values.
	slices.SortStableFunc(columns, func(a, b *keyColumn) int { return b.distinct - a.distinct })

	isNeeded := func(c *keyColumn) bool { return slices.Contains(keep, c.key) }
	kept := keptColumns{inRow: make([][]int, len(configs))}
	for _, c := range lists.Filter(columns, isNeeded) {
		kept.add(c)
	}

	var dropped []string
	var dependents []Dependent
	for _, c := range columns {
		if isNeeded(c) {
			continue
		}

		candidates := kept.thatDecide(c)
		if slices.ContainsFunc(candidates, c.restates) {
			dropped = append(dropped, c.key)
			continue
		}

		on := slices.IndexFunc(candidates, func(other *keyColumn) bool {
			return c.isBetterStatedWith(other, len(columns))
		})
		if on < 0 {
			kept.add(c)
			continue
		}
		dropped = append(dropped, c.key)
		dependents = append(dependents, Dependent{Key: c.key, On: candidates[on].key})
	}

	unwanted := NewKeySet(dropped)
	shorter := lists.Map(configs, func(config record.Fields) record.Fields { return Without(config, unwanted) })
	return Label(shorter, roles), dependents
}

// keptColumns are the keys that stay in the labels.
type keptColumns struct {
	columns []*keyColumn
	// inRow holds, for each configuration, the indexes of the columns in which it has a value.
	inRow [][]int
}

func (k *keptColumns) add(c *keyColumn) {
	for _, row := range c.rows {
		k.inRow[row] = append(k.inRow[row], len(k.columns))
	}
	k.columns = append(k.columns, c)
}

// thatDecide returns, in order, the columns from which c follows. Any such column tells apart two
// configurations that c tells apart, so only the keys of those two need trying, however many the others have.
func (k *keptColumns) thatDecide(c *keyColumn) (columns []*keyColumn) {
	first, second := c.rows[0], c.unlikeRow()

	indexes := k.inRow[first]
	if !slices.Equal(indexes, k.inRow[second]) {
		indexes = slices.Concat(indexes, k.inRow[second])
		slices.Sort(indexes)
		indexes = slices.Compact(indexes)
	}

	for _, i := range indexes {
		if c.followsFrom(k.columns[i]) {
			columns = append(columns, k.columns[i])
		}
	}
	return columns
}
