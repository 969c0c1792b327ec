package jsondoc

import (
	"math"
	"testing"
)

var sample = Parse(`{"null":null, "int":12, "half":0.5, "quoted":" 7 ", "word":"n/a",
	"huge":1e999, "yes":true, "said":"True", "list":[1, 2]}`)

func TestWhatIsNoNumberIsNeverZero(t *testing.T) {
	for _, path := range []string{"absent", "null", "word", "huge", "yes", "list"} {
		x, ok := sample.Get(path).Float()
		if ok || !math.IsNaN(x) {
			t.Errorf("%s: got %v, %t", path, x, ok)
		}
	}
}

func TestNumbersMayBeQuoted(t *testing.T) {
	for path, want := range map[string]int{"int": 12, "quoted": 7} {
		got, ok := sample.Get(path).Int()
		if !ok || got != want {
			t.Errorf("%s: got %d, %t", path, got, ok)
		}
	}

	if _, ok := sample.Get("half").Int(); ok {
		t.Error("0.5 is taken for a whole number")
	}
}

func TestNullIsPresentButHasNoValue(t *testing.T) {
	if !sample.Has("null") || sample.Has("absent") || sample.Get("null").Exists() {
		t.Error("null is confused with absence or with a value")
	}
	if got := sample.First("absent", "null", "half", "int").Raw(); got != "0.5" {
		t.Errorf("the first value is %s", got)
	}
}

func TestTextIsUnquotedOrCompact(t *testing.T) {
	members := sample.Index()
	for key, want := range map[string]string{"null": "", "word": "n/a", "half": "0.5", "list": "[1,2]"} {
		if got := members[key].Text(); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestTruthAndDigits(t *testing.T) {
	if !sample.Get("yes").True() || !sample.Get("said").True() || sample.Get("int").True() {
		t.Error("only true and \"True\" should be true")
	}
	if !sample.Get("yes").IsBool() || sample.Get("said").IsBool() {
		t.Error("only true should be a bool")
	}
	if !sample.Get("int").IsDigits() || sample.Get("half").IsDigits() || sample.Get("quoted").IsDigits() {
		t.Error("only 12 should be digits")
	}
}
