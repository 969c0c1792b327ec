package jsondoc

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// pieces hands out text a few bytes at a time, so that a buffer's end falls everywhere.
type pieces struct {
	text string
	size int
}

func (p *pieces) Read(buf []byte) (int, error) {
	if p.text == "" {
		return 0, io.EOF
	}
	n := copy(buf, p.text[:min(p.size, len(p.text))])
	p.text = p.text[n:]
	return n, nil
}

func randomValue(random *rand.Rand, depth int) any {
	switch kind := random.IntN(7); {
	case kind < 3 || depth == 0:
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString([]string{`"`, `\`, `\\`, "]", "}", "[", "{", "é", "\n", strings.Repeat("x", random.IntN(90))}[random.IntN(10)])
		}
		return []any{text.String(), text.String(), random.NormFloat64(), nil, true}[random.IntN(5)]
	case kind < 5:
		items := []any{}
		for range random.IntN(5) {
			items = append(items, randomValue(random, depth-1))
		}
		return items
	}
	members := map[string]any{}
	for range random.IntN(5) {
		members[[]string{"a", "b", `c"`, `\`}[random.IntN(4)]] = randomValue(random, depth-1)
	}
	return members
}

func TestPruningAgreesWithTheStandardLibraryAtEveryBoundary(t *testing.T) {
	random, pruner, d := rand.New(rand.NewPCG(1, 1)), NewPruner(Rule{Path: "bulk"}), NewDecoder(nil)
	for range 150 {
		want := map[string]any{"after": randomValue(random, 2), "bulk": []any{randomValue(random, 5), randomValue(random, 5)}, "last": randomValue(random, 2)}
		text, _ := json.Marshal(want)
		want["bulk"] = nil
		for size := 1; size <= min(len(text), 200); size++ {
			d.Reset(&pieces{string(text), size + size/190*len(text)})
			node, err := d.Pruned(pruner)
			var got map[string]any
			if err != nil || json.Unmarshal([]byte(node.Raw()), &got) != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("in pieces of %d, %s gave %s, %v", size, text, node.Raw(), err)
			}
		}
		for end := range min(len(text), 400) {
			if d.Reset(strings.NewReader(string(text[:len(text)-1-end]))); func() bool { _, err := d.Pruned(pruner); return err == nil }() {
				t.Fatalf("%s was accepted without its last %d bytes", text, end+1)
			}
		}
	}
}

func TestNonFiniteNumbersBecomeNull(t *testing.T) {
	node, err := ParseDocument([]byte(`{"a":NaN,"b":[1,-Infinity,3],"c":"NaN \" Infinity"}`))
	if want := `{"a":null,"b":[1,null,3],"c":"NaN \" Infinity"}`; err != nil || node.Raw() != want {
		t.Errorf("got %s, %v", node.Raw(), err)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1,\n\"b\": tru\n}":   "line 3: invalid JSON",
		"[1,\n2":                        "line 2: the JSON ends too early",
		strings.Repeat("[", MaxDepth+1): "line 1: JSON is nested more than 1000 deep",
		"{}\n{}":                        "line 2: unexpected '{' after the end",
	} {
		if _, err := ParseDocument([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add(`{"bulk":["\\\"]",{"a":1}],"b":NaN}`, uint8(3))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		d := NewDecoder(&pieces{text, 1 + int(size)})
		node, err := d.Pruned(NewPruner(Rule{Path: "bulk"}, Rule{Path: "*.0.x"}))
		if err == nil && (!json.Valid([]byte(node.Raw())) || !utf8.ValidString(node.Raw())) {
			t.Errorf("gave invalid JSON: %q", node.Raw())
		}
		if err != nil && json.Valid([]byte(text)) && len(text) < MaxDepth {
			t.Errorf("refused valid JSON: %v", err)
		}
	})
}

func FuzzYAML(f *testing.F) {
	f.Add("a: &x [1, .nan, \"b\"]\nc: *x\n")
	f.Fuzz(func(t *testing.T, text string) {
		if node, err := ParseYAML([]byte(text)); err == nil && node.Raw() != "" && !json.Valid([]byte(node.Raw())) {
			t.Errorf("gave invalid JSON: %q", node.Raw())
		}
	})
}
