package record

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

var allKinds = []string{"run", "group", "stat", "diff", "fit", "history", "workload", "problem"}

var (
	sampleTexts = []string{
		"a", "results/run-1.json", "µs", "<b>&", `say "hi" \`, "tab\tline\n\b\f\r", "\x00\x1f\x7f", "\u2028", "😀", "{",
	}
	sampleNumbers = []float64{1, -2.5, 0.1, 1234.5678, 1e-6, 1e-7, 2.5e-12, 1e20, 1e21, math.MaxFloat64, 5e-324}
)

// A filler sets every field of a record by reflection, so that it also finds the
// fields that were added after this test was written.
type filler struct {
	*rand.Rand
	// zeroShare is the share of the fields that stay zero, and so try omitempty.
	zeroShare float64
}

func (f filler) text() string { return sampleTexts[f.IntN(len(sampleTexts))] }

func (f filler) number() float64 {
	if f.IntN(2) == 0 {
		return f.NormFloat64() * 100
	}
	return sampleNumbers[f.IntN(len(sampleNumbers))]
}

func (f filler) setting() Value {
	choices := []Value{Text(f.text()), Number(f.number()), Infer("true")}
	return choices[f.IntN(len(choices))]
}

func (f filler) fill(t *testing.T, v reflect.Value) {
	if v.Type() == reflect.TypeFor[Value]() {
		v.Set(reflect.ValueOf(f.setting()))
		return
	}

	switch v.Kind() {
	case reflect.String:
		v.SetString(f.text())
	case reflect.Int:
		v.SetInt(f.Int64N(2000) - 1000)
	case reflect.Float64:
		v.SetFloat(f.number())
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(t, v.Elem())
	case reflect.Slice:
		f.fillSlice(t, v)
	case reflect.Struct:
		for i := range v.NumField() {
			if f.Float64() >= f.zeroShare {
				f.fill(t, v.Field(i))
			}
		}
	default:
		t.Fatalf("the test cannot fill a %v", v.Type())
	}
}

func (f filler) fillSlice(t *testing.T, v reflect.Value) {
	length := f.IntN(4)
	v.Set(reflect.MakeSlice(v.Type(), length, length))

	isMap := strings.HasPrefix(v.Type().Name(), "Map[")
	for i := range length {
		element := v.Index(i)
		if isMap {
			// The keys of a map must differ, and its values must be present.
			element.FieldByName("Key").SetString(f.text() + strconv.Itoa(i))
			element = element.FieldByName("Value")
		}
		f.fill(t, element)
	}
}

// forRandomRecords calls check with full, half-filled and empty records of every kind.
func forRandomRecords(t *testing.T, check func(rec Record)) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, kind := range allKinds {
		for _, zeroShare := range []float64{0, 0.5, 1} {
			for range 40 {
				rec := newRecord(kind)
				filler{Rand: random, zeroShare: zeroShare}.fill(t, reflect.ValueOf(rec).Elem())
				check(rec)
			}
		}
	}
}

// standardLine returns the line that encoding/json makes of a record by its tags.
func standardLine(t *testing.T, rec Record) []byte {
	t.Helper()
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(rec); err != nil {
		t.Fatal(err)
	}
	return append([]byte(`{"kind":"`+rec.Kind()+`",`), object.Bytes()[1:]...)
}

func TestAppendWritesWhatEncodingJSONWrites(t *testing.T) {
	forRandomRecords(t, func(rec Record) {
		got, err := Append(nil, rec)
		want := standardLine(t, rec)
		if err != nil || !bytes.Equal(got, want) {
			t.Fatalf("error %v; does the fields method list every field?\n got %swant %s", err, got, want)
		}
	})
}

func TestDecodeReadsWhatEncodingJSONReads(t *testing.T) {
	forRandomRecords(t, func(rec Record) {
		line := standardLine(t, rec)
		want := newRecord(rec.Kind())
		if err := json.Unmarshal(line, want); err != nil {
			t.Fatal(err)
		}
		upgrade(want)

		for _, text := range [][]byte{line, sortedAndIndented(t, line)} {
			got, err := Decode(text)
			if err != nil || !reflect.DeepEqual(got, Record(want)) {
				t.Fatalf("error %v in %s\n got %+v\nwant %+v", err, text, got, want)
			}
		}
	})
}

func TestDecodingLosesNothing(t *testing.T) {
	forRandomRecords(t, func(rec Record) {
		line := standardLine(t, rec)
		decoded := newRecord(rec.Kind())
		if _, err := readRecord(string(line), decoded, nil); err != nil {
			t.Fatal(err)
		}

		if again := standardLine(t, decoded); !bytes.Equal(again, line) {
			t.Fatalf("read %s  as %s", line, again)
		}
	})
}

// sortedAndIndented lays a record out as another tool might, with one more field.
func sortedAndIndented(t *testing.T, line []byte) []byte {
	t.Helper()
	var members map[string]json.RawMessage
	if err := json.Unmarshal(line, &members); err != nil {
		t.Fatal(err)
	}
	members["later"] = json.RawMessage(`{"kind":[1e999,{"n":"]"}],"":null}`)

	text, err := json.MarshalIndent(members, " ", "\t")
	if err != nil {
		t.Fatal(err)
	}
	return text
}
