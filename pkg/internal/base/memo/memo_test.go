package memo

import (
	"strconv"
	"testing"
)

func TestOnlyTheFirstNamesAreRemembered(t *testing.T) {
	calls := 0
	lengthOf := ByName(func(name string) int {
		calls++
		return len(name)
	})

	for range 2 {
		for i := range maxNames + 10 {
			name := strconv.Itoa(i)
			if got := lengthOf(name); got != len(name) {
				t.Fatalf("got %d for %s", got, name)
			}
		}
	}
	if calls != maxNames+20 {
		t.Errorf("got %d calls", calls)
	}
}
