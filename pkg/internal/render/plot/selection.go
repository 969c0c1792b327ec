package plot

import (
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// This file keeps figures readable, by choosing what to draw when there is too much.

const (
	// usualPanels is how many metrics get a panel unless the user chooses them.
	usualPanels = 4
	// maxPanels is how many panels a figure has room for.
	maxPanels = 12
	// maxSplitPanels applies instead when each panel gets a file of its own.
	maxSplitPanels = 1000
	// maxRows is how many named rows a figure has room for.
	maxRows = 64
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

// metricsToDraw returns the metrics of the points that get a panel, given how many panels fit.
func (d *Data) metricsToDraw(figure *chart.Figure, points []*dataset.Point, room int) []string {
	return d.pickMetrics(figure, statsWithMeans(points), limitedMetrics(points), room)
}

// pickMetrics returns the metrics that get a panel, and notes on the figure if there are more. Unless the user
// chose them, they are the leading ones and the urgent ones, or all if there are few.
func (d *Data) pickMetrics(figure *chart.Figure, stats []*record.Stat, urgent []string, room int) []string {
	all := dataset.Metrics(stats)
	if d.EveryPanel || len(d.Chosen) > 0 {
		return keepFirst(figure, all, d.panelLimit(room), "metrics", chooseMetrics)
	}

	room = min(room, usualPanels)
	if len(all) <= room {
		return dataset.LeadingFirst(stats)
	}

	// The urgent metrics take the places of the last leading ones.
	leading := dataset.Leading(stats)
	kept := lists.Distinct(slices.Concat(leading[:1], urgent, leading))
	kept = kept[:min(len(kept), room)]
	inOrder := lists.Distinct(slices.Concat(leading, urgent))

	addNote(figure, "Shows %d of %d metrics; choose with %s.", len(kept), len(all), chooseMetrics)
	return lists.Filter(inOrder, func(metric string) bool { return slices.Contains(kept, metric) })
}

// standIn makes a stat by which a metric of a diff or a fit can be picked.
func standIn(metric, better string) *record.Stat {
	return &record.Stat{Metric: metric, Better: better, Mean: new(float64)}
}

// chosenMetrics returns the metrics that the user chose.
func (d *Data) chosenMetrics() []string {
	if len(d.Chosen) == 0 {
		return nil
	}
	return lists.Filter(drawableMetrics(d.Points), dataset.NewPatterns(d.Chosen).Matches)
}

// checkChosen returns an error if one of the user's patterns matches no metric.
func (d *Data) checkChosen() error {
	copied := dataset.Set{Stats: slices.Clone(d.Stats)}
	return copied.Select(d.Chosen)
}

// noteSetupsLeftOut says how many setups are not drawn, if any, and what they lack.
func noteSetupsLeftOut(figure *chart.Figure, count int, lack string) {
	if count > 0 {
		addNote(figure, "Left out: %s without %s; choose with %s.", phrase.Count(count, "setup"), lack, chooseConfigs)
	}
}

func statsWithMeans(points []*dataset.Point) []*record.Stat {
	return lists.Filter(dataset.StatsOf(points), func(stat *record.Stat) bool { return stat.Mean != nil })
}

// drawableMetrics returns the metrics that have a mean at some point.
func drawableMetrics(points []*dataset.Point) []string {
	return dataset.Metrics(statsWithMeans(points))
}

// stackFamilies gives each family of metrics a column of panels, if the metrics
// come in threes such as ttft_mean, ttft_p90 and ttft_p95. It takes the first
// three families as proof of that.
func stackFamilies(figure *chart.Figure, metrics []string) {
	const (
		familySize      = 3
		familiesChecked = 3
	)

	if len(metrics) <= usualPanels {
		return
	}

	for family := range familiesChecked {
		first := family * familySize
		if first >= len(metrics) || !strings.HasSuffix(metrics[first], "_mean") {
			return
		}
	}

	figure.DownFirst = true
	figure.Columns = (len(metrics) + familySize - 1) / familySize
}
