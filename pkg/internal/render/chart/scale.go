package chart

import "math"

// A scale maps values to fractions of an axis. Those that newScale makes are finite and not empty, whatever the data.
type scale struct {
	// low and high are the values at the two ends.
	low, high float64
	log       bool
	ticks     []tick
}

// fraction returns how far along the axis a value lies: 0 at the low end, and 1 at the high end.
func (s scale) fraction(x float64) float64 {
	if s.log {
		return (math.Log(x) - math.Log(s.low)) / (math.Log(s.high) - math.Log(s.low))
	}
	return halfDistance(s.low, x) / halfDistance(s.low, s.high)
}

func (s scale) covers(x float64) bool { return x >= s.low && x <= s.high }

// halfDistance returns half of to-from. Unlike the whole distance, it is finite for any two finite numbers.
func halfDistance(from, to float64) float64 { return to/2 - from/2 }

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// clampFinite turns a result that overflowed into the largest number of its sign.
func clampFinite(x float64) float64 { return max(-math.MaxFloat64, min(x, math.MaxFloat64)) }

func clampFraction(x float64) float64 { return max(0, min(x, 1)) }

// An extent is the range of the finite values on one axis.
type extent struct {
	low, high float64
	hasValues bool
}

func (e *extent) add(x float64) {
	switch {
	case !finite(x):
		// Such a value is not drawn.
	case !e.hasValues:
		*e = extent{low: x, high: x, hasValues: true}
	default:
		e.low = min(e.low, x)
		e.high = max(e.high, x)
	}
}

const (
	// Between tinyValue and hugeValue there is room to pad a range and divide it without leaving the floats.
	tinyValue = 1e-290
	hugeValue = 1e290

	// minLogRatio is the least ratio of the highest value to the lowest for which a logarithmic scale is of use.
	minLogRatio = 2
	// minDecadesOfLogTicks is the range below which evenly spaced numbers make better ticks.
	minDecadesOfLogTicks = 0.5
	// maxLogPadding bounds the headroom of a logarithmic scale, in powers of ten.
	maxLogPadding = 8

	// Values that differ by less than flatShare of their size count as one. The axis then reaches out to each side by
	// that size divided by flatWidening.
	flatShare    = 1e-12
	flatWidening = 20

	minTicks = 2
)

// newScale fits an axis to the values, with about the wanted number of ticks.
// headroom is the share of the values' range that is kept free at each end.
func newScale(axis Axis, values extent, wantedTicks int, headroom float64) scale {
	if axis.hasCategories() {
		return categoryScale(axis.Categories)
	}
	wantedTicks = max(minTicks, wantedTicks)

	var s scale
	if axis.Log && values.suitsLogScale() {
		s = logScale(values, wantedTicks, headroom)
	} else {
		s = linearScale(axis, values, wantedTicks, headroom)
	}

	if axis.Names != nil {
		s.ticks = s.namedTicks(axis)
	} else if chosen := s.chosenTicks(axis.Ticks, wantedTicks); chosen != nil {
		s.ticks = chosen
	}
	return s
}

// categoryScale gives each category a stretch of length 1, centred on its index.
func categoryScale(categories []string) scale {
	s := scale{low: -0.5, high: float64(max(1, len(categories))) - 0.5}
	for i, name := range categories {
		s.ticks = append(s.ticks, tick{at: float64(i), label: name})
	}
	return s
}

func (e extent) suitsLogScale() bool {
	return e.low > tinyValue && e.high < hugeValue && e.high/e.low >= minLogRatio
}

func logScale(values extent, wantedTicks int, headroom float64) scale {
	decades := math.Log10(values.high) - math.Log10(values.low)
	padding := math.Pow(10, min(decades*headroom, maxLogPadding))

	s := scale{low: values.low / padding, high: values.high * padding, log: true}
	s.ticks = s.logTicks(decades, wantedTicks)
	if decades < minDecadesOfLogTicks {
		s.ticks = s.linearTicks(wantedTicks, false)
	}
	return s
}

func linearScale(axis Axis, values extent, wantedTicks int, headroom float64) scale {
	if axis.Zero || !values.hasValues {
		values.add(0)
	}
	values = values.widenedIfFlat()

	padding := halfDistance(values.low, values.high) * (2 * headroom)
	s := scale{low: clampFinite(values.low - padding), high: clampFinite(values.high + padding)}

	// Bars stand on the edge of the panel, with no room between.
	switch {
	case axis.Zero && values.low == 0:
		s.low = 0
	case axis.Zero && values.high == 0:
		s.high = 0
	}

	s.ticks = s.linearTicks(wantedTicks, axis.Whole)
	return s
}

// widenedIfFlat gives a range to values that are all alike.
func (e extent) widenedIfFlat() extent {
	size := max(math.Abs(e.low), math.Abs(e.high))
	switch {
	case size < tinyValue:
		e.low, e.high = 0, 1
	case halfDistance(e.low, e.high) < size*flatShare:
		e.low = clampFinite(e.low - size/flatWidening)
		e.high = clampFinite(e.high + size/flatWidening)
	}
	return e
}
