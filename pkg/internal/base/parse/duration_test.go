package parse

import (
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
)

func TestPytimeparseSpellings(t *testing.T) {
	for text, want := range fixture.JSON[map[string]*float64](t, fixture.Shared(t, "steps/interuss/durations.json")) {
		if text == "-1.5m30s" {
			*want = -120 // pytimeparse leaves the sign off the seconds
		}
		got, err := Duration(text)
		if _, notGo := time.ParseDuration(text); want == nil && (err == nil) != (notGo == nil) {
			t.Errorf("%q: got %v, %v", text, got, err)
		} else if want != nil {
			fixture.Near(t, text, got.Seconds(), *want, 1e-9)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"500ms", "1 minute, 24 secs", "1:02:03:04.5"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := Duration(text); err == nil {
			if again, err := Duration(d.String()); err != nil || (again-d).Abs() > 2*time.Microsecond {
				t.Errorf("%q is %v, which reads as %v, %v", text, d, again, err)
			}
		}
	})
}
