package plot

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const (
	maxHeatRows    = 40
	maxHeatColumns = 16
)

func heatmap(d *Data) *chart.Figure {
	if len(metricsOf(d.Points)) == 0 {
		return nil
	}
	figure := &chart.Figure{Title: "CV by configuration and metric"}
	points := d.Points
	if len(points) > maxHeatRows {
		worst := make(map[*dataset.Point]float64, len(points))
		for _, point := range points {
			for _, s := range point.Stats {
				if s.CV != nil {
					worst[point] = max(worst[point], *s.CV)
				}
			}
		}
		points = slices.SortedStableFunc(slices.Values(points), func(a, b *dataset.Point) int { return cmp.Compare(worst[b], worst[a]) })
		points = first(figure, points, maxHeatRows, "configurations, the noisiest", chooseConfigs)
	}
	metrics, labels := first(figure, metricsOf(points), maxHeatColumns, "metrics", chooseMetrics), settings.Label(lists.Map(points, configOf), nil)
	figure.Subtitle = subtitle("The deviation between runs as a share of the mean", labels.Shared)
	panel := &chart.Panel{X: chart.Axis{Categories: metrics}, Y: chart.Axis{Categories: brief(labels.Names)}}
	longest := len(slices.MaxFunc(panel.Y.Categories, func(a, b string) int { return len(a) - len(b) }))
	names := min(5.5, 0.3+0.064*float64(longest))
	figure.PanelWidth, figure.PanelHeight = max(7.5, 2*names, names+0.8*float64(len(metrics))), 1+0.27*float64(len(points))
	ungraded := false
	for row, point := range points {
		for column, metric := range metrics {
			s := point.Stat(metric)
			if s == nil {
				continue
			}
			text := record.NoGrade
			if ungraded = ungraded || s.CV == nil; s.CV != nil {
				text = phrase.Percent(*s.CV)
			}
			x, y := float64(column), float64(row)
			panel.Marks = append(panel.Marks, chart.Rect{From: chart.Point{X: x - 0.485, Y: y - 0.46}, To: chart.Point{X: x + 0.485, Y: y + 0.46}, Fill: GradeColor(s.Grade), Text: text})
		}
	}
	for i, grade := range append(slices.Clone(cv.Grades), record.NoGrade) {
		if grade != record.NoGrade || ungraded {
			figure.Legend = append(figure.Legend, chart.Key{Name: gradeNames(dataset.Thresholds(d.Stats))[i], Color: GradeColor(grade)})
		}
	}
	figure.Panels = []*chart.Panel{panel}
	return figure
}
