package launch

import "testing"

// The forms are those of --time in sbatch's manual.
func TestTimeLimitsMeanWhatTheyMeanToSlurm(t *testing.T) {
	for text, want := range map[string]int{"30": 1800, "30:15": 1815, "1:02:03": 3723, "2-3": 183600, "2-3:04": 183840, "2-3:04:05": 183845, "2h": 7200, "UNLIMITED": 0} {
		if got, err := ParseTimeLimit(text); got != want || err != nil {
			t.Errorf("%s is %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "1:2:3:4", "-5", "1.5"} {
		if _, err := ParseTimeLimit(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
