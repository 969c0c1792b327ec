package parse

import "testing"

func TestSpokenTimesAreReadUnlessTheyAreAmbiguous(t *testing.T) {
	for text, want := range map[string]string{
		"Mon Mar 2 15:04:05 2026 +0100":  "2026-03-02T14:04:05Z",
		"Mon Mar  2 15:04:05 UTC 2026":   "2026-03-02T15:04:05Z",
		"Mon, 2 Mar 2026 15:04:05 -0500": "2026-03-02T20:04:05Z",
		"Mar 2, 2026":                    "2026-03-02T00:00:00Z",
		"2 Mar 2026 10:30:00":            "2026-03-02T10:30:00Z",
		"12 March 2026":                  "2026-03-12T00:00:00Z",
		"02.03.2026 10:30":               "2026-03-02T10:30:00Z",
		"02/03/2026":                     "",
		"02.03.26":                       "",
	} {
		got := ""
		if when, ok := SpokenTime(text); ok {
			got = Stamp(when)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
