package settings

import (
	"testing"

	"bx/pkg/record"
)

func TestAlongTakesTheKeyOutOfTheName(t *testing.T) {
	config := record.Fields{
		{Key: "name", Value: record.Text("pack -1 -j 1")},
		{Key: "level", Value: record.Number(1)},
		{Key: "jobs", Value: record.Number(1)},
	}
	const pattern = "pack -{level} -j {jobs}"
	for _, example := range []struct{ pattern, key, want string }{
		{pattern, "jobs", "name=pack -1 -j {jobs}, level=1"},
		{pattern, "level", "name=pack -{level} -j 1, jobs=1"},
		{pattern, "name", "level=1, jobs=1"},
		{"", "jobs", "name=pack -1 -j 1, level=1"},
	} {
		if got := Describe(Along(config, example.pattern, example.key)); got != example.want {
			t.Errorf("along %s with %q: got %s, want %s", example.key, example.pattern, got, example.want)
		}
	}
}
