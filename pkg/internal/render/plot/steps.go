package plot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// stepMetrics are the metrics that get a panel.
var stepMetrics = []string{
	dataset.StepThroughput,
	dataset.StepFailureRate,
	dataset.StepLatencyMean,
	dataset.StepLatencyP95,
}

// drawSteps draws a panel for each metric against the load, with a line for each load test.
func drawSteps(d *Data) *chart.Figure {
	all := d.LoadTests()
	if len(all) == 0 {
		return nil
	}

	figure := &chart.Figure{
		Title:    "Load steps",
		Subtitle: "Each step from when it became stable to its end",
		Columns:  2,
	}
	tests := keepFirst(figure, all, chart.MaxSeries, "tests", chooseConfigs)
	names := shortenNames(lists.Map(all, func(test dataset.LoadTest) string { return test.Name }))
	figure.Legend = seriesLegend(names[:len(tests)])

	var steps []*record.Run
	for _, test := range tests {
		steps = append(steps, test.Steps...)
	}
	first := steps[0]
	if len(tests) == 1 {
		figure.Subtitle = subtitle(figure.Subtitle, first.Config.Without(dataset.LoadKey(first)))
	}

	loadAxis := chart.Axis{Label: dataset.LoadKey(first), Ticks: lists.Map(steps, loadOf)}
	for _, metric := range stepMetrics {
		// Throughput gets its panel even without values, so that the bad steps are shown somewhere.
		yUnit, isMeasured := unitForSteps(steps, metric)
		if !isMeasured && metric != dataset.StepThroughput {
			continue
		}

		panel := &chart.Panel{Title: metric, X: loadAxis, Y: valueAxis(yUnit)}
		for i, test := range tests {
			addLoadTest(figure, panel, test, metric, yUnit, seriesKey(i, names))
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

func loadOf(step *record.Run) float64 {
	load, _ := dataset.Load(step).Float()
	return load
}

// unitForSteps picks the unit in which a metric of the steps reads best, and reports whether any step has the metric.
func unitForSteps(steps []*record.Run, metric string) (axisUnit, bool) {
	var values []float64
	var recordedUnit string
	for _, step := range steps {
		value, found := step.Metrics.Lookup(metric)
		if found {
			values = append(values, value)
			recordedUnit = step.Units.Get(metric)
		}
	}

	displayUnit := unit.ForDisplay(recordedUnit, stats.Median(values))
	return axisUnit(displayUnit), len(values) > 0
}

// addLoadTest joins a test's good steps with a line, and marks the bad ones.
func addLoadTest(
	figure *chart.Figure, panel *chart.Panel, test dataset.LoadTest, metric string, yUnit axisUnit, key chart.Key,
) {
	var good []chart.Point
	for _, step := range thin(test.Steps, maxPointsDrawn) {
		at := chart.Point{X: loadOf(step), Y: math.NaN()}
		value, found := step.Metrics.Lookup(metric)
		if found {
			at.Y = yUnit.convert(&value, step.Units.Get(metric))
		}

		if dataset.IsGoodStep(step) {
			good = append(good, at)
		} else {
			addBadStep(figure, panel, at, step.Step.Verdict, key)
		}
	}

	// A search tries its loads in any order.
	slices.SortStableFunc(good, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	panel.Marks = append(panel.Marks,
		chart.Line{Points: good, Color: key.Color},
		chart.Dots{Points: good, Color: key.Color, Shape: key.Shape},
	)
}

// addBadStep marks a step that does not count, in the colour of its test: with a
// cross at its value, or with a vertical line if its Y is NaN.
func addBadStep(figure *chart.Figure, panel *chart.Panel, at chart.Point, verdict string, test chart.Key) {
	const crossRadius = 3.6

	ofTest := ""
	if test.Name != "" {
		ofTest = test.Name + ": "
	}

	name := badStepName(verdict)
	if math.IsNaN(at.Y) {
		panel.Marks = append(panel.Marks, chart.Rule{At: at.X, Vertical: true, Text: ofTest + name, Color: test.Color})
		return
	}

	panel.Marks = append(panel.Marks,
		chart.Dots{Points: []chart.Point{at}, Color: test.Color, Shape: chart.Cross, Radius: crossRadius},
		chart.Label{At: at, Text: name, Small: true, Color: darker(test.Color)},
	)
	addToLegend(figure, chart.Key{Name: ofTest + "a step that does not count", Color: test.Color, Shape: chart.Cross})
}

// badStepName says in a word or two why a step does not count.
func badStepName(verdict string) string {
	switch verdict {
	case record.StepStabilityNotAchieved:
		return "never stable"
	case record.StepCompleted:
		// A completed step is bad only if no criterion accounts for its verdict.
		return "unexplained"
	}
	return strings.ToLower(verdict)
}
