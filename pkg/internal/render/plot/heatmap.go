package plot

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const (
	maxHeatRows    = 40
	maxHeatColumns = 16

	// A tile reaches this far from its center, which leaves a thin gap to the next.
	tileHalfWidth  = 0.485
	tileHalfHeight = 0.46
)

// drawHeatmap draws a tile for each configuration and metric, with its CV, in the colour of its grade.
func drawHeatmap(d *Data) *chart.Figure {
	if len(drawableMetrics(d.Points)) == 0 {
		return nil
	}

	figure := &chart.Figure{Title: "CV by configuration and metric"}
	points := d.Points
	if len(points) > maxHeatRows {
		points = keepFirst(figure, noisiestFirst(points), maxHeatRows, "configurations, the noisiest", chooseConfigs)
	}
	metrics := keepFirst(figure, drawableMetrics(points), maxHeatColumns, "metrics", chooseMetrics)

	pivot := dataset.NewPivot(points, "")
	labels := pivot.Labels()
	names := shortenNames(labels.Names)
	figure.Subtitle = subtitle("The deviation between runs as a share of the mean", labels.Shared)
	sizeForHeatmap(figure, names, len(metrics))

	panel := &chart.Panel{X: chart.Axis{Categories: metrics}, Y: chart.Axis{Categories: names}}
	anyUngraded := false
	for y, row := range pivot.Rows {
		for x, metric := range metrics {
			stat := row.Stat(metric)
			if stat == nil {
				continue
			}

			panel.Marks = append(panel.Marks, tile(stat, float64(x), float64(y)))
			anyUngraded = anyUngraded || stat.CV == nil
		}
	}
	figure.Panels = []*chart.Panel{panel}

	for _, grade := range describeGrades(dataset.Thresholds(d.Stats), anyUngraded) {
		figure.Legend = append(figure.Legend, chart.Key{Name: grade.description, Color: GradeColor(grade.name)})
	}
	return figure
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
		marginHeight   = 1
		rowHeight      = 0.27
	)

	nameWidth := min(maxNameWidth, namePadding+characterWidth*float64(longestLength(names)))
	figure.PanelWidth = max(minWidth, 2*nameWidth, nameWidth+columnWidth*float64(columns))
	figure.PanelHeight = marginHeight + rowHeight*float64(len(names))
}

func tile(stat *record.Stat, x, y float64) chart.Rect {
	text := record.NoGrade
	if stat.CV != nil {
		text = phrase.Percent(*stat.CV)
	}

	return chart.Rect{
		From: chart.Point{X: x - tileHalfWidth, Y: y - tileHalfHeight},
		To:   chart.Point{X: x + tileHalfWidth, Y: y + tileHalfHeight},
		Fill: GradeColor(stat.Grade),
		Text: text,
	}
}
