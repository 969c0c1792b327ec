package unit

import (
	"math"
	"testing"

	"bx/pkg/record"
)

func TestConvertIsExactForDecimalAndBinaryFactors(t *testing.T) {
	tests := []struct {
		x, want  float64
		from, to string
	}{
		{x: 1500, from: "ms", to: "s", want: 1.5},
		{x: 9, from: "us", to: "ms", want: 0.009},
		{x: 2, from: "h", to: "min", want: 120},
		{x: 1, from: "MiB", to: "kB", want: 1048.576},
		{x: 3, from: "ms/op", to: "µs/op", want: 3000},
		{x: 7, from: "widgets", to: "widgets", want: 7},
	}
	for _, test := range tests {
		if got, ok := Convert(test.x, test.from, test.to); !ok || got != test.want {
			t.Errorf("%v %s is %v %s (%v), want %v", test.x, test.from, got, test.to, ok, test.want)
		}
	}
}

func TestConvertRefusesUnlikeUnits(t *testing.T) {
	for from, to := range map[string]string{"s": "MB", "req/s": "tok/s", "MB/s": "MB", "": "s"} {
		if got, ok := Convert(5, from, to); ok || got != 5 {
			t.Errorf("5 %s is %v %s", from, got, to)
		}
	}
}

func TestConvertGivesNaNForAnOverflow(t *testing.T) {
	if got, ok := Convert(1e305, "s", "ns"); !ok || !math.IsNaN(got) {
		t.Errorf("got %v, %v", got, ok)
	}
}

func TestKindsOfUnit(t *testing.T) {
	type kind struct{ known, rate, time bool }
	for name, want := range map[string]kind{
		"ms":      {known: true, time: true},
		"GiB":     {known: true},
		"%":       {known: true},
		"req/min": {known: true, rate: true},
		"ns/op":   {},
		"widgets": {},
	} {
		if got := (kind{known: Known(name), rate: IsRate(name), time: IsTime(name)}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestShowPicksAReadableUnit(t *testing.T) {
	tests := []struct {
		x          float64
		unit, want string
	}{
		{x: 9999, unit: "ms", want: "9999 ms"},
		{x: 12000, unit: "ms", want: "12.0 s"},
		{x: -0.0025, unit: "s", want: "-2.50 ms"},
		{x: 1e-10, unit: "s", want: "0.100 ns"},
		{x: 0, unit: "us", want: "0 µs"},
		{x: 0.5, unit: "h", want: "0.500 h"},
		{x: 25000, unit: "MB/s", want: "25.0 GB/s"},
		{x: 25000, unit: "req/s", want: "25000 req/s"},
		{x: 0.5, unit: "%", want: "0.500%"},
		{x: 42, unit: "", want: "42.0"},
	}
	for _, test := range tests {
		if got := Show(test.x, test.unit); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestFormatKeepsAUnitThatDoesNotConvert(t *testing.T) {
	if got := Format(3, "MB", "s"); got != "3.00 MB" {
		t.Errorf("got %q", got)
	}
}

func TestDirectionComesFromTheUnitAndThenTheName(t *testing.T) {
	tests := []struct{ metric, unit, want string }{
		{metric: "x", unit: "req/s", want: record.Higher},
		{metric: "errors", unit: "1/s", want: record.Lower},
		{metric: "x", unit: "ms", want: record.Lower},
		{metric: "x", unit: "MiB", want: record.Lower},
		{metric: "x", unit: "allocs/op", want: record.Lower},
		{metric: "read_iops", want: record.Higher},
		{metric: "drops_per_sec", want: record.Lower},
		{metric: "accuracy", unit: "%", want: record.Higher},
		{metric: "ttft_p99", want: record.Lower},
		{metric: "items"},
		{metric: "score", unit: "%"},
	}
	for _, test := range tests {
		if got := Better(test.metric, test.unit); got != test.want {
			t.Errorf("%s in %q: got %q, want %q", test.metric, test.unit, got, test.want)
		}
	}
}
