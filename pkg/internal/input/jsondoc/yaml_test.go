package jsondoc

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestYAMLBecomesJSON(t *testing.T) {
	for text, want := range map[string]string{
		"":                            ``,
		"a: &x [1_000, 2.50]\nb: *x":  `{"a":[1000,2.5],"b":[1000,2.5]}`,
		"- .nan\n- ~\n- True\n- '12'": `[null,null,true,"12"]`,
	} {
		node, err := ParseYAML([]byte(text))
		if err != nil || node.Raw() != want {
			t.Errorf("%q: got %s, %v", text, node.Raw(), err)
		}
	}
}

func TestBadYAMLIsRefused(t *testing.T) {
	tenOf := func(item string) string { return "[" + strings.Repeat(item+",", 10) + "]\n" }
	expanding := "a: &a " + tenOf(strings.Repeat("x", 1000)) +
		"b: &b " + tenOf("*a") + "c: &c " + tenOf("*b") + "d: " + tenOf("*c")

	for text, want := range map[string]string{
		"a: 1\nb: c: d": "line 2: invalid YAML",
		"a: *nothing":   "invalid YAML",
		"a: &a [*a]":    "nested too deep",
		expanding:       "its aliases expand too far",
	} {
		_, err := ParseYAML([]byte(text))
		wantError(t, text, err, want)
	}
}

func FuzzYAML(f *testing.F) {
	f.Add("a: &x [1, .nan, \"b\"]\nc: *x\n")
	f.Fuzz(func(t *testing.T, text string) {
		node, err := ParseYAML([]byte(text))
		if err == nil && node.Raw() != "" && !json.Valid([]byte(node.Raw())) {
			t.Errorf("gave invalid JSON: %q", node.Raw())
		}
	})
}

func TestYAMLNumbersInOtherBases(t *testing.T) {
	node, err := ParseYAML([]byte("[0xFF, -0x1_0, 0o17, 0b101, 010]"))
	if err != nil || node.Raw() != "[255,-16,15,5,10]" {
		t.Errorf("got %s, %v", node.Raw(), err)
	}
}
