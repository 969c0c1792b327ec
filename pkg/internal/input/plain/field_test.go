package plain

import (
	"testing"

	"bx/pkg/record"
)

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

func TestWhatOneFileShowsOfAFieldDoesNotReachAnother(t *testing.T) {
	var run record.Run
	convert(t, &Converter{Settings: []string{"threads"}}, `{"threads":8,"requests":1000,"error_rate":2.5}`, &run)
	wantFields(t, &run, `{"config":{"threads":8},"errors":25}`)

	convert(t, &Converter{}, `{"threads":8,"requests":1000,"error_rate":0.5}`, &run)
	wantFields(t, &run, `{"config":{},"errors":500}`)
}
