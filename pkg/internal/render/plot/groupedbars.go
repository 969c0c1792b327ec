package plot

import (
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
)

const (
	// maxBarGroups is how many groups of bars fit in a panel. More become rows of dots.
	maxBarGroups = 8
	// groupWidth is the share of its slot that a group fills.
	groupWidth = 0.84
	// barShare is the share of its place in the group that a bar fills.
	barShare = 0.92
)

// drawGroupedBars puts the values of one key side by side. Each row of the pivot
// on that key is a group of bars, and each column has a colour.
func drawGroupedBars(d *Data) *chart.Figure {
	figure := &chart.Figure{Title: "Results by " + d.Columns}

	pivot := dataset.NewPivot(d.Points, d.Columns)
	if len(pivot.Rows) > maxBarGroups {
		return drawDots(d)
	}

	pivot.Columns = keepFirst(figure, pivot.Columns, chart.MaxSeries, "values of "+pivot.Key, chooseConfigs)
	points := pivot.Points()
	labels := labelRows(pivot)

	figure.Subtitle = subtitle(describeRuns(points), labels.Shared)
	figure.Legend = barLegend(lists.Map(pivot.Columns, func(column dataset.Column) string {
		return wording.ColumnHeading(pivot, column)
	}))

	metrics := d.metricsToDraw(figure, points, maxPanels)
	if len(metrics) > 1 {
		figure.Columns = panelColumns(len(metrics))
		figure.PanelWidth = groupedPanelWidth(len(pivot.Rows) * len(pivot.Columns))
	}

	groups := groupAxis(labels)
	for _, q := range newQuantities(points, metrics) {
		panel := &chart.Panel{Title: q.metric, X: groups, Y: valueAxis(q.unit)}
		addBarGroups(panel, pivot, q.metric, q.unit)
		addLimits(panel, q, false)
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

// groupedPanelWidth gives each bar room for its value, within limits.
func groupedPanelWidth(bars int) float64 {
	const (
		marginWidth = 0.8
		widthPerBar = 0.42
		minWidth    = 4.2
		maxWidth    = 7.5
	)

	wanted := marginWidth + widthPerBar*float64(bars)
	return max(minWidth, min(maxWidth, wanted))
}

// groupAxis names the groups of bars.
func groupAxis(labels settings.Labels) chart.Axis {
	names := shortenNames(labels.Names)
	switch {
	case len(labels.Keys) == 1:
		// The axis states the key once, so the names need not.
		key := labels.Keys[0]
		values := lists.Map(names, func(name string) string { return strings.TrimPrefix(name, key+"=") })
		return chart.Axis{Label: key, Categories: values}
	case len(names) == 1:
		// The subtitle already describes the only group.
		return chart.Axis{Categories: []string{""}}
	}
	return chart.Axis{Categories: names}
}

// addBarGroups draws one metric. A column keeps its place in every group, so a missing point leaves a gap.
func addBarGroups(panel *chart.Panel, pivot *dataset.Pivot, metric string, unit axisUnit) {
	placeWidth := groupWidth / float64(len(pivot.Columns))
	for i, row := range pivot.Rows {
		groupStart := float64(i) - groupWidth/2
		for _, point := range row.Points {
			column := pivot.ColumnOf(point)
			if column < 0 {
				continue
			}

			addBar(panel, point.Stat(metric), unit, bar{
				center: groupStart + placeWidth*(float64(column)+0.5),
				width:  barShare * placeWidth,
				color:  seriesColor(column),
			})
		}
	}
}
