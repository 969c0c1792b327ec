package plain

import "testing"

func TestHeadingsGiveTheirUnits(t *testing.T) {
	for heading, want := range map[string]struct{ name, unit string }{
		"latency (MS)":  {name: "latency", unit: "ms"},
		"power [W]":     {name: "power", unit: "W"},
		"latency_ms":    {name: "latency_ms", unit: "ms"},
		"tokens_per_s":  {name: "tokens_per_s"},
		"latency (p99)": {name: "latency (p99)"},
	} {
		name, unitName := SplitUnit(heading)
		if name != want.name || unitName != want.unit {
			t.Errorf("%q: got %q in %q", heading, name, unitName)
		}
	}
}

func TestNamesThatDifferInEveryRun(t *testing.T) {
	for name, want := range map[string]bool{
		"Run #": true, "trial_id": true, "random_seed": true, "created_at": true,
		"runtime": false, "model_id": false,
	} {
		if IsPerRun(name) != want {
			t.Errorf("%q: want %t", name, want)
		}
	}
}

func TestWhichNumbersWouldBeMetrics(t *testing.T) {
	c := Converter{Settings: []string{"threads"}}
	for key, want := range map[string]bool{"latency": true, "time": true, "threads": false, "seed": false} {
		if c.Measures(key) != want {
			t.Errorf("%q: want %t", key, want)
		}
	}
}
