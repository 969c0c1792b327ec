package plot

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// Ranks are peers, not a sweep, and a line through them would suggest a trend.
func suitsTrend(d *Data) bool {
	return d.Columns == "" && slices.ContainsFunc(d.setups, func(s *dataset.Setup) bool { return len(s.Points) > 1 && s.Axis != "rank" })
}

const (
	maxRunsDrawn   = 40
	maxPointsDrawn = 400
)

func trend(d *Data) *chart.Figure {
	var setups []*dataset.Setup
	most := 0
	for _, same := range lists.Partition(d.setups, func(s *dataset.Setup) string { return s.Axis }) {
		score := 0
		for _, setup := range same {
			score += 1000*(len(setup.Points)-1) + 1
		}
		if same[0].Axis != "" && score > most {
			setups, most = same, score
		}
	}
	if setups == nil {
		return nil
	}
	axis := setups[0].Axis
	figure := &chart.Figure{Title: "Results by " + axis}
	if rest := len(d.setups) - len(setups); rest > 0 {
		figure.Notes = append(figure.Notes, "Left out: "+phrase.Count(rest, "setup")+" without "+axis+" as the axis; choose with "+chooseConfigs+".")
	}
	setups = first(figure, setups, chart.MaxSeries, "setups", chooseConfigs+", or see more with --plot heatmap")
	labels := settings.Label(lists.Map(setups, func(s *dataset.Setup) record.Fields { return s.Config }), nil)
	var points []*dataset.Point
	for i, setup := range setups {
		if points = append(points, setup.Points...); len(setups) > 1 {
			figure.Legend = append(figure.Legend, chart.Series(i, brief(labels.Names)[i]))
		}
	}
	lead := runsLead(points)
	if slices.ContainsFunc(points, func(p *dataset.Point) bool { return p.N > 1 }) {
		lead += ", with the single runs and the CV"
	}
	figure.Subtitle = subtitle(lead, labels.Shared)
	x, position := xAxis(axis, points)
	metrics := first(figure, metricsOf(points), d.panelLimit(maxPanels), "metrics", chooseMetrics)
	if figure.DownFirst = inFamilies(metrics); figure.DownFirst {
		figure.Columns = (len(metrics) + 2) / 3
	}
	for _, metric := range metrics {
		g := gaugeOf(points, metric)
		panel := &chart.Panel{Title: metric, X: x, Y: chart.Axis{Label: g.label()}}
		low, high := math.Inf(1), math.Inf(-1)
		for i, setup := range setups {
			for _, mean := range addSeries(panel, chart.Series(i, ""), setup, metric, g, position) {
				low, high = min(low, mean.Y), max(high, mean.Y)
			}
		}
		panel.Y.Log = low > 0 && (high/low > 20 || x.Log && high/low > 5)
		panel.Y.Zero = low > 0 && high/low > 3
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

// xAxis is numeric if all the points are, and else has a category for each.
func xAxis(name string, points []*dataset.Point) (chart.Axis, func(*dataset.Point) float64) {
	axis := chart.Axis{Label: name}
	headings := map[string]string{}
	var values []record.Value
	numeric := true
	for _, point := range points {
		_, isNumber := point.At.Float()
		numeric = numeric && isNumber && point.Note == ""
		values = append(values, point.At)
		if known, seen := headings[point.At.String()]; !seen || known == point.Heading() {
			headings[point.At.String()] = point.Heading()
		} else {
			headings[point.At.String()] = point.At.String()
		}
	}
	index := map[string]float64{}
	for i, value := range settings.Distinct(values) {
		if x, _ := value.Float(); numeric {
			axis.Ticks, index[value.String()] = append(axis.Ticks, x), x
		} else {
			axis.Categories, index[value.String()] = append(axis.Categories, headings[value.String()]), float64(i)
		}
	}
	axis.Log = doubles(axis.Ticks)
	return axis, func(p *dataset.Point) float64 { return index[p.At.String()] }
}

func addSeries(panel *chart.Panel, key chart.Key, setup *dataset.Setup, metric string, g gauge, position func(*dataset.Point) float64) (means []chart.Point) {
	var runs []chart.Point
	var bars []chart.Mark
	for _, point := range sample(setup.Points, maxPointsDrawn) {
		s := point.Stat(metric)
		if s == nil || math.IsNaN(g.of(s.Mean, s.Unit)) {
			continue
		}
		x, mean, std := position(point), g.of(s.Mean, s.Unit), g.of(s.Std, s.Unit)
		means = append(means, chart.Point{X: x, Y: mean})
		for _, value := range sample(s.Values, min(maxRunsDrawn, 1+maxPointsDrawn/len(setup.Points))) {
			runs = append(runs, chart.Point{X: x, Y: g.of(&value, s.Unit)})
		}
		bars = append(bars, chart.Whisker{From: chart.Point{X: x, Y: mean - std}, To: chart.Point{X: x, Y: mean + std}, Color: key.Color})
		if s.CV != nil && len(setup.Points) <= 16 {
			bars = append(bars, chart.Label{At: chart.Point{X: x, Y: mean}, Text: "±" + phrase.Percent(*s.CV), Small: true, Color: darker(key.Color)})
		}
	}
	panel.Marks = append(panel.Marks, chart.Dots{Points: runs, Color: chart.Faint(key.Color, 0.28), Radius: 2}, chart.Line{Points: means, Color: key.Color})
	panel.Marks = append(append(panel.Marks, bars...), chart.Dots{Points: means, Color: key.Color, Shape: key.Shape})
	return means
}

// darker makes a series' colour fit for small text.
func darker(c chart.Color) chart.Color {
	return chart.Color{R: c.R - c.R/4, G: c.G - c.G/4, B: c.B - c.B/4, A: c.A}
}
