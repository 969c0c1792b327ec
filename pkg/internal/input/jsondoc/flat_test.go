package jsondoc

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/jsonscalar"
)

func TestAFlatObjectGivesItsScalars(t *testing.T) {
	got, ok := AppendFlat(nil, ` { "a": -1.5e3 ,"b":"x y"}`)

	want := []Scalar{{Key: "a", Text: "-1.5e3", IsNumber: true, Number: -1500}, {Key: "b", Text: "x y"}}
	if !ok || !slices.Equal(got, want) {
		t.Errorf("got %+v, %t", got, ok)
	}
}

var notFlat = []string{
	``, `{}`, `[1]`, `{"a":01}`, `{"a":1.}`, `{"a":1,}`, `{"a":1}x`, `{"a":`, `{"a"1}`, `{a":1}`,
	`{"a":1,"b":null}`, `{"a":tru}`, `{"a":falsey}`, `{"a":"\n"}`, `{"a":{"b":1}}`, `{"a":"x`,
}

func TestOtherLinesAreDeclinedAndAddNothing(t *testing.T) {
	earlier := []Scalar{{Key: "earlier"}}
	for _, line := range notFlat {
		got, ok := AppendFlat(earlier, line)
		if ok || !slices.Equal(got, earlier) {
			t.Errorf("%s: got %+v, %t", line, got, ok)
		}
	}
}

func TestNumbersAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 50000 {
		size := math.Pow10(random.IntN(18) - 5)
		rounded := strconv.FormatFloat(random.NormFloat64()*size, 'f', random.IntN(12), 64)
		x, _ := strconv.ParseFloat(rounded, 64)

		text := string(jsonscalar.AppendNumber(nil, x))
		want := strconv.FormatFloat(x, 'f', -1, 64)
		if text != want && !strings.Contains(text, "e") {
			t.Fatalf("%s is written %s", want, text)
		}

		members, ok := AppendFlat(nil, `{"x":`+text+`}`)
		if !ok || members[0].Number != x {
			t.Fatalf("%s is read as %+v", text, members)
		}
	}
}

// The shortcuts may decline valid JSON, but must never accept what is invalid, or misread it.
func FuzzShortcuts(f *testing.F) {
	accepted := []string{`{"a": -1.5e3,"b":"x y"}`, `{"a":true,"é":false}`, `[1, null,2.5]`}
	for _, text := range slices.Concat(accepted, notFlat, []string{`[1,]`, `[1 2]`, `[-]`}) {
		f.Add(text)
	}

	f.Fuzz(func(t *testing.T, text string) {
		members, isFlat := AppendFlat(nil, text)
		numbers, isNumbers := jsonscalar.Numbers(text)
		if (isFlat || isNumbers) && !json.Valid([]byte(text)) {
			t.Fatalf("accepted %q", text)
		}

		if isFlat && !slices.Equal(members, scalarsOf(Parse(text))) {
			t.Errorf("read %+v", members)
		}
		for i, item := range Parse(text).Items() {
			if isNumbers && item.Exists() && numbers[i] != item.Number() {
				t.Errorf("read %v", numbers)
			}
		}
	})
}

func scalarsOf(object Node) []Scalar {
	var scalars []Scalar
	for key, value := range object.Members() {
		scalar := Scalar{Key: key, Text: value.Text(), IsNumber: value.IsNumber()}
		if scalar.IsNumber {
			scalar.Number = value.Number()
		}
		scalars = append(scalars, scalar)
	}
	return scalars
}
