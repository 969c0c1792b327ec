package parse

import "testing"

// The forms are those of --time in sbatch's manual.
func TestSlurmTimeLimitMeansWhatItMeansToSbatch(t *testing.T) {
	wants := map[string]int{
		"30":        1800,
		"30:15":     1815,
		"1:02:03":   3723,
		"2-3":       183600,
		"2-3:04":    183840,
		"2-3:04:05": 183845,
		"45s":       45,
		"2h":        7200,
		"1w":        604800,
		"UNLIMITED": 0,
		"infinite":  0,
	}
	for text, want := range wants {
		got, err := SlurmTimeLimit(text)
		if got != want || err != nil {
			t.Errorf("%s is %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestSlurmTimeLimitRefusesOtherText(t *testing.T) {
	for _, text := range []string{"", "1:2:3:4", "-5", "1.5", "1:30.5", "2 h", "99999999"} {
		if got, err := SlurmTimeLimit(text); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
}

func TestSlurmElapsedReadsEveryClockOfSacct(t *testing.T) {
	wants := map[string]float64{
		"30:00":       1800,
		"01:02.5":     62.5,
		"01:02:03":    3723,
		"2-03:04":     183840,
		"10-00:00:01": 864001,
	}
	for text, want := range wants {
		got, ok := SlurmElapsed(text)
		if got != want || !ok {
			t.Errorf("%s is %v, %v; want %v", text, got, ok, want)
		}
	}
}

// A plain number is seconds to sacct and minutes to sbatch, so it is left to the caller.
func TestSlurmElapsedRefusesOtherText(t *testing.T) {
	for _, text := range []string{"", "30", "2-03", "INVALID", "1:2:3:4", "-1:00"} {
		if got, ok := SlurmElapsed(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
