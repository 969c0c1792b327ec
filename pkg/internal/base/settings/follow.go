package settings

import (
	"regexp"
	"slices"
	"strings"

	"bx/pkg/record"
)

// A keyColumn is a column with what decides whether its key stays in the labels.
type keyColumn struct {
	*column
	role string
	// kinds has an entry for each of the column's values, and lacking is the kind of the rows without any.
	kinds   []*kind
	lacking *kind
	// distinct counts the different values. Having none counts as one of them.
	distinct     int
	hasLongValue bool
}

// A kind stands for all the rows of a column that have one value. Comparing kinds is much quicker than comparing texts.
type kind struct{ firstRow, rows int }

func newKeyColumn(values *column, role string) *keyColumn {
	c := &keyColumn{column: values, role: role}

	byText := map[string]*kind{}
	for i, value := range c.values {
		text := value.String()
		if byText[text] == nil {
			byText[text] = &kind{firstRow: c.rows[i]}
		}
		byText[text].rows++
		c.kinds = append(c.kinds, byText[text])
		c.hasLongValue = c.hasLongValue || len(text) > maxValueLength
	}

	c.distinct = len(byText)
	if !c.isFull() {
		c.lacking = &kind{firstRow: c.firstGap(), rows: c.height - len(c.rows)}
		c.distinct++
	}
	return c
}

func (c *keyColumn) kindAt(row int) *kind {
	i, found := c.indexOf(row)
	if !found {
		return c.lacking
	}
	return c.kinds[i]
}

// restates reports whether the key always equals the other, or only spells out its number, as "c32" does for 32.
func (c *keyColumn) restates(other *keyColumn) bool {
	if c.distinct != other.distinct {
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

// isBetterStatedWith reports whether a key that follows from the other should leave labels that
// have so many keys, to be stated once for each value of the other.
func (c *keyColumn) isBetterStatedWith(other *keyColumn, keys int) bool {
	repeats := 2*other.distinct <= other.height
	if c.distinct == other.distinct {
		return c.hasLongValue || (repeats && keys > fewLabelKeys)
	}

	// Rows that did different work must not look alike.
	isWork := c.role == record.RoleWorkload || c.role == record.RoleSize || c.role == record.RoleLoad
	return repeats && keys > manyLabelKeys && !isWork
}

// followsFrom reports whether each value of the other key always comes with the same value of this one.
func (c *keyColumn) followsFrom(other *keyColumn) bool {
	rowsOfThoseValues := 0
	for i, row := range c.rows {
		others := other.kindAt(row)
		if others.firstRow == row {
			rowsOfThoseValues += others.rows
		} else if c.kindAt(others.firstRow) != c.kinds[i] {
			return false
		}
	}

	// If those values have further rows, they also come without this key.
	return rowsOfThoseValues == len(c.rows)
}
