package plot

import (
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
	"bx/pkg/stats"
)

const (
	maxBoxes = 24
	// leastLogCV is where a logarithmic axis draws any smaller CV, 0 too.
	leastLogCV = 0.01
)

func spread(d *Data) *chart.Figure {
	graded := slices.DeleteFunc(slices.Clone(d.Stats), func(s *record.Stat) bool { return s.CV == nil })
	if len(graded) == 0 {
		return nil
	}
	figure := &chart.Figure{Title: "How well each metric repeats", Columns: 2,
		Subtitle: subtitle(phrase.Count(len(d.Points), "configuration")+"; a box spans the middle half of the CVs, its whiskers all", d.shared)}
	metrics := first(figure, lists.Partition(graded, func(s *record.Stat) string { return s.Metric }), maxBoxes, "metrics", chooseMetrics)
	figure.PanelWidth, figure.PanelHeight = 5.6, max(3.2, 1.2+0.32*float64(len(metrics)))
	limits := dataset.Thresholds(d.Stats)
	useLog := slices.ContainsFunc(graded, func(s *record.Stat) bool { return *s.CV > 3*limits[2] })
	boxes := &chart.Panel{Title: "CV by metric", X: chart.Axis{Label: "CV, %", Zero: !useLog, Log: useLog}}
	for _, limit := range limits {
		boxes.Marks = append(boxes.Marks, chart.Rule{At: limit, Vertical: true, Text: fmt.Sprintf("%g%%", limit), Color: chart.Alarm})
	}
	for i, same := range metrics {
		boxes.Y.Categories = append(boxes.Y.Categories, same[0].Metric)
		var cvs []float64
		for _, s := range same {
			if cvs = append(cvs, *s.CV); useLog {
				cvs[len(cvs)-1] = max(*s.CV, leastLogCV)
			}
		}
		at := func(q, offset float64) chart.Point {
			return chart.Point{X: stats.Quantile(cvs, q), Y: float64(i) + offset}
		}
		boxes.Marks = append(boxes.Marks,
			chart.Whisker{From: at(0, 0), To: at(1, 0), Color: chart.Blue},
			chart.Rect{From: at(0.25, -0.27), To: at(0.75, 0.27), Fill: chart.RGB(0xC2DDED), Stroke: chart.Blue},
			chart.Line{Points: []chart.Point{at(0.5, -0.27), at(0.5, 0.27)}, Color: chart.Blue, Width: 2.2})
	}
	figure.Panels = []*chart.Panel{boxes, gradeCounts(d.Stats, limits)}
	return figure
}

func gradeNames(limits []float64) []string {
	return []string{fmt.Sprintf("Excellent <%g%%", limits[0]), fmt.Sprintf("Good <%g%%", limits[1]),
		fmt.Sprintf("Acceptable <%g%%", limits[2]), fmt.Sprintf("Poor ≥%g%%", limits[2]), record.NoGrade}
}

func gradeCounts(all []*record.Stat, limits []float64) *chart.Panel {
	counts := map[string]int{}
	for _, s := range all {
		counts[s.Grade]++
	}
	panel := &chart.Panel{Title: "Grades", Y: chart.Axis{Label: "results", Zero: true, Whole: true}}
	for i, grade := range append(slices.Clone(cv.Grades), record.NoGrade) {
		if grade == record.NoGrade && counts[grade] == 0 {
			break
		}
		x, n := float64(i), float64(counts[grade])
		panel.X.Categories = append(panel.X.Categories, gradeNames(limits)[i])
		panel.Marks = append(panel.Marks, chart.Rect{From: chart.Point{X: x - 0.34}, To: chart.Point{X: x + 0.34, Y: n}, Fill: GradeColor(grade)},
			chart.Label{At: chart.Point{X: x, Y: n}, Text: strconv.Itoa(counts[grade]), Beyond: true})
	}
	return panel
}
