package plot

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
	"bx/pkg/stats"
)

func steps(d *Data) *chart.Figure {
	tests, names := d.LoadTests()
	if len(tests) == 0 {
		return nil
	}
	figure := &chart.Figure{Title: "Load steps", Subtitle: "Each step from when it became stable to its end", Columns: 2}
	tests = first(figure, tests, chart.MaxSeries, "tests", chooseConfigs)
	if len(tests) == 1 {
		figure.Subtitle = subtitle(figure.Subtitle, tests[0][0].Config.Without("load"))
	}
	for i := range tests {
		if len(tests) > 1 {
			figure.Legend = append(figure.Legend, chart.Series(i, brief(names)[i]))
		}
	}
	for _, metric := range []string{"throughput", "failure_rate", "latency_mean", "latency_p95"} {
		var values, loads []float64
		from := ""
		for _, run := range slices.Concat(tests...) {
			if x, ok := run.Metrics.Lookup(metric); ok {
				values, from = append(values, x), run.Units.Get(metric)
			}
			load, _ := run.Config.Get("load").Float()
			loads = append(loads, load)
		}
		if len(values) == 0 && metric != "throughput" {
			continue
		}
		g := gauge{unit.ForDisplay(from, stats.Median(values))}
		panel := &chart.Panel{Title: metric, X: chart.Axis{Label: "load", Ticks: loads}, Y: chart.Axis{Label: g.label(), Zero: true}}
		for i, test := range tests {
			addSteps(figure, panel, chart.Series(i, ""), test, metric, g)
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

func addSteps(figure *chart.Figure, panel *chart.Panel, key chart.Key, test []*record.Run, metric string, g gauge) {
	var good []chart.Point
	for _, run := range sample(test, maxPointsDrawn) {
		load, _ := run.Config.Get("load").Float()
		y := math.NaN()
		if value, ok := run.Metrics.Lookup(metric); ok {
			y = g.of(&value, run.Units.Get(metric))
		}
		if dataset.IsGoodStep(run) {
			good = append(good, chart.Point{X: load, Y: y})
		} else {
			addBadStep(figure, panel, load, y, run.Step.Verdict)
		}
	}
	panel.Marks = append(panel.Marks, chart.Line{Points: good, Color: key.Color}, chart.Dots{Points: good, Color: key.Color, Shape: key.Shape})
}
