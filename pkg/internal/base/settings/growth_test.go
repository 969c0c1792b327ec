package settings

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

func TestAnIndexedMapActsAsAPlainOneAtEveryLength(t *testing.T) {
	var plain record.Map[int]
	var indexed IndexedMap[int]
	for i := range 5 * maxSearched {
		key := strconv.Itoa(i * i % 97)
		plain.Set(key, i)
		indexed.Set(key, i)

		if !slices.Equal(indexed.Entries(), plain) {
			t.Fatalf("got %v, want %v", indexed.Entries(), plain)
		}
		if indexed.Get(key) != i || Indexed(plain).Get(key) != i {
			t.Fatalf("%s is not %d among %d keys", key, i, len(plain))
		}
		if _, found := indexed.Lookup("other"); found {
			t.Fatalf("found a key that was never set among %d", len(plain))
		}
	}
}

func TestAnyNumberOfKeysCanBeLeftOut(t *testing.T) {
	for _, keys := range []int{3, 3 * maxSearched} {
		full := withManyKeys(keys)[0]
		others := Keys([]record.Fields{full[1:]})

		if !slices.Equal(Without(full, NewKeySet(others)), full[:1]) || Key(full, others...) != Key(full[:1]) {
			t.Errorf("of %d keys, more than the first is left", keys)
		}
		if !slices.Equal(Only(full, NewKeySet(others)), full[1:]) {
			t.Errorf("of %d keys, not just the first is left out", keys)
		}
	}
}

func TestAKeyThatSomeLackFollowsOnlyFromValuesThatAlwaysHaveIt(t *testing.T) {
	wants := map[string][]Dependent{"model=b n=2": {{Key: "tp", On: "model"}}, "model=b tp=1 n=2": nil}
	for last, want := range wants {
		configs := lists.Map([]string{"model=a tp=1 n=1", "model=a tp=1 n=2", "model=b n=1", last}, config)

		_, got := Concise(configs, nil)
		if !slices.Equal(got, want) {
			t.Errorf("with %s: got %v, want %v", last, got, want)
		}
	}
}

// withManyKeys returns a hundred configurations that all have each of so many keys.
func withManyKeys(keys int) []record.Fields {
	configs := make([]record.Fields, 100)
	for i := range configs {
		for k := range keys {
			value := record.Number(float64((i + 1) * (k + 1) % 101 % 7))
			configs[i] = append(configs[i], setting{Key: "k" + strconv.Itoa(k), Value: value})
		}
	}
	return configs
}

// withOwnKeys returns so many configurations, each with a key that no other has.
func withOwnKeys(keys int) []record.Fields {
	configs := make([]record.Fields, keys)
	for i := range configs {
		configs[i] = config(fmt.Sprintf("name=n%d k%d=on", i%2, i))
	}
	return configs
}

func BenchmarkConcise(b *testing.B) {
	for _, keys := range []int{100, 1000} {
		shapes := record.Map[[]record.Fields]{
			{Key: "many", Value: withManyKeys(keys)},
			{Key: "own", Value: withOwnKeys(keys)},
		}
		for _, shape := range shapes {
			b.Run(fmt.Sprintf("%s/keys=%d", shape.Key, keys), func(b *testing.B) {
				for b.Loop() {
					Concise(shape.Value, nil)
				}
			})
		}
	}
}
