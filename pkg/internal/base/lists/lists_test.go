package lists

import (
	"reflect"
	"strings"
	"testing"
)

func TestEachOperationKeepsTheOrder(t *testing.T) {
	words := []string{"pear", "fig", "plum", "fig", "apple"}
	startsWithP := func(word string) bool { return strings.HasPrefix(word, "p") }
	length := func(word string) int { return len(word) }

	check(t, "Map", Map(words, length), []int{4, 3, 4, 3, 5})
	check(t, "Filter", Filter(words, startsWithP), []string{"pear", "plum"})
	check(t, "Distinct", Distinct(words), []string{"pear", "fig", "plum", "apple"})
	check(t, "Indexes", Indexes(words), []int{0, 1, 2, 3, 4})
	check(t, "Partition", Partition(words, length), [][]string{{"pear", "plum"}, {"fig", "fig"}, {"apple"}})
	check(t, "the input afterwards", words, []string{"pear", "fig", "plum", "fig", "apple"})
}

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
