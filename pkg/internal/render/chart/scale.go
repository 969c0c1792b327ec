package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A scale maps values to the fraction of an axis, and is finite and not empty whatever the data.
type scale struct {
	low, high float64
	log       bool
	ticks     []tick
}

type tick struct {
	at    float64
	label string
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// fraction works on halves, whose difference cannot overflow.
func (s scale) fraction(x float64) float64 {
	if s.log {
		return (math.Log(x) - math.Log(s.low)) / (math.Log(s.high) - math.Log(s.low))
	}
	return (x/2 - s.low/2) / (s.high/2 - s.low/2)
}

// An extent is the range of the values on one axis.
type extent struct {
	low, high float64
	any       bool
}

func (e *extent) add(x float64) {
	if !finite(x) {
		return
	}
	if !e.any {
		*e = extent{x, x, true}
	}
	e.low, e.high = min(e.low, x), max(e.high, x)
}

func clamp(x float64) float64 { return max(-math.MaxFloat64, min(x, math.MaxFloat64)) }

// newScale fits an axis with about the given number of ticks. headroom is the
// share of the range that is kept free beyond the data.
func newScale(axis Axis, e extent, ticks int, headroom float64) scale {
	if axis.Categories != nil {
		s := scale{low: -0.5, high: float64(max(1, len(axis.Categories))) - 0.5}
		for i, name := range axis.Categories {
			s.ticks = append(s.ticks, tick{float64(i), name})
		}
		return s
	}
	ticks = max(2, ticks)
	var s scale
	if axis.Log && e.low > 1e-290 && e.high < 1e290 && e.high/e.low >= 2 {
		s = logScale(e, ticks, headroom)
	} else {
		s = linearScale(axis, e, ticks, headroom)
	}
	if axis.Names != nil {
		s.ticks = nil
		for i, x := range axis.Ticks {
			if x >= s.low && x <= s.high {
				s.ticks = append(s.ticks, tick{x, axis.Names[i]})
			}
		}
		return s
	}
	own := slices.Compact(slices.Sorted(slices.Values(axis.Ticks)))
	for i, x := range own {
		if !finite(x) || i > 0 && !(s.fraction(x)-s.fraction(own[i-1]) >= 0.5/float64(ticks)) {
			return s
		}
	}
	if len(own) > 0 {
		s.ticks = nil
		for _, x := range own {
			s.ticks = append(s.ticks, tick{x, tickLabel(x, 5)})
		}
	}
	return s
}

func linearScale(axis Axis, e extent, ticks int, headroom float64) scale {
	if axis.Zero || !e.any {
		e.add(0)
	}
	size := max(math.Abs(e.low), math.Abs(e.high))
	half := e.high/2 - e.low/2
	switch {
	case size < 1e-290:
		e.low, e.high = 0, 1
	case half < size*1e-12:
		e.low, e.high = clamp(e.low-size/20), clamp(e.high+size/20)
	}
	half = e.high/2 - e.low/2
	s := scale{low: clamp(e.low - half*(2*headroom)), high: clamp(e.high + half*(2*headroom))}
	if axis.Zero && e.low == 0 {
		s.low = 0
	} else if axis.Zero && e.high == 0 {
		s.high = 0
	}
	rough := (s.high/2 - s.low/2) / float64(ticks) * 2
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range [...]float64{1, 2, 5, 10} {
		if step*factor >= rough*0.8 || factor == 10 {
			step *= factor
			break
		}
	}
	if axis.Whole {
		step = max(step, 1)
	}
	digits := int(math.Ceil(math.Log10(max(math.Abs(s.low), math.Abs(s.high))/step))) + 1
	first := math.Ceil(s.low/step - 1e-9)
	for i := range 4 * ticks {
		if x := (first + float64(i)) * step; finite(x) && x <= s.high {
			s.ticks = append(s.ticks, tick{x, tickLabel(x, min(max(digits, 1), 15))})
		}
	}
	return s
}

func logScale(e extent, ticks int, headroom float64) scale {
	decades := math.Log10(e.high) - math.Log10(e.low)
	pad := math.Pow(10, min(decades*headroom, 8))
	s := scale{low: e.low / pad, high: e.high * pad, log: true}
	factors, stride := []float64{1}, max(1, int(math.Ceil(decades/float64(ticks))))
	switch {
	case decades*6 <= float64(ticks):
		factors = []float64{1, 1.5, 2, 3, 5, 7}
	case decades*2.2 <= float64(ticks):
		factors = []float64{1, 2, 5}
	case decades*1.5 <= float64(ticks):
		factors = []float64{1, 3}
	}
	for power := int(math.Floor(math.Log10(s.low))); power <= int(math.Ceil(math.Log10(s.high))); power += stride {
		for _, factor := range factors {
			if x := factor * math.Pow10(power); x >= s.low && x <= s.high {
				s.ticks = append(s.ticks, tick{x, tickLabel(x, 3)})
			}
		}
	}
	return s
}

func tickLabel(x float64, digits int) string {
	text := strconv.FormatFloat(x, 'g', digits, 64)
	rounded, _ := strconv.ParseFloat(text, 64)
	size := math.Abs(rounded)
	switch {
	case x == 0:
		return "0"
	case size >= 1e6 && size < 1e9 && digits <= 5:
		text = strconv.FormatFloat(rounded/1e6, 'g', 6, 64) + "M"
	case size >= 1e-4 && size < 1e9:
		text = strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "−" + rest
	}
	return text
}
