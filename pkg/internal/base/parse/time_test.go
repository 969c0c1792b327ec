package parse

import "testing"

func TestTimeReadsStampsWithTheYearFirst(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-01T10:20:30.25+02:00": "2026-03-01T08:20:30.25Z",
		"2026-03-01T10:20:30-0130":     "2026-03-01T11:50:30Z",
		"2026-03-01 10:20:30+02":       "2026-03-01T08:20:30Z",
		"2026-03-01 10:20:30 +0200":    "2026-03-01T08:20:30Z",
		"2026-03-01 10:20:30 UTC":      "2026-03-01T10:20:30Z",
		"2026-03-01 10:20":             "2026-03-01T10:20:00Z",
		"2026/03/01":                   "2026-03-01T00:00:00Z",
		"20260301-102030":              "2026-03-01T10:20:30Z",
		"20260301T102030Z":             "2026-03-01T10:20:30Z",
		"2026-03-01_10-20-30":          "2026-03-01T10:20:30Z",
	} {
		if got, ok := Time(text); !ok || Stamp(got) != want {
			t.Errorf("%q: got %v, %v; want %s", text, got, ok, want)
		}
	}
}

func TestTimeRefusesOtherText(t *testing.T) {
	for _, text := range []string{"", "2026", "01/03/2026", "2026-13-01", "1772360430", "2026-03-01 at noon"} {
		if got, ok := Time(text); ok {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestEpochFindsTheUnit(t *testing.T) {
	for _, x := range []float64{1700000000.5, 1700000000500, 1700000000500000, 1700000000500000000} {
		if got, ok := Epoch(x); !ok || Stamp(got) != "2023-11-14T22:13:20.5Z" {
			t.Errorf("%v: got %v, %v", x, got, ok)
		}
	}

	for _, x := range []float64{0, -1700000000, 999999999, 5e10, 1e30} {
		if got, ok := Epoch(x); ok {
			t.Errorf("%v is read as %v", x, got)
		}
	}
}
