package plot

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// This file draws the limits that the user set on metrics.

// ownLimits returns the limits on a stat's metric. A stat may also carry those on metrics that are missing.
func ownLimits(stat *record.Stat) []record.Limit {
	return lists.Filter(stat.Limits, func(limit record.Limit) bool { return limit.Metric == stat.Metric })
}

// limitedMetrics returns the metrics that have a mean and a limit.
func limitedMetrics(points []*dataset.Point) []string {
	return dataset.Metrics(lists.Filter(dataset.StatsOf(points), func(stat *record.Stat) bool {
		return stat.Mean != nil && len(ownLimits(stat)) > 0
	}))
}

// limitRules returns a level line for each limit on a metric of the points.
func limitRules(points []*dataset.Point, metric string, unit axisUnit) []chart.Rule {
	var rules []chart.Rule
	for _, stat := range statsOfMetric(points, metric) {
		for _, limit := range ownLimits(stat) {
			rule := chart.Rule{At: unit.convert(limit.Bound, stat.Unit), Text: limitText(limit), Color: chart.Alarm}
			isKnown := slices.ContainsFunc(rules, func(other chart.Rule) bool { return other.Text == rule.Text })
			if !isKnown && !math.IsNaN(rule.At) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// limitText gives a limit in the user's own unit, as in "limit < 500 ms".
func limitText(limit record.Limit) string {
	value := strconv.FormatFloat(limit.Value, 'f', -1, 64)
	return strings.TrimSpace("limit " + limit.Comparison + " " + value + " " + limit.Unit)
}

// addLimits draws the limits on a panel's quantity. They come after the data, so that their text keeps clear of it.
func addLimits(panel *chart.Panel, q quantity, vertical bool) {
	for _, rule := range q.limits {
		rule.Vertical = vertical
		panel.Marks = append(panel.Marks, rule)
	}
}
