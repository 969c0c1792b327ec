package jsoncodec

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// A shape has a field for each kind of codec.
type shape struct {
	Name   string   `json:"name"`
	Sides  int      `json:"sides,omitempty"`
	Filled bool     `json:"filled,omitempty"`
	Area   *float64 `json:"area,omitempty"`
	Origin *point   `json:"origin"`
	Points []point  `json:"points,omitempty"`
	Tags   []string `json:"tags"`
}

type point struct {
	X     float64 `json:"x,omitempty"`
	Label string  `json:"label,omitempty"`
}

var (
	pointCodec = Struct((*point).fields)
	shapeCodec = Struct((*shape).fields)
)

func (s *shape) fields(o Object) {
	String.Field(o, "name", &s.Name)
	Int.Optional(o, "sides", &s.Sides)
	Bool.Optional(o, "filled", &s.Filled)
	Pointer(Float).Optional(o, "area", &s.Area)
	Pointer(pointCodec).Field(o, "origin", &s.Origin)
	List(pointCodec).Optional(o, "points", &s.Points)
	List(String).Field(o, "tags", &s.Tags)
}

func (p *point) fields(o Object) {
	o.Skip("ignored")
	Float.Optional(o, "x", &p.X)
	String.Optional(o, "label", &p.Label)
}

func readShape(text string) (shape, error) {
	var s shape
	err := Parse(text, func(r *Reader) { shapeCodec.Read(r, &s) })
	return s, err
}

func writeShape(s shape) (string, error) {
	out, err := Append(nil, func(w *Writer) { shapeCodec.Write(w, &s) })
	return string(out), err
}

const sampleShape = `{"tags":["é","a\n\u00e9",null], "name":"x","sides":-30,"filled":true,"area":2.5e-7,` +
	`"other":[{"a":[false,-0.5E+999]},{}],"origin":{"ignored":1},"points":[{"label":"p","x":1},null]}`

// Damaging the sample at random gives wrong syntax, wrong types and other valid shapes.
func TestReadingAndWritingAgreeWithEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	insertions := []string{
		"", " ", "\n", ",", ":", `"`, `\`, "{", "}", "[", "]", "0", "1", "-", ".", "e", "\xff", "null",
	}

	accepted := 0
	for range 20_000 {
		start := random.IntN(len(sampleShape))
		end := min(start+random.IntN(5), len(sampleShape))
		text := sampleShape[:start] + insertions[random.IntN(len(insertions))] + sampleShape[end:]

		var want shape
		wantErr := json.Unmarshal([]byte(text), &want)
		got, err := readShape(text)
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("%s: got the error %v, want %v", text, err, wantErr)
		}
		if err != nil {
			continue
		}

		accepted++
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s:\n got %+v\nwant %+v", text, got, want)
		}
		checkWriting(t, got)
	}

	if accepted < 1000 {
		t.Errorf("only %d of the texts were valid", accepted)
	}
}

func checkWriting(t *testing.T, s shape) {
	t.Helper()
	want, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}

	got, err := writeShape(s)
	if err != nil || got != string(want) {
		t.Fatalf("error %v\n got %s\nwant %s", err, got, want)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"points":[{},{"x":"1"}]}`: `field "points.1.x" has the wrong type`,
		`{"filled":1}`:              `field "filled" has the wrong type`,
		`{"sides":1e2}`:             `field "sides" has the wrong type`,
		`{"name":"a" "sides":1}`:    `invalid JSON: want a comma or }, got "\"sides\":1}"`,
		`{"name":"a`:                `unexpected end of JSON input`,
		`{} 1`:                      `text follows the object`,
	} {
		if _, err := readShape(text); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestEndlessNestingIsRefused(t *testing.T) {
	_, err := readShape(`{"other":` + strings.Repeat("[", 2*maxDepth))
	if err == nil || !strings.Contains(err.Error(), "too deeply") {
		t.Errorf("got %v", err)
	}
}

func TestNumbersThatJSONLacksAreRefused(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1)} {
		if text, err := writeShape(shape{Area: &x}); err == nil || text != "" {
			t.Errorf("%v is written as %s", x, text)
		}
	}
}

func TestObjectsWithAnyKeys(t *testing.T) {
	text, err := Append(nil, func(w *Writer) {
		w.Byte('{')
		w.Key(`"a"`)
		w.Numbers([]float64{1, math.NaN()})
		w.Key("b")
		w.Raw("true")
		w.Byte('}')
	})
	if want := `{"\"a\"":[1,null],"b":true}`; err != nil || string(text) != want {
		t.Fatalf("got %s, %v; want %s", text, err, want)
	}

	var got []string
	err = Parse(string(text), func(r *Reader) {
		for key := range r.Members() {
			numbers, ok := r.TryNumbers()
			if !ok {
				r.Fail(errors.New("want numbers"))
				r.NoteKey(key)
			}
			got = append(got, fmt.Sprint(key, numbers))
		}
	})
	if fmt.Sprint(got, err) != `["a"[1 NaN] b[]] b: want numbers` {
		t.Errorf("got %v, %v", got, err)
	}
}
