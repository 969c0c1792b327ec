package plot

import (
	"math"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// An axisUnit is the unit in which a panel shows all the values of its metric.
type axisUnit string

// unitForMetric picks the unit in which a metric of the points reads best.
func unitForMetric(points []*dataset.Point, metric string) axisUnit {
	return axisUnit(dataset.DisplayUnit(statsOfMetric(points, metric)))
}

func statsOfMetric(points []*dataset.Point, metric string) []*record.Stat {
	return lists.Filter(dataset.StatsOf(points), func(stat *record.Stat) bool { return stat.Metric == metric })
}

// label names the unit beside an axis, where a single letter would be easy to miss.
func (u axisUnit) label() string {
	switch u {
	case "s":
		return "seconds"
	case "h":
		return "hours"
	case "B":
		return "bytes"
	}
	return string(u)
}

// convert brings a value into the unit. It returns NaN, which is not drawn, if
// the value is missing or cannot be converted.
func (u axisUnit) convert(x *float64, from string) float64 {
	if x == nil {
		return math.NaN()
	}

	converted, convertible := unit.Convert(*x, from, string(u))
	if !convertible {
		return math.NaN()
	}
	return converted
}

// canDraw reports whether there is a stat, and it has a mean that can be shown in the unit.
func (u axisUnit) canDraw(stat *record.Stat) bool {
	return stat != nil && !math.IsNaN(u.convert(stat.Mean, stat.Unit))
}
