package plot

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// A sweepAxis is the horizontal axis of a trend, which knows where each point lies.
type sweepAxis struct {
	chart.Axis
	// positions holds the place of each value of the swept key.
	positions map[string]float64
}

// newSweepAxis makes a numeric axis if every point lies at a plain number, and
// otherwise one with a category for each value.
func newSweepAxis(key string, setups []*dataset.Setup) sweepAxis {
	axis := sweepAxis{Axis: chart.Axis{Label: key}, positions: map[string]float64{}}
	points := dataset.Points(setups)
	values := valuesByLoad(setups)

	if slices.ContainsFunc(points, needsCategory) {
		if !slices.IsSortedFunc(values, settings.CompareValues) {
			axis.Label += ", in order of load"
		}

		names := categoryNames(points)
		for i, value := range values {
			axis.Categories = append(axis.Categories, names[value.String()])
			axis.positions[value.String()] = float64(i)
		}
		return axis
	}

	for _, value := range values {
		x, _ := value.Float()
		axis.Ticks = append(axis.Ticks, x)
		axis.positions[value.String()] = x
	}
	axis.Reach = axis.Ticks
	axis.Log = growsByFactors(axis.Ticks)
	if len(points) > 0 && points[0].IsSize() && axis.Ticks[0] > 0 {
		axis.Log = true
		axis.Names = lists.Map(values, func(size record.Value) string { return settings.Spell(size, record.RoleSize) })
	}
	return axis
}

func (a sweepAxis) position(point *dataset.Point) float64 {
	return a.positions[point.At.String()]
}

// needsCategory reports whether a point lies at a word, or has a note that must be shown.
func needsCategory(point *dataset.Point) bool {
	_, isNumber := point.At.Float()
	return !isNumber || point.Note != ""
}

// categoryNames names each value by the heading of its points, or by itself alone if their notes disagree.
func categoryNames(points []*dataset.Point) map[string]string {
	names := map[string]string{}
	for _, point := range points {
		value := point.At.String()
		heading := wording.PointHeading(point)

		earlier, seen := names[value]
		if seen && earlier != heading {
			heading = value
		}
		names[value] = heading
	}
	return names
}

// growsByFactors reports whether sorted values grow like 1, 2, 4, 8, and not by even steps.
func growsByFactors(values []float64) bool {
	// A little under 2, so that rounded doublings count.
	const minFactor = 1.9

	last := len(values) - 1
	if last < 2 || values[0] <= 0 {
		return false
	}

	meanFactor := math.Pow(values[last]/values[0], 1/float64(last))
	firstStep := values[1] - values[0]
	lastStep := values[last] - values[last-1]
	return meanFactor >= minFactor && lastStep >= minFactor*firstStep
}
