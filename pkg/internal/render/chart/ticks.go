package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A tick is a labelled value on an axis.
type tick struct {
	at    float64
	label string
}

// The significant digits of a tick's label.
const (
	logTickDigits    = 3
	chosenTickDigits = 5
	// maxTickDigits is as many as a float64 always holds.
	maxTickDigits = 15
)

// namedTicks returns those of an axis's named ticks that lie on the scale.
func (s scale) namedTicks(axis Axis) []tick {
	var ticks []tick
	for i, x := range axis.Ticks {
		if s.covers(x) {
			ticks = append(ticks, tick{at: x, label: axis.Names[i]})
		}
	}
	return ticks
}

// chosenTicks returns a tick for each of the values, or nil if any two would be much closer than the
// wanted number of ticks are.
func (s scale) chosenTicks(values []float64, wanted int) []tick {
	const minShareOfSpacing = 0.42

	values = slices.Compact(slices.Sorted(slices.Values(values)))
	minDistance := minShareOfSpacing / float64(wanted)

	var ticks []tick
	for i, x := range values {
		hasRoom := i == 0 || s.fraction(x)-s.fraction(values[i-1]) >= minDistance
		if !finite(x) || !hasRoom {
			return nil
		}
		ticks = append(ticks, tick{at: x, label: tickLabel(x, chosenTickDigits)})
	}
	return ticks
}

// linearTicks returns about the wanted number of ticks, at the multiples of a round step.
func (s scale) linearTicks(wanted int, whole bool) []tick {
	const (
		// roundingSlack keeps a tick that lies on the low end but for a rounding error.
		roundingSlack = 1e-9
		// maxExcess bounds the ticks as a multiple of those wanted. No round step gives that many.
		maxExcess = 4
	)

	step := roundStep(halfDistance(s.low, s.high) / float64(wanted) * 2)
	if whole {
		step = max(step, 1)
	}

	// The labels need enough digits to tell neighbouring ticks apart.
	largest := max(math.Abs(s.low), math.Abs(s.high))
	digits := int(math.Ceil(math.Log10(largest/step))) + 1
	digits = min(max(digits, 1), maxTickDigits)

	var ticks []tick
	firstMultiple := math.Ceil(s.low/step - roundingSlack)
	for i := range maxExcess * wanted {
		x := (firstMultiple + float64(i)) * step
		if finite(x) && x <= s.high {
			ticks = append(ticks, tick{at: x, label: tickLabel(x, digits)})
		}
	}
	return ticks
}

// roundStep returns the smallest step of 1, 2 or 5 times a power of ten that is not much below the exact one.
func roundStep(exact float64) float64 {
	const tolerance = 0.8

	power := math.Pow(10, math.Floor(math.Log10(exact)))
	for _, factor := range [...]float64{1, 2, 5} {
		if power*factor >= exact*tolerance {
			return power * factor
		}
	}
	return power * 10
}

// decadeDivisions lists the ways to put several ticks within each power of ten, from fine to coarse.
var decadeDivisions = []struct {
	factors []float64
	// ticksNeeded is the room that one decade then takes, counted in wanted ticks.
	ticksNeeded float64
}{
	{factors: []float64{1, 1.5, 2, 3, 5, 7}, ticksNeeded: 6},
	{factors: []float64{1, 2, 5}, ticksNeeded: 2.2},
	{factors: []float64{1, 3}, ticksNeeded: 1.5},
}

// logTicks returns about the wanted number of ticks, for values that span so many powers of ten.
func (s scale) logTicks(decades float64, wanted int) []tick {
	factors := []float64{1}
	for _, division := range decadeDivisions {
		if decades*division.ticksNeeded <= float64(wanted) {
			factors = division.factors
			break
		}
	}

	// Where there are too many powers for a tick at each, only every few has one.
	stride := max(1, int(math.Ceil(decades/float64(wanted))))
	lowestPower := int(math.Floor(math.Log10(s.low)))
	highestPower := int(math.Ceil(math.Log10(s.high)))

	var ticks []tick
	for power := lowestPower; power <= highestPower; power += stride {
		for _, factor := range factors {
			x := factor * math.Pow10(power)
			if s.covers(x) {
				ticks = append(ticks, tick{at: x, label: tickLabel(x, logTickDigits)})
			}
		}
	}
	return ticks
}

// tickLabel writes a number with so many significant digits, as in 0.25, 1500, 2.5M or 1e+12.
func tickLabel(x float64, digits int) string {
	const (
		// Numbers from smallestPlain up to billion are written without an exponent.
		smallestPlain = 1e-4
		million       = 1e6
		billion       = 1e9
		// maxMillionDigits is the most digits for which 2.5M is shorter than the number in full.
		maxMillionDigits = 5
	)
	if x == 0 {
		return "0"
	}

	text := strconv.FormatFloat(x, 'g', digits, 64)
	rounded, _ := strconv.ParseFloat(text, 64) // an overflow gives infinity, which keeps the text as it is
	size := math.Abs(rounded)
	switch {
	case size >= million && size < billion && digits <= maxMillionDigits:
		text = strconv.FormatFloat(rounded/million, 'g', maxMillionDigits+1, 64) + "M"
	case size >= smallestPlain && size < billion:
		text = strconv.FormatFloat(rounded, 'f', -1, 64)
	}

	// A true minus sign is easier to see than a hyphen.
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "−" + rest
	}
	return text
}
