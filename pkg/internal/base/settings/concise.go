package settings

import (
	"regexp"
	"slices"
	"strings"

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
	slices.SortStableFunc(columns, func(a, b *keyColumn) int { return b.distinct() - a.distinct() })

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

		candidates := kept.thatMayDecide(c)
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

// thatMayDecide returns, in order, the columns from which c could follow. Any such column tells apart two
// configurations that c tells apart, so only the keys of those two need trying, however many the others have.
func (k *keptColumns) thatMayDecide(c *keyColumn) []*keyColumn {
	first, second := c.rows[0], c.unlikeRow()

	indexes := k.inRow[first]
	if !slices.Equal(indexes, k.inRow[second]) {
		indexes = slices.Concat(indexes, k.inRow[second])
		slices.Sort(indexes)
		indexes = slices.Compact(indexes)
	}

	columns := lists.Map(indexes, func(i int) *keyColumn { return k.columns[i] })
	return slices.DeleteFunc(columns, func(other *keyColumn) bool { return other.at(first) == other.at(second) })
}

// A keyColumn is a column with what decides whether its key stays in the labels.
type keyColumn struct {
	*column
	role string
	// counts holds the number of rows with each value, and under "" the number without any.
	counts       map[string]int
	hasLongValue bool
}

func newKeyColumn(c *column, role string) *keyColumn {
	counts := map[string]int{}
	for _, value := range c.values {
		counts[value.String()]++
	}
	if !c.isFull() {
		counts[""] = c.height - len(c.rows)
	}

	isLong := func(value record.Value) bool { return len(value.String()) > maxValueLength }
	return &keyColumn{column: c, role: role, counts: counts, hasLongValue: slices.ContainsFunc(c.values, isLong)}
}

// distinct counts the different values. Having none counts as one of them.
func (c *keyColumn) distinct() int {
	return len(c.counts)
}

// restates reports whether the key always equals the other, or only spells out its number, as "c32" does for 32.
func (c *keyColumn) restates(other *keyColumn) bool {
	if c.distinct() != other.distinct() {
		return false
	}

	haveSameText := func(a, b record.Value) bool { return a.String() == b.String() }
	if slices.EqualFunc(c.values, other.values, haveSameText) && slices.Equal(c.rows, other.rows) {
		return true
	}
	if !c.isFull() {
		return false
	}

	pattern := withoutNumber(c.at(0), other.at(0))
	breaksPattern := func(row int) bool { return withoutNumber(c.at(row), other.at(row)) != pattern }
	return !slices.ContainsFunc(c.rows, breaksPattern)
}

var numberInText = regexp.MustCompile(`\d+(\.\d+)?`)

// withoutNumber puts a mark wherever the text holds the whole of the number.
func withoutNumber(text, number string) string {
	if !strings.Contains(text, number) {
		return text
	}

	return numberInText.ReplaceAllStringFunc(text, func(found string) string {
		if found == number {
			return "\x00"
		}
		return found
	})
}

// isBetterStatedWith reports whether the key should leave labels that have so
// many keys, to be stated once for each value of the other.
func (c *keyColumn) isBetterStatedWith(other *keyColumn, keys int) bool {
	repeats := 2*other.distinct() <= other.height
	if c.distinct() == other.distinct() {
		savesRoom := c.hasLongValue || (repeats && keys > fewLabelKeys)
		return savesRoom && c.followsFrom(other)
	}

	// Rows that did different work must not look alike.
	isWork := c.role == record.RoleWorkload || c.role == record.RoleSize || c.role == record.RoleLoad
	return repeats && keys > manyLabelKeys && !isWork && c.followsFrom(other)
}

// followsFrom reports whether each value of the other key always comes with the same value of this one.
func (c *keyColumn) followsFrom(other *keyColumn) bool {
	ownValueWith := map[string]string{}
	rowsOfThoseValues := 0
	for i, row := range c.rows {
		own, others := c.values[i].String(), other.at(row)
		earlier, found := ownValueWith[others]
		if !found {
			ownValueWith[others] = own
			rowsOfThoseValues += other.counts[others]
		} else if earlier != own {
			return false
		}
	}

	// If those values have further rows, they also come without this key.
	return rowsOfThoseValues == len(c.rows)
}
