package plot

import (
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// This file keeps figures readable, by choosing what to draw when there is too much.

const (
	// maxPanels is how many panels a figure usually has room for.
	maxPanels = 12
	// maxSplitPanels applies instead when each panel gets a file of its own.
	maxSplitPanels = 1000
	// maxPointsDrawn is how many points of one line are drawn.
	maxPointsDrawn = 400
	// maxRunsDrawn is how many single runs are drawn beside one mean or curve.
	maxRunsDrawn = 40
)

// These are the options with which a user picks what did not fit.
const (
	chooseMetrics = "--metric GLOB"
	chooseConfigs = "--where KEY=VALUE"
)

// keepFirst returns at most limit of the items. If there are more, it notes on
// the figure what they are, and with which option to choose others.
func keepFirst[T any](figure *chart.Figure, items []T, limit int, what, option string) []T {
	if len(items) <= limit {
		return items
	}

	addNote(figure, "Shows %d of %d %s; choose with %s.", limit, len(items), what, option)
	return items[:limit]
}

// thin returns at most limit of the items, evenly spaced.
func thin[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}

	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*len(items)/limit]
	}
	return kept
}

// panelLimit returns how many panels to draw, given how many usually fit.
func (d *Data) panelLimit(usual int) int {
	if d.EveryPanel {
		return maxSplitPanels
	}
	return usual
}

// metricsToDraw returns the metrics of the points that get a panel, given how many panels usually fit.
func (d *Data) metricsToDraw(figure *chart.Figure, points []*dataset.Point, usual int) []string {
	return keepFirst(figure, drawableMetrics(points), d.panelLimit(usual), "metrics", chooseMetrics)
}

// drawableMetrics returns the metrics that have a mean at some point.
func drawableMetrics(points []*dataset.Point) []string {
	withMean := lists.Filter(dataset.StatsOf(points), func(stat *record.Stat) bool { return stat.Mean != nil })
	return dataset.Metrics(withMean)
}

// stackFamilies gives each family of metrics a column of panels, if the metrics
// come in threes such as ttft_mean, ttft_p90 and ttft_p95. It takes the first
// three families as proof of that.
func stackFamilies(figure *chart.Figure, metrics []string) {
	const (
		familySize      = 3
		familiesChecked = 3
	)

	for family := range familiesChecked {
		first := family * familySize
		if first >= len(metrics) || !strings.HasSuffix(metrics[first], "_mean") {
			return
		}
	}

	figure.DownFirst = true
	figure.Columns = (len(metrics) + familySize - 1) / familySize
}
