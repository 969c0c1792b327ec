package settings

import (
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

func TestATableCountsAsComparingTheKeysWould(t *testing.T) {
	texts := []string{"a=1 b=1", "b=1 a=1", "a=2 b=1", "b=1", "a=1 b=2 c=1", "a=1 c=1", "d=1", ""}
	configs := lists.Map(texts, config)
	countWithout := func(keys ...string) int {
		return len(lists.Partition(configs, func(fields record.Fields) string { return Key(fields, keys...) }))
	}

	table := NewTable(configs)
	keys := []string{"c", "other", "a", "d", "b"}
	for i, next := range keys {
		dropped := keys[:i:i]
		if table.Count() != countWithout(dropped...) {
			t.Errorf("without %q: got %d, want %d", dropped, table.Count(), countWithout(dropped...))
		}

		for _, key := range keys {
			want := countWithout(append(dropped, key)...)
			if got := table.CountWithout(key); got != want {
				t.Errorf("without %q and %s: got %d, want %d", dropped, key, got, want)
			}
		}
		table.Drop(next)
	}
}
