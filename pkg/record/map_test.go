package record

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestMapKeepsTheOrderOfItsKeys(t *testing.T) {
	var config Fields
	config.Set("z", Number(1))
	config.Set("a", Text("x"))
	config.Set("z", Number(2))
	config.Set("a", Text("n/a"))
	config.Set("b", Number(math.NaN()))

	text, err := json.Marshal(config)
	if want := `{"z":2,"a":"x"}`; err != nil || string(text) != want {
		t.Errorf("got %s, %v; want %s", text, err, want)
	}
	if _, found := config.Lookup("b"); found {
		t.Error("an absent value was added")
	}
}

func TestWithoutLeavesTheOriginalAlone(t *testing.T) {
	units := Map[string]{{Key: "a", Value: "s"}, {Key: "b", Value: "ms"}}
	rest := units.Without("a", "c")
	if len(rest) != 1 || rest.Get("b") != "ms" || units.Get("a") != "s" {
		t.Errorf("got %v, and left %v", rest, units)
	}
}

func TestMapHoldsACallersOwnType(t *testing.T) {
	type point struct{ X int }

	var points Map[point]
	err := json.Unmarshal([]byte(`{"b":{"X":1},"gone":null,"a":{}}`), &points)
	want := Map[point]{{Key: "b", Value: point{X: 1}}, {Key: "a"}}
	if err != nil || !reflect.DeepEqual(points, want) {
		t.Errorf("got %v, %v; want %v", points, err, want)
	}

	text, err := json.Marshal(points)
	if err != nil || string(text) != `{"b":{"X":1},"a":{"X":0}}` {
		t.Errorf("got %s, %v", text, err)
	}

	if err := json.Unmarshal([]byte(`{"a":1}`), &points); err == nil {
		t.Error("a number was taken for a point")
	}
}

func TestALargeMapKeepsTheLastValueOfAKeyInItsFirstPlace(t *testing.T) {
	var members []string
	for i := range 300 {
		members = append(members, fmt.Sprintf(`"k%d":%d`, i, i))
	}
	text := "{" + strings.Join(members, ",") + `,"k1":"x","k299":"y","k2":"n/a","new":"n/a"}`

	var m Fields
	if err := m.UnmarshalJSON([]byte(text)); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(len(m), m[1], m[2], m[299])
	if want := "300 {k1 x} {k2 2} {k299 y}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
