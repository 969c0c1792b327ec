package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
)

// A number has at least the usual significant digits, and more where it would look like its neighbour.
const (
	usualDigits = 3
	maxDigits   = 5
)

const million = 1e6

// A figure is a value to be shown. A difference within its noise is not worth another digit.
type figure struct {
	value float64
	noise float64
}

// A scale spells the values of one metric that are shown together, all in one unit.
type scale struct {
	// from is the unit of the values, and to is the one in which they are shown.
	from, to   string
	inMillions bool
	// isWhole says that all the values are shown as whole numbers, as counts are.
	isWhole bool
	// Values get up to so many significant digits, but only to reach so many decimals.
	digits, decimals int
}

// newScale chooses the unit and the digits for a metric. Each line holds figures that stand next to each other.
func newScale(metric, unitName string, lines ...[]figure) scale {
	values := lists.Map(slices.Concat(lines...), func(f figure) float64 { return f.value })
	smallest, largest := sizeRange(values)

	s := scale{from: unitName, to: unitName, digits: usualDigits}
	if !namesUnit(metric, unitName) {
		// The geometric middle keeps the zeros few at both ends of a wide range.
		s.to = unit.ForDisplay(unitName, math.Sqrt(smallest)*math.Sqrt(largest))
	}
	s.inMillions = s.convert(smallest) >= million
	s.isWhole = !slices.ContainsFunc(values, func(x float64) bool { return !isWhole(s.convert(x)) })

	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			s.tellApart(line[i-1], line[i])
		}
	}
	return s
}

// exactScale is for the values of single runs, in the order shown.
func exactScale(metric, unitName string, values []float64) scale {
	return newScale(metric, unitName, lists.Map(values, func(x float64) figure { return figure{value: x} }))
}

// namesUnit reports whether a name such as "wait_ms" already states the unit.
func namesUnit(metric, unitName string) bool {
	return strings.HasSuffix(metric, "_"+unitName) || strings.HasSuffix(metric, "("+unitName+")") || metric == unitName
}

// sizeRange returns the least and the greatest size of the values that are not 0. Both are 0 if there is none.
func sizeRange(values []float64) (smallest, largest float64) {
	sizes := lists.Filter(lists.Map(values, math.Abs), func(size float64) bool { return size > 0 })
	if len(sizes) == 0 {
		return 0, 0
	}
	return slices.Min(sizes), slices.Max(sizes)
}

func isWhole(x float64) bool {
	return x == math.Trunc(x) && math.Abs(x) < million
}

// tellApart adds the digits that two figures need to look different, unless they differ by noise alone.
func (s *scale) tellApart(a, b figure) {
	if math.Abs(a.value-b.value) <= max(a.noise, b.noise) {
		return
	}

	x, y := s.convert(a.value), s.convert(b.value)
	for digits := usualDigits; digits <= maxDigits; digits++ {
		if phrase.Digits(x, digits) == phrase.Digits(y, digits) {
			continue
		}
		if digits > usualDigits {
			s.digits = max(s.digits, digits)
			s.decimals = max(s.decimals, digits-wholeDigits(x), digits-wholeDigits(y))
		}
		return
	}
}

// wholeDigits counts the digits before the point. Below 1 it is the number of zeros after the point, negated.
func wholeDigits(x float64) int {
	if x == 0 {
		return 0
	}
	return int(math.Floor(math.Log10(math.Abs(x)))) + 1
}

func (s scale) convert(x float64) float64 {
	converted, _ := unit.Convert(x, s.from, s.to)
	if s.inMillions {
		return converted / million
	}
	return converted
}

// number spells a value without its unit.
func (s scale) number(x float64) string {
	if s.isWhole {
		return strconv.Itoa(int(s.convert(x)))
	}

	shown := s.convert(x)
	digits := min(s.digits, wholeDigits(shown)+s.decimals)
	return phrase.Digits(shown, max(digits, usualDigits))
}

// unit is "" for plain numbers.
func (s scale) unit() string {
	if s.inMillions {
		return strings.TrimSpace("million " + s.to)
	}
	return s.to
}

// quantity spells a value for a sentence, with its unit.
func (s scale) quantity(x float64) string {
	if s.unit() == "" || s.unit() == "%" {
		return s.number(x) + s.unit()
	}
	return s.number(x) + " " + s.unit()
}

// heading names a metric with its unit and any remarks, as in "time (ms, lower is better)".
func (s scale) heading(metric string, remarks ...string) string {
	if s.unit() != "" && !namesUnit(metric, s.unit()) {
		remarks = slices.Insert(remarks, 0, s.unit())
	}
	if len(remarks) == 0 {
		return metric
	}
	return metric + " (" + strings.Join(remarks, ", ") + ")"
}
