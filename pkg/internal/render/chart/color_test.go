package chart

import "testing"

func TestSeriesDifferInColourAndNeighboursInShape(t *testing.T) {
	seen := map[Color]bool{}
	for i := range MaxSeries {
		key := Series(i, "")
		if seen[key.Color] || key.Shape == Series(i+1, "").Shape || key.Shape.Symbol() == "" {
			t.Errorf("series %d is %+v", i, key)
		}
		seen[key.Color] = true
	}
}

func TestARampBlendsBetweenItsEnds(t *testing.T) {
	first, last := RGB(0x440154), RGB(0xDDC41F)

	// The middle lies halfway between 2A788E and 22A884.
	ramp := &Ramp{Low: 0, High: 10}
	for x, want := range map[float64]Color{-5: first, 0: first, 5: RGB(0x269089), 10: last, 99: last} {
		if got := ramp.Color(x); got != want {
			t.Errorf("%v has %v, want %v", x, got, want)
		}
	}

	if got := (&Ramp{Low: 3, High: 3}).Color(3); got != first {
		t.Errorf("a ramp of one value has %v, want %v", got, first)
	}
}
