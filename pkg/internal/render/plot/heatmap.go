package plot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const (
	maxHeatColumns = 16

	// A tile reaches this far from its center, which leaves a thin gap to the next.
	tileHalfWidth  = 0.485
	tileHalfHeight = 0.46
)

// drawHeatmap draws a tile for each configuration and metric, with its CV, in
// the colour of its grade. If nothing has a CV, the tiles show values.
func drawHeatmap(d *Data) *chart.Figure {
	if len(drawableMetrics(d.Points)) == 0 {
		return nil
	}
	if !slices.ContainsFunc(d.Stats, func(stat *record.Stat) bool { return stat.CV != nil }) {
		return drawValueHeatmap(d)
	}

	figure := &chart.Figure{Title: "CV by configuration and metric"}
	points := d.Points
	if len(points) > maxRows {
		points = keepFirst(figure, noisiestFirst(points), maxRows, "configurations, the noisiest", chooseConfigs)
	}
	metrics := keepFirst(figure, drawableMetrics(points), maxHeatColumns, "metrics", chooseMetrics)

	pivot := dataset.NewPivot(points, "")
	panel := addHeatPanel(figure, pivot, metrics, "The deviation between runs as a share of the mean")
	anyUngraded := false
	for y, row := range pivot.Rows {
		for x, metric := range metrics {
			stat := row.Stat(metric)
			if stat == nil {
				continue
			}

			panel.Marks = append(panel.Marks, gradeTile(stat, x, y))
			anyUngraded = anyUngraded || stat.CV == nil
		}
	}

	for _, grade := range describeGrades(dataset.Thresholds(d.Stats), anyUngraded) {
		figure.Legend = append(figure.Legend, chart.Key{Name: grade.description, Color: GradeColor(grade.name)})
	}
	return figure
}

// addHeatPanel gives the figure its subtitle, its size and an empty panel with the pivot's rows and the columns.
func addHeatPanel(figure *chart.Figure, pivot *dataset.Pivot, columns []string, lead string) *chart.Panel {
	labels := labelRows(pivot)
	names := shortenNames(labels.Names)
	for i, point := range pivot.Points() {
		if point.Note != "" {
			names[i] += ": " + point.Note
		}
	}

	figure.Subtitle = subtitle(lead, labels.Shared)
	sizeForHeatmap(figure, names, len(columns))

	panel := &chart.Panel{X: chart.Axis{Categories: withoutSection(columns)}, Y: chart.Axis{Categories: names}}
	figure.Panels = []*chart.Panel{panel}
	return panel
}

// withoutSection takes off a dotted start that all the metrics have, such as "results.".
func withoutSection(metrics []string) []string {
	if len(metrics) < 2 {
		return metrics
	}

	cut := strings.LastIndex(settings.CommonPrefix(metrics), ".") + 1
	return lists.Map(metrics, func(metric string) string { return metric[cut:] })
}

// The shades of a tile with a value, from the worst of its column to the best.
var (
	worstShade = chart.RGB(0xEFF6FB)
	bestShade  = chart.Blue
	// plainShade is for a metric that has no direction, or only one value.
	plainShade = chart.RGB(0xEEEEEE)
)

// drawValueHeatmap writes each mean on its tile. The shades go by rank, so that
// one extreme value does not make all the others look alike.
func drawValueHeatmap(d *Data) *chart.Figure {
	figure := &chart.Figure{Title: "Results by configuration and metric"}
	points := keepFirst(figure, d.Points, maxRows, "configurations", chooseConfigs)
	all, _ := dataset.Measures(points)
	metrics := lists.Distinct(lists.Map(all, func(m dataset.Measure) string { return m.Metric }))
	quantities := newQuantities(points, keepFirst(figure, metrics, maxHeatColumns, "metrics", chooseMetrics))

	headings := lists.Map(quantities, func(q quantity) string { return withUnit(q.metric, string(q.unit)) })
	lead := describeRuns(points) + ", shaded by rank within each metric"
	panel := addHeatPanel(figure, dataset.NewPivot(points, ""), headings, lead)
	figure.Legend = []chart.Key{{Name: "best", Color: bestShade}, {Name: "worst", Color: worstShade}}

	for column, q := range quantities {
		addValueTiles(figure, panel, column, points, q)
	}
	return figure
}

// addValueTiles fills one column with the points' means of a quantity.
func addValueTiles(figure *chart.Figure, panel *chart.Panel, column int, points []*dataset.Point, q quantity) {
	means := lists.Map(points, func(point *dataset.Point) float64 {
		mean, _ := q.at(point)
		return mean
	})

	worstFirst := lists.Filter(means, func(mean float64) bool { return !math.IsNaN(mean) })
	slices.Sort(worstFirst)
	worstFirst = slices.Compact(worstFirst)
	if q.better == record.Lower {
		slices.Reverse(worstFirst)
	}

	isRanked := direction(q.better) != "" && len(worstFirst) > 1
	if !isRanked {
		addToLegend(figure, chart.Key{Name: "not ranked", Color: plainShade})
	}

	for row, mean := range means {
		if math.IsNaN(mean) {
			continue
		}

		shade := plainShade
		if isRanked {
			share := float64(slices.Index(worstFirst, mean)) / float64(len(worstFirst)-1)
			shade = chart.Blend(worstShade, bestShade, share)
		}
		panel.Marks = append(panel.Marks, tile(column, row, phrase.Number(mean), shade))
	}
}

// noisiestFirst returns the points in the order of their highest CVs.
func noisiestFirst(points []*dataset.Point) []*dataset.Point {
	highestCV := make(map[*dataset.Point]float64, len(points))
	for _, point := range points {
		for _, stat := range point.Stats {
			if stat.CV != nil {
				highestCV[point] = max(highestCV[point], *stat.CV)
			}
		}
	}

	return slices.SortedStableFunc(slices.Values(points), func(a, b *dataset.Point) int {
		return cmp.Compare(highestCV[b], highestCV[a])
	})
}

// sizeForHeatmap makes room for the tiles and the names of the rows, which take at most half the width.
func sizeForHeatmap(figure *chart.Figure, names []string, columns int) {
	const (
		namePadding    = 0.3
		characterWidth = 0.064
		maxNameWidth   = 5.5
		minWidth       = 7.5
		columnWidth    = 0.8
		marginHeight   = 1.1
		rowHeight      = 0.27
	)

	nameWidth := min(maxNameWidth, namePadding+characterWidth*float64(longestLength(names)))
	figure.PanelWidth = max(minWidth, 2*nameWidth, nameWidth+columnWidth*float64(columns))
	figure.PanelHeight = marginHeight + rowHeight*float64(len(names))
}

func gradeTile(stat *record.Stat, column, row int) chart.Rect {
	text := record.NoGrade
	if stat.CV != nil {
		text = phrase.Percent(*stat.CV)
	}
	return tile(column, row, text, GradeColor(stat.Grade))
}

func tile(column, row int, text string, fill chart.Color) chart.Rect {
	x, y := float64(column), float64(row)
	return chart.Rect{
		From: chart.Point{X: x - tileHalfWidth, Y: y - tileHalfHeight},
		To:   chart.Point{X: x + tileHalfWidth, Y: y + tileHalfHeight},
		Fill: fill,
		Text: text,
	}
}
