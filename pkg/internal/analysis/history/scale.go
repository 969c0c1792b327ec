package history

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
)

// A scale makes differences relative, so that 0.01 is about 1% in any metric. It takes logarithms
// if all the values are positive, and otherwise divides by their mean size.
type scale struct {
	// size is 0 for logarithms.
	size float64
}

func scaleOf(values []float64) scale {
	if slices.Min(values) > 0 {
		return scale{}
	}

	size := 0.0
	for _, x := range values {
		size += math.Abs(x) / float64(len(values))
	}
	if size == 0 {
		return scale{size: 1}
	}
	return scale{size: size}
}

func (s scale) isLog() bool { return s.size == 0 }

func (s scale) apply(values []float64) []float64 {
	if s.isLog() {
		return lists.Map(values, math.Log)
	}
	return lists.Map(values, func(x float64) float64 { return x / s.size })
}

// undo returns a value in the metric's own unit. It is always finite, so that it can be written.
func (s scale) undo(y float64) float64 {
	x := y * s.size
	if s.isLog() {
		x = math.Exp(y)
	}
	return finite(x)
}

// finite puts the largest number in the place of an infinity.
func finite(x float64) float64 { return max(-math.MaxFloat64, min(x, math.MaxFloat64)) }

// levelOf returns the level of a segment of the values, in their own unit.
func (s scale) levelOf(values []float64, of segment) float64 {
	// A count that stays at 12 should not come back from its logarithm as 12.000000000000004.
	own := values[of.start:of.end]
	if slices.Min(own) == slices.Max(own) {
		return own[0]
	}
	return s.undo(of.mean)
}
