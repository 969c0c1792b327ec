package runline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"bx/pkg/record"
)

const sample = `{"kind":"run","format":"csv","source":"a.csv","run":"r1","time":"2026-01-01T00:00:00Z","seq":1,` +
	`"status":"ok","config":{"name":"sort","size":8},"metrics":{"time":1.5,"bytes":64},"units":{"time":"s"},` +
	`"inferred":true,"requests":3,"meta":{"dir":".","run":1},"roles":{"run":"per_run"}}`

func decoded(t testing.TB, line string) *record.Run {
	rec, err := record.Decode([]byte(line))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return rec.(*record.Run)
}

func TestALikeLineIsDecodedByThePattern(t *testing.T) {
	d := Decoder{pattern: newPattern([]byte(sample))}
	changes := strings.NewReplacer("r1", "r2", "sort", "é", ":8", `:"x"`, "1.5", "-2e-3", `"seq":1`, `"seq":20`)
	line := changes.Replace(sample)

	run := d.Decode([]byte(line))
	if run == nil {
		t.Fatal("the line does not fit")
	}
	got := fmt.Sprint(run.Run, " ", run.Seq, run.Config, run.Metrics)
	if want := "r2 20 [{name é} {size x}] [{time -0.002} {bytes 64}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAStreamFindsItsPatternAndThenAnother(t *testing.T) {
	var d Decoder
	for _, line := range []string{sample, strings.ReplaceAll(sample, "bytes", "allocs")} {
		fitted := 0
		for range 1000 {
			if d.Decode([]byte(line)) != nil {
				fitted++
			}
		}
		if fitted < 900 {
			t.Errorf("only %d of 1000 equal lines fitted", fitted)
		}
	}
}

// The shortcut may decline any line, but must give what package record gives for those that it takes.
func checkDecoding(t *testing.T, d *Decoder, line string) {
	d.Reuse()
	got := d.Decode([]byte(line))
	if got != nil && !reflect.DeepEqual(got, decoded(t, line)) {
		t.Fatalf("%s was read as %+v", line, got)
	}
}

var oddValues = []string{
	`null`, `""`, `"n/a"`, `"a\"b"`, `"a\\"`, `"\u00e9"`, "\"\xff\"", "\"\t\"", `"`,
	`01`, `1.`, `1.0`, `1e999`, `-0`, `0`, `-1`, `12345678901234567890`,
	`true`, `[1]`, `[1,2]`, `{}`, `{"a":1}`, ` 1`, `1 `, `"1"`, `1,"x":2`, ``,
}

func TestOddValuesAreDecodedRightlyOrDeclined(t *testing.T) {
	p := newPattern([]byte(sample))
	d := &Decoder{}

	start := 0
	for _, g := range p.gaps {
		start += len(g.before)
		end := start + len(leadingScalar([]byte(sample[start:])))
		for _, odd := range oddValues {
			// The second time, the decoder may remember the value.
			for range 2 {
				d.pattern = p
				checkDecoding(t, d, sample[:start]+odd+sample[end:])
			}
			checkDecoding(t, d, sample)
		}
		start = end
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, line string) {
		checkDecoding(t, &Decoder{pattern: newPattern([]byte(sample))}, line)
	})
}

func checkEncoding(t *testing.T, e *Encoder, run *record.Run) {
	t.Helper()
	got, _ := e.Append(nil, run)
	want, _ := record.Append(nil, run)
	if string(got) != string(want) {
		t.Fatalf("got  %swant %s", got, want)
	}
}

// This fails when a field is added to a run and not to fits.
func TestEveryFieldReachesTheLine(t *testing.T) {
	for field := range reflect.TypeFor[record.Run]().Fields() {
		run := decoded(t, sample)
		value := reflect.ValueOf(run).Elem().FieldByIndex(field.Index)

		switch {
		case !value.IsZero():
			value.SetZero()
		case value.Kind() == reflect.String:
			value.SetString("x")
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		case value.Kind() == reflect.Pointer:
			value.Set(reflect.New(field.Type.Elem()))
		default:
			value.SetInt(1)
		}
		checkEncoding(t, &Encoder{pattern: newPattern([]byte(sample))}, run)
	}
}

func TestAnyValuesAreEncodedAsByPackageRecord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	settings := []record.Value{{}, record.Text("8"), record.Number(8), record.Infer("true"), record.Text("a\"\n\xff")}
	numbers := []float64{0, -1e-7, 1e21, math.NaN(), math.Inf(1), 1.0 / 3, 12.5}
	e := &Encoder{pattern: newPattern([]byte(sample))}

	for range 500 {
		run := decoded(t, sample)
		run.Seq = 1 + random.IntN(1e6)
		run.Source = settings[1+random.IntN(len(settings)-1)].String()
		run.Config[0].Value = settings[random.IntN(len(settings))]
		run.Metrics[1].Value = numbers[random.IntN(len(numbers))]
		if !Alike(run, &e.pattern.model) {
			t.Fatalf("%+v does not fit", run)
		}
		checkEncoding(t, e, run)
	}
}
