package plot

import (
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
	"bx/pkg/stats"
)

const (
	// maxBoxes is how many metrics get a box.
	maxBoxes = 24
	// maxLinearCV is how many times the threshold of Poor a CV may be, before the axis turns logarithmic.
	maxLinearCV = 3
	// leastLogCV is where a logarithmic axis draws any smaller CV, 0 too.
	leastLogCV = 0.01

	boxHalfHeight   = 0.27
	medianLineWidth = 2.2
)

var boxFill = chart.RGB(0xC2DDED)

// drawSpread draws two panels: a box plot of the CVs of each metric, and a count of the grades.
func drawSpread(d *Data) *chart.Figure {
	const (
		panelWidth   = 5.6
		minHeight    = 3.2
		marginHeight = 1.2
		rowHeight    = 0.32
	)

	graded := lists.Filter(d.Stats, func(stat *record.Stat) bool { return stat.CV != nil })
	if len(graded) == 0 {
		return nil
	}

	lead := phrase.Count(len(d.Points), "configuration") + "; a box spans the middle half of the CVs, its whiskers all"
	figure := &chart.Figure{Title: "How well each metric repeats", Subtitle: subtitle(lead, d.shared), Columns: 2}

	byMetric := lists.Partition(graded, func(stat *record.Stat) string { return stat.Metric })
	byMetric = keepFirst(figure, byMetric, maxBoxes, "metrics", chooseMetrics)
	figure.PanelWidth = panelWidth
	figure.PanelHeight = max(minHeight, marginHeight+rowHeight*float64(len(byMetric)))

	thresholds := dataset.Thresholds(d.Stats)
	poorFrom := thresholds[len(thresholds)-1]
	isLog := slices.ContainsFunc(graded, func(stat *record.Stat) bool { return *stat.CV > maxLinearCV*poorFrom })

	figure.Panels = []*chart.Panel{boxPanel(byMetric, thresholds, isLog), gradePanel(d.Stats, thresholds)}
	return figure
}

// boxPanel draws a box for each metric's stats, over a line at each threshold.
func boxPanel(byMetric [][]*record.Stat, thresholds []float64, isLog bool) *chart.Panel {
	panel := &chart.Panel{Title: "CV by metric", X: chart.Axis{Label: "CV, %", Zero: !isLog, Log: isLog}}
	for _, threshold := range thresholds {
		text := fmt.Sprintf("%g%%", threshold)
		panel.Marks = append(panel.Marks, chart.Rule{At: threshold, Vertical: true, Text: text, Color: chart.Alarm})
	}

	for row, same := range byMetric {
		cvs := lists.Map(same, func(stat *record.Stat) float64 {
			if isLog {
				return max(*stat.CV, leastLogCV)
			}
			return *stat.CV
		})

		panel.Y.Categories = append(panel.Y.Categories, same[0].Metric)
		panel.Marks = append(panel.Marks, box(cvs, float64(row))...)
	}
	return panel
}

// box draws a whisker over all the values, a box between their quartiles, and a line at their median.
func box(values []float64, row float64) []chart.Mark {
	top := row - boxHalfHeight
	bottom := row + boxHalfHeight
	at := func(quantile, y float64) chart.Point {
		return chart.Point{X: stats.Quantile(values, quantile), Y: y}
	}

	return []chart.Mark{
		chart.Whisker{From: at(0, row), To: at(1, row), Color: chart.Blue},
		chart.Rect{From: at(0.25, top), To: at(0.75, bottom), Fill: boxFill, Stroke: chart.Blue},
		chart.Line{Points: []chart.Point{at(0.5, top), at(0.5, bottom)}, Color: chart.Blue, Width: medianLineWidth},
	}
}

// gradePanel draws a bar for the number of stats with each grade.
func gradePanel(all []*record.Stat, thresholds []float64) *chart.Panel {
	counts := map[string]int{}
	for _, stat := range all {
		counts[stat.Grade]++
	}

	panel := &chart.Panel{Title: "Grades", Y: chart.Axis{Label: "results", Zero: true, Whole: true}}
	for i, grade := range describeGrades(thresholds, counts[record.NoGrade] > 0) {
		count := counts[grade.name]
		top := chart.Point{X: float64(i), Y: float64(count)}

		panel.X.Categories = append(panel.X.Categories, grade.description)
		panel.Marks = append(panel.Marks,
			chart.Rect{
				From: chart.Point{X: top.X - barWidth/2},
				To:   chart.Point{X: top.X + barWidth/2, Y: top.Y},
				Fill: GradeColor(grade.name),
			},
			chart.Label{At: top, Text: strconv.Itoa(count), Beyond: true},
		)
	}
	return panel
}

// A describedGrade is a grade, with the words for it in a legend or on an axis.
type describedGrade struct {
	name, description string
}

// describeGrades lists the grades from best to worst, each with its limit.
func describeGrades(thresholds []float64, withUngraded bool) []describedGrade {
	grades := []describedGrade{
		{name: record.Excellent, description: fmt.Sprintf("Excellent <%g%%", thresholds[0])},
		{name: record.Good, description: fmt.Sprintf("Good <%g%%", thresholds[1])},
		{name: record.Acceptable, description: fmt.Sprintf("Acceptable <%g%%", thresholds[2])},
		{name: record.Poor, description: fmt.Sprintf("Poor ≥%g%%", thresholds[2])},
	}
	if withUngraded {
		grades = append(grades, describedGrade{name: record.NoGrade, description: record.NoGrade})
	}
	return grades
}
