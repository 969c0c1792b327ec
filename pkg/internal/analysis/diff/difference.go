package diff

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// A difference is a key, and the value that each side has of it.
type difference struct {
	key         string
	base, other record.Value
}

// maxValueLength is the length of the longest value that a message shows.
const maxValueLength = 48

// String gives the key and its values, as in "build (x, y)", or the key alone if a value is too long.
func (d difference) String() string {
	if isLong(d.base.String()) || isLong(d.other.String()) {
		return d.key
	}
	return fmt.Sprintf("%s (%s, %s)", d.key, spell(d.base), spell(d.other))
}

func spell(value record.Value) string {
	if value.Absent() {
		return "none"
	}
	return value.String()
}

func isLong(text string) bool {
	return utf8.RuneCountInString(text) > maxValueLength || strings.Contains(text, "\n")
}

// isReal reports whether the values differ. They need not, if one is config and the other meta.
func (d difference) isReal() bool {
	return d.base.String() != d.other.String()
}

// exceeds reports whether the larger value is over so many times the smaller. Values that are no numbers always are.
func (d difference) exceeds(ratio float64) bool {
	base, baseIsNumber := d.base.Float()
	other, otherIsNumber := d.other.Float()
	return !baseIsNumber || !otherIsNumber || max(base, other) > ratio*min(base, other)
}

type differences []difference

func (ds differences) keys() []string {
	return lists.Map(ds, func(d difference) string { return d.key })
}

func (ds differences) real() differences {
	return lists.Filter(ds, difference.isReal)
}

// oneOfEachKey keeps the first difference in each key.
func (ds differences) oneOfEachKey() differences {
	byKey := lists.Partition(ds, func(d difference) string { return d.key })
	return lists.Map(byKey, func(same []difference) difference { return same[0] })
}

// list words at most limit of the differences.
func (ds differences) list(limit int) string {
	return phrase.List(lists.Map(ds, difference.String), limit)
}

// note returns the flag that tells of the differences, if there are any.
func (ds differences) note(limit int) []record.Flag {
	if len(ds) == 0 {
		return nil
	}
	message := "the sides also differ in " + ds.list(limit) + ", which any change may be due to"
	return []record.Flag{{Type: record.FlagNote, Message: message, Basis: record.BasisKeys}}
}
