package parse

import (
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
)

func TestDurationReadsBothFamiliesOfSpellings(t *testing.T) {
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{
		"500ms":             500 * time.Millisecond,
		" 1m30s ":           90 * time.Second,
		"1 Minute, 24 secs": 84 * time.Second,
		"+1w 2d":            9 * day,
		"- 1.5 hours":       -90 * time.Minute,
		"1:30":              90 * time.Second,
		":02.5":             2500 * time.Millisecond,
		"2 days, 1:30:00":   2*day + 90*time.Minute,
		"2:01:30:00":        2*day + 90*time.Minute,

		// 1.01 minutes are 60.6 seconds.
		"1.01m":     60 * time.Second,
		"1.01m0.0s": 60600 * time.Millisecond,
	} {
		if got, err := Duration(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestDurationRefusesOtherText(t *testing.T) {
	for _, text := range []string{"", "-", "30", "soon", "1:3", "1.2.3s", "99999999 weeks"} {
		if got, err := Duration(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestDurationAgreesWithPytimeparse(t *testing.T) {
	// The table has null for what pytimeparse refuses.
	table := fixture.JSON[map[string]*float64](t, fixture.Shared(t, "steps/interuss/durations.json"))

	// pytimeparse leaves the sign off the seconds here, and bx does not.
	table["-1.5m30s"] = new(-120.0)

	for text, want := range table {
		got, err := Duration(text)
		if want != nil {
			if err != nil {
				t.Error(err)
			}
			fixture.Near(t, text, got.Seconds(), *want, 1e-9)
			continue
		}

		_, goErr := time.ParseDuration(text)
		if (err == nil) != (goErr == nil) {
			t.Errorf("%q must be read only if Go reads it; got %v, %v", text, got, err)
		}
	}
}

// FuzzParse checks that any duration that is read can be printed and read again.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"500ms", "1 minute, 24 secs", "1:02:03:04.5"} {
		f.Add(text)
	}

	f.Fuzz(func(t *testing.T, text string) {
		d, err := Duration(text)
		if err != nil {
			return
		}

		again, err := Duration(d.String())
		if err != nil || (again-d).Abs() > 2*time.Microsecond {
			t.Errorf("%q is %v, which reads as %v, %v", text, d, again, err)
		}
	})
}
