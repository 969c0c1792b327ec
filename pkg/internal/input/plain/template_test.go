package plain

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

func TestRefillingAgreesWithConverting(t *testing.T) {
	someValues := []string{
		`"a"`, `"b"`, `"b"`, `1.5`, `2`, `2`, `1772359200`, `"12"`, `"NaN"`,
		`"2026-03-01"`, `"true"`, `"a "`, `"x?key=1"`, `"failed"`,
	}
	someKeys := []string{"x", "status", "seed", "version", "case"}
	random := rand.New(rand.NewPCG(1, 1))

	var refilling, converting Converter
	var reused record.Run
	values := []string{`"a"`, `1.5`, `2`}
	lastKey := "x"
	for range 20000 {
		// Each record differs little from the one before, so that many fit the template.
		values[random.IntN(len(values))] = someValues[random.IntN(len(someValues))]
		if random.IntN(50) == 0 {
			lastKey = someKeys[random.IntN(len(someKeys))]
		}
		object := jsondoc.Parse(fmt.Sprintf(`{"name":%s,"time":%s,%q:%s}`, values[0], values[1], lastKey, values[2]))

		// A fresh run never fits the template.
		var fresh record.Run
		gotErr := refilling.Object(object, &reused)
		wantErr := converting.Object(object, &fresh)

		got := fmt.Sprint(gotErr, reused)
		want := fmt.Sprint(wantErr, fresh)
		if got != want {
			t.Fatalf("%s: got %s, want %s", object.Raw(), got, want)
		}
	}
}
