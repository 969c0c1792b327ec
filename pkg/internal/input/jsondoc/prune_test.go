package jsondoc

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func TestRulesDropAndFold(t *testing.T) {
	const text = `{"n":1,"runs":[{"id":7,"log":[1,2]},{"id":8,"log":"none"}]}`
	size := func(raw []byte) string { return strconv.Itoa(len(raw)) }

	for _, test := range []struct {
		rules []Rule
		want  string
	}{
		{want: text},
		{rules: []Rule{{Path: "runs"}, {Path: "n"}}, want: `{"n":1,"runs":null}`},
		{rules: []Rule{{Path: "runs.*.log"}}, want: `{"n":1,"runs":[{"id":7,"log":null},{"id":8,"log":"none"}]}`},
		{rules: []Rule{{Path: "runs"}, {Path: "runs.0.log", Fold: size}}, want: `{"n":1,"runs":[{"log":5}]}`},
		{rules: []Rule{{Path: "*", Fold: size}, {Path: "runs"}}, want: `{"n":1,"runs":null}`},
	} {
		node, err := decoderOf(text).Pruned(NewPruner(test.rules...))
		if err != nil || node.Raw() != test.want {
			t.Errorf("got %s, %v; want %s", node.Raw(), err, test.want)
		}
	}
}

// randomText is full of the bytes that could mislead a skipper.
func randomText(random *rand.Rand) string {
	var text strings.Builder
	for range random.IntN(12) {
		parts := []string{`"`, `\`, `\\`, "]", "}", "[", "{", "é", "\n", strings.Repeat("x", random.IntN(90))}
		text.WriteString(pick(random, parts))
	}
	return text.String()
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func randomValue(random *rand.Rand, depth int) any {
	kind := pick(random, []string{"scalar", "array", "object"})
	if kind == "scalar" || depth == 0 {
		return pick(random, []any{randomText(random), randomText(random), random.NormFloat64(), nil, true})
	}

	if kind == "array" {
		items := []any{}
		for range random.IntN(5) {
			items = append(items, randomValue(random, depth-1))
		}
		return items
	}

	members := map[string]any{}
	for range random.IntN(5) {
		key := pick(random, []string{"a", "b", `c"`, `\`})
		members[key] = randomValue(random, depth-1)
	}
	return members
}

// randomDocument returns a document, and what is left of it without its member "bulk".
func randomDocument(t *testing.T, random *rand.Rand) (text string, pruned map[string]any) {
	t.Helper()
	document := map[string]any{
		"ahead": randomValue(random, 2),
		"bulk":  []any{randomValue(random, 4), randomValue(random, 4)},
		"last":  randomValue(random, 2),
	}
	data, err := json.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}

	document["bulk"] = nil
	return string(data), document
}

func TestPruningAgreesWithTheStandardLibraryAtEveryBoundary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pruner := NewPruner(Rule{Path: "bulk"})
	d := NewDecoder(nil)

	sizes := []int{bufferSize}
	for size := 1; size <= 3*blockSize; size++ {
		sizes = append(sizes, size)
	}

	for range 100 {
		text, want := randomDocument(t, random)
		for _, size := range sizes {
			d.Reset(&pieceReader{text: text, size: size})
			node, err := d.Pruned(pruner)
			if err != nil {
				t.Fatalf("in pieces of %d, %s gave %v", size, text, err)
			}

			var got map[string]any
			err = json.Unmarshal([]byte(node.Raw()), &got)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("in pieces of %d, %s gave %s", size, text, node.Raw())
			}
		}
	}
}

func TestPruningRefusesEveryTruncation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pruner := NewPruner(Rule{Path: "bulk"})
	d := NewDecoder(nil)

	for range 30 {
		text, _ := randomDocument(t, random)
		for length := range len(text) {
			d.Reset(strings.NewReader(text[:length]))
			if _, err := d.Pruned(pruner); err == nil {
				t.Fatalf("%s was accepted", text[:length])
			}
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add(`{"bulk":["\\\"]",{"a":1}],"b":NaN}`, uint8(3))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		d := NewDecoder(&pieceReader{text: text, size: 1 + int(size)})
		node, err := d.Pruned(NewPruner(Rule{Path: "bulk"}, Rule{Path: "*.0.x"}))

		if err == nil && !json.Valid([]byte(node.Raw())) {
			t.Errorf("gave invalid JSON: %q", node.Raw())
		}
		if err != nil && json.Valid([]byte(text)) && len(text) < MaxDepth {
			t.Errorf("refused valid JSON: %v", err)
		}
	})
}
