package unit

import (
	"math"
	"strings"

	"bx/pkg/internal/base/phrase"
)

// displayUnits lists, from large to small, the units in which each dimension is shown.
var displayUnits = map[string][]string{
	timeDimension: {"s", "ms", "µs", "ns"},
	sizeDimension: {"TB", "GB", "MB", "kB", "B"},
}

// fiveDigits is the least value that is too long to be read at a glance.
const fiveDigits = 1e4

// ForDisplay picks the unit in which values around typical read best. It keeps
// the given unit while that needs neither leading zeros nor more than four digits.
// Of a ratio, it changes only the numerator.
func ForDisplay(name string, typical float64) string {
	numerator, denominator, isRatio := strings.Cut(name, "/")
	shown := simpleForDisplay(numerator, math.Abs(typical))
	if isRatio {
		return shown + "/" + denominator
	}
	return shown
}

// simpleForDisplay is ForDisplay for a unit that is no ratio.
func simpleForDisplay(name string, size float64) string {
	if name == "us" {
		name = "µs"
	}

	readsWell := size == 0 || math.IsNaN(size) || (size >= 1 && size < fiveDigits)
	// Whoever measures in minutes or hours would not want to see seconds.
	isLongTime := name == "min" || name == "h"
	choices := displayUnits[simpleMeasure(name).dimension]
	if readsWell || isLongTime || len(choices) == 0 {
		return name
	}

	for _, choice := range choices {
		if converted, _ := Convert(size, name, choice); converted >= 1 {
			return choice
		}
	}
	return choices[len(choices)-1]
}

// Format shows x, which is in unit from, in unit to. If it cannot be converted,
// it is shown as it is.
func Format(x float64, from, to string) string {
	converted, ok := Convert(x, from, to)
	if !ok || math.IsNaN(converted) {
		return withUnit(x, from)
	}
	return withUnit(converted, to)
}

// Show formats x in the unit that suits it.
func Show(x float64, name string) string { return Format(x, name, ForDisplay(name, x)) }

func withUnit(x float64, name string) string {
	if name == "" || name == "%" {
		return phrase.Number(x) + name
	}
	return phrase.Number(x) + " " + name
}
