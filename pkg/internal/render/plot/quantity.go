package plot

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// A quantity is a metric as a figure shows it: in one unit, and over the same range in every panel.
type quantity struct {
	metric string
	unit   axisUnit
	// better is record.Higher, record.Lower, or "" if that is unknown.
	better string
	limits []chart.Rule
	// low and high bound the means, their deviations, the single runs and the limits.
	low, high float64
}

func newQuantity(points []*dataset.Point, metric string) quantity {
	q := quantity{metric: metric, unit: unitForMetric(points, metric), low: math.Inf(1), high: math.Inf(-1)}
	q.limits = limitRules(points, metric, q.unit)
	for _, limit := range q.limits {
		q.cover(limit.At)
	}

	for _, stat := range lists.Filter(statsOfMetric(points, metric), q.unit.canDraw) {
		mean := q.unit.convert(stat.Mean, stat.Unit)
		std := q.unit.convert(stat.Std, stat.Unit)
		q.cover(mean, mean-std, mean+std, q.unit.convert(stat.Min, stat.Unit), q.unit.convert(stat.Max, stat.Unit))
		q.better = stat.Better
	}
	return q
}

func newQuantities(points []*dataset.Point, metrics []string) []quantity {
	return lists.Map(metrics, func(metric string) quantity { return newQuantity(points, metric) })
}

// cover widens the range to the values that are not NaN.
func (q *quantity) cover(values ...float64) {
	for _, value := range values {
		if !math.IsNaN(value) {
			q.low = min(q.low, value)
			q.high = max(q.high, value)
		}
	}
}

// at returns a point's mean and deviation. Each is NaN, which is not drawn, if the point lacks it.
func (q quantity) at(point *dataset.Point) (mean, std float64) {
	stat := point.Stat(q.metric)
	if stat == nil {
		return math.NaN(), math.NaN()
	}
	return q.unit.convert(stat.Mean, stat.Unit), q.unit.convert(stat.Std, stat.Unit)
}

// direction says which way is better, or is "" if that is unknown.
func direction(better string) string {
	if better != record.Higher && better != record.Lower {
		return ""
	}
	return better + " is better"
}

// These are ratios of a quantity's highest value to its lowest.
const (
	// zeroRatio is the ratio above which little is lost by starting the axis at zero.
	zeroRatio = 3
	// logRatio is the ratio above which a logarithmic axis shows more.
	logRatio = 20
	// logLogRatio applies instead if the other axis is logarithmic, since a power law is then a straight line.
	logLogRatio = 5
	// hugeRatio is the ratio above which a linear axis flattens most of the values.
	hugeRatio = 100
	// minLogRatio is the least that a logarithmic axis spans.
	minLogRatio = 2.1
)

// A scaleKind is the kind of axis that all the quantities of a figure get, so that slopes mean the same in each panel.
type scaleKind struct {
	log, zero bool
}

// chooseScale is logarithmic if half of the quantities span more than the ratio, or if one spans far more.
func chooseScale(quantities []quantity, ratio float64) scaleKind {
	spanning := func(ratio float64) int {
		return len(lists.Filter(quantities, func(q quantity) bool { return q.low >= 0 && q.high > ratio*q.low }))
	}

	arePositive := !slices.ContainsFunc(quantities, func(q quantity) bool { return q.low <= 0 })
	areWide := 2*spanning(ratio) >= len(quantities) || spanning(hugeRatio) > 0
	return scaleKind{log: arePositive && areWide, zero: spanning(zeroRatio) > 0}
}

// axis returns an axis of the kind that covers all of a quantity.
func (k scaleKind) axis(q quantity) chart.Axis {
	axis := chart.Axis{Label: q.unit.label(), Log: k.log, Zero: k.zero, Reach: []float64{q.low, q.high}}
	if k.log {
		middle := math.Sqrt(q.low) * math.Sqrt(q.high)
		reach := math.Sqrt(minLogRatio)
		axis.Reach = append(axis.Reach, middle/reach, middle*reach)
	}
	return axis
}

// namedAxis is like axis, for a panel whose title does not name the quantity.
func (k scaleKind) namedAxis(q quantity) chart.Axis {
	axis := k.axis(q)
	axis.Label = q.metric
	if q.unit != "" {
		axis.Label += ", " + q.unit.label()
	}
	return axis
}
