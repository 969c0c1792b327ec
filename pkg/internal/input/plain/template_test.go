package plain

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// A fresh run for each record never fits the template.
func TestRefillingAgreesWithConverting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := []string{`"a"`, `"b"`, `"b"`, `1.5`, `2`, `2`, `1772359200`, `"12"`, `"NaN"`, `"2026-03-01"`, `"true"`, `"a "`, `"x?key=1"`, `"failed"`}
	var reusing, fresh Converter
	var reused record.Run
	keys, chosen := []any{"name", "time", "x"}, []any{`"a"`, `1.5`, `2`}
	for range 50000 {
		chosen[random.IntN(3)] = values[random.IntN(len(values))]
		if random.IntN(50) == 0 {
			keys[2] = []string{"x", "status", "seed", "version"}[random.IntN(4)]
		}
		object := jsondoc.Parse(fmt.Sprintf(`{%[1]q:%[4]s,%[2]q:%[5]s,%[3]q:%[6]s}`, append(keys[:3:3], chosen...)...))
		var run record.Run
		if got, want := fmt.Sprint(reusing.Object(object, &reused), reused), fmt.Sprint(fresh.Object(object, &run), run); got != want {
			t.Fatalf("%s: got %s, want %s", object.Raw(), got, want)
		}
	}
}
