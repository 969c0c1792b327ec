package chart

import (
	"math"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
)

func extentOf(values ...float64) extent {
	var e extent
	for _, x := range values {
		e.add(x)
	}
	return e
}

func TestTicksAreRoundNumbersOrTheChosenOnes(t *testing.T) {
	tests := map[string]struct {
		axis   Axis
		values []float64
		want   string
	}{
		"steps of 20":      {values: []float64{0, 100}, want: "0 20 40 60 80 100"},
		"across zero":      {values: []float64{-1, 1.5}, want: "−1 −0.5 0 0.5 1 1.5"},
		"close together":   {values: []float64{1000, 1000.5}, want: "1000 1000.1 1000.2 1000.3 1000.4 1000.5"},
		"no values":        {values: []float64{math.NaN()}, want: "0 0.2 0.4 0.6 0.8 1"},
		"one value":        {values: []float64{100}, want: "96 98 100 102 104"},
		"from zero":        {axis: Axis{Zero: true}, values: []float64{45, 50}, want: "0 10 20 30 40 50"},
		"up to zero":       {axis: Axis{Zero: true}, values: []float64{-5}, want: "−5 −4 −3 −2 −1 0"},
		"whole":            {axis: Axis{Whole: true}, values: []float64{1, 2}, want: "1 2"},
		"two decades":      {axis: Axis{Log: true}, values: []float64{1, 100}, want: "1 2 5 10 20 50 100"},
		"part of a decade": {axis: Axis{Log: true}, values: []float64{20, 80}, want: "20 30 50 70"},
		"log of zero":      {axis: Axis{Log: true}, values: []float64{0, 100}, want: "0 20 40 60 80 100"},
		"chosen":           {axis: Axis{Ticks: []float64{8, 1, 4, 4}}, values: []float64{1, 8}, want: "1 4 8"},
		"chosen, crowded":  {axis: Axis{Ticks: []float64{0, 0.1}}, values: []float64{0, 5}, want: "0 1 2 3 4 5"},
		"categories":       {axis: Axis{Categories: []string{"a", "b"}}, want: "a b"},
		"named": {
			axis:   Axis{Ticks: []float64{1, 2, 99}, Names: []string{"a", "b", "beyond"}},
			values: []float64{1, 2},
			want:   "a b",
		},
	}
	for name, test := range tests {
		s := newScale(test.axis, extentOf(test.values...), 5, 0.05)
		labels := lists.Map(s.ticks, func(t tick) string { return t.label })
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestAnyValuesGetAScaleThatCoversThem(t *testing.T) {
	extremes := []float64{0, 1, -1, 0.5, 1e17, 1e-280, 1e280, math.MaxFloat64, -math.MaxFloat64}
	for _, axis := range []Axis{{}, {Log: true}, {Zero: true}} {
		for _, a := range extremes {
			for _, b := range extremes {
				s := newScale(axis, extentOf(a, b), 5, 0.05)
				sound := finite(s.low) && finite(s.high) && s.low < s.high && finite(s.fraction(a))
				if !sound || !s.covers(a) || !s.covers(b) {
					t.Errorf("%+v of %g and %g reaches from %g to %g", axis, a, b, s.low, s.high)
				}
			}
		}
	}
}

func TestTickLabelsAreShort(t *testing.T) {
	tests := map[float64]string{
		0.30000000000000004: "0.3",
		150000:              "150000",
		-2.5e6:              "−2.5M",
		1e12:                "1e+12",
		2e-5:                "2e-05",
	}
	for x, want := range tests {
		if got := tickLabel(x, 3); got != want {
			t.Errorf("%v is written %s, want %s", x, got, want)
		}
	}
}
