package jsondoc

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// inventJSON returns a valid value whose keys repeat, and whose strings hold brackets and escapes.
func inventJSON(random *rand.Rand, depth int) string {
	keys := []string{`"a"`, `"b"`, `"0"`, `"\u0061"`, `"a\""`, `""`, `"a b"`, `"a.b"`}
	scalars := []string{
		`1`, `-2.5e+3`, `true`, `false`, `null`, `""`, `"]}"`, `"\\"`, `"\"{\n"`, `"{\"a\": 1}"`,
		`"` + strings.Repeat("long {text} ", 20) + `"`,
	}
	if depth == 0 || random.IntN(4) == 0 {
		return pick(random, scalars)
	}

	space := pick(random, []string{"", " ", "\n\t"})
	isObject := random.IntN(3) > 0
	entries := make([]string, random.IntN(5))
	for i := range entries {
		entries[i] = space + inventJSON(random, depth-1) + space
		if isObject {
			entries[i] = space + pick(random, keys) + space + ":" + entries[i]
		}
	}

	if isObject {
		return "{" + strings.Join(entries, ",") + space + "}"
	}
	return "[" + strings.Join(entries, ",") + space + "]"
}

func TestPathsLeadWhereTheyDoInGJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	steps := []string{"a", "a", "b", "b", "0", "1", "a b", `a"`, "", "#", "*", `a\.b`, "@this"}

	for range 20000 {
		text := inventJSON(random, 4)
		path := pick(random, steps)
		for range random.IntN(3) {
			path += "." + pick(random, steps)
		}

		got := Parse(text).Get(path)
		want := gjson.Get(text, path)
		if got.Raw() != want.Raw || (got.IsString() && got.Text() != want.Str) {
			t.Fatalf("%q in %s: got %s, want %s", path, text, got.Raw(), want.Raw)
		}
	}
}

func TestEntriesAreThoseThatGJSONFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		text := inventJSON(random, 4)

		var got, want []string
		for key, value := range Parse(text).Members() {
			got = append(got, key, value.Raw())
		}
		for _, item := range Parse(text).Items() {
			got = append(got, "", item.Raw())
		}
		if container := gjson.Parse(text); container.Type == gjson.JSON {
			container.ForEach(func(key, value gjson.Result) bool {
				want = append(want, key.Str, value.Raw)
				return true
			})
		}

		if !slices.Equal(got, want) {
			t.Fatalf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestEntriesOfCutTextLieWithinIt(t *testing.T) {
	const whole = `{"a": [1, "x\"", {"b": null}], "c\\": "d"}`
	for length := range len(whole) {
		text := whole[:length]
		for _, value := range Parse(text).Members() {
			if !strings.Contains(text, value.Raw()) || len(value.Items()) > 3 {
				t.Errorf("%s has the member %s", text, value.Raw())
			}
		}
	}
}
