package plot

import (
	"math"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const (
	// barWidth is the share of its slot that a bar fills.
	barWidth = 0.68
	// roomForNames is how many characters fit under the upright bars of one panel.
	roomForNames = 48
)

// drawBars draws a panel for each metric, with a bar for each configuration.
func drawBars(d *Data) *chart.Figure {
	if len(drawableMetrics(d.Points)) == 0 {
		return nil
	}
	if d.Columns != "" {
		return drawGroupedBars(d)
	}

	figure := &chart.Figure{Title: "Results by configuration"}
	points := keepFirst(figure, d.Points, maxRows, "configurations", chooseConfigs)
	pivot := dataset.NewPivot(points, "")
	labels := labelRows(pivot)
	figure.Subtitle = subtitle(describeRuns(points), labels.Shared)
	if len(labels.Keys) == 1 {
		figure.Title = "Results by " + labels.Keys[0]
	}

	bars := &barChart{
		pivot:    pivot,
		labels:   labels,
		names:    shortenNames(labels.Names),
		arePeers: arePeers(points),
	}
	if bars.shouldLieFlat(d) {
		bars.drawHorizontal(figure, d)
	} else {
		bars.drawUpright(figure, d)
	}
	return figure
}

// A barChart has a bar for each row of a pivot without a key.
type barChart struct {
	pivot  *dataset.Pivot
	labels settings.Labels
	names  []string
	// arePeers says that the bars should all be alike, so that they share a colour and a slow one stands out.
	arePeers bool
}

// hasLongNames reports whether the names would collide under upright bars.
func (b *barChart) hasLongNames() bool {
	return longestLength(b.names)*len(b.names) > roomForNames
}

// shouldLieFlat reports whether the bars need their names beside them. Upright
// bars with long names are named once, in a legend, but that takes a colour for each.
func (b *barChart) shouldLieFlat(d *Data) bool {
	if len(b.names) > chart.MaxSeries {
		return true
	}

	manyPanels := len(d.Chosen) > 0 && len(drawableMetrics(b.pivot.Points())) > usualPanels
	return b.hasLongNames() && (!manyPanels || b.arePeers)
}

// drawHorizontal draws bars from left to right, each beside its name.
func (b *barChart) drawHorizontal(figure *chart.Figure, d *Data) {
	points := b.pivot.Points()
	for _, q := range newQuantities(points, d.metricsToDraw(figure, points, horizontalPanels(len(points)))) {
		panel := newRowPanel(q, valueAxis(q.unit), b.labels)
		for i, row := range b.pivot.Rows {
			addBar(panel, row.Stat(q.metric), q.unit, bar{center: float64(i), width: barWidth, color: chart.Blue})
		}
		addLimits(panel, q, true)
		figure.Panels = append(figure.Panels, panel)
	}
	layOutRows(figure, b.labels)
}

// horizontalPanels returns how many panels with so many rows fit. Short ones can stand above each other.
func horizontalPanels(rows int) int {
	const fewRows = 16

	if rows < fewRows {
		return maxPanels
	}
	return usualPanels
}

// panelColumns returns how many wide panels stand in a row: two, and one more for every five panels.
func panelColumns(panels int) int {
	return min(panels, 2+panels/5)
}

// drawUpright draws bars from the bottom up, each in a colour of its own unless they are peers.
func (b *barChart) drawUpright(figure *chart.Figure, d *Data) {
	points := b.pivot.Points()
	metrics := d.metricsToDraw(figure, points, maxPanels)
	stackFamilies(figure, metrics)

	categories := b.names
	if b.hasLongNames() && len(b.names) > 1 {
		figure.Legend = barLegend(b.names)
		categories = make([]string, len(b.names))
	}

	for _, q := range newQuantities(points, metrics) {
		panel := &chart.Panel{Title: q.metric, X: chart.Axis{Categories: categories}, Y: valueAxis(q.unit)}
		for i, row := range b.pivot.Rows {
			color := seriesColor(i)
			if b.arePeers {
				color = chart.Blue
			}
			addBar(panel, row.Stat(q.metric), q.unit, bar{center: float64(i), width: barWidth, color: color})
		}
		addLimits(panel, q, false)
		figure.Panels = append(figure.Panels, panel)
	}
}

// barLegend gives each name the colour of its series, without a shape.
func barLegend(names []string) []chart.Key {
	keys := make([]chart.Key, len(names))
	for i, name := range names {
		keys[i] = chart.Key{Name: name, Color: seriesColor(i)}
	}
	return keys
}

// valueAxis starts at zero, so that the lengths of bars can be compared.
func valueAxis(unit axisUnit) chart.Axis {
	return chart.Axis{Label: unit.label(), Zero: true}
}

// A bar is the look of one bar, and its place on the axis of categories.
type bar struct {
	center, width float64
	color         chart.Color
}

// addBar draws a stat's mean as a bar, with its deviation and its value, along
// whichever axis of the panel is numeric. It skips a stat that is nil or has no mean.
func addBar(panel *chart.Panel, stat *record.Stat, unit axisUnit, b bar) {
	if !unit.canDraw(stat) {
		return
	}

	mean := unit.convert(stat.Mean, stat.Unit)
	std := unit.convert(stat.Std, stat.Unit)
	if math.IsNaN(std) {
		std = 0
	}

	text := phrase.Number(mean)
	if dataset.HasFlag(stat.Flags, record.FlagStraggler) {
		text += " slow"
		b.color = chart.Alarm
	}

	at := func(position, value float64) chart.Point {
		if panel.Y.Categories != nil {
			return chart.Point{X: value, Y: position}
		}
		return chart.Point{X: position, Y: value}
	}
	outerEnd := mean + math.Copysign(std, mean)
	panel.Marks = append(panel.Marks,
		chart.Rect{From: at(b.center-b.width/2, 0), To: at(b.center+b.width/2, mean), Fill: b.color},
		chart.Whisker{From: at(b.center, mean-std), To: at(b.center, mean+std), Color: chart.Ink},
		chart.Label{At: at(b.center, outerEnd), Text: text, Beyond: true},
	)
}
