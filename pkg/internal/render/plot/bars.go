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
	maxBarsDown   = 32
	maxBarGroups  = 8
	maxPanelsDown = 6
)

func configOf(p *dataset.Point) record.Fields { return p.Config }

func bars(d *Data) *chart.Figure {
	if len(metricsOf(d.Points)) == 0 {
		return nil
	}
	figure := &chart.Figure{Title: "Results by configuration"}
	if d.Columns != "" {
		groupedBars(figure, d)
		return figure
	}
	points := first(figure, d.Points, maxBarsDown, "configurations", chooseConfigs)
	labels := settings.Label(lists.Map(points, configOf), nil)
	names, metrics := brief(labels.Names), metricsOf(points)
	figure.Subtitle = subtitle(runsLead(points), labels.Shared)
	if len(labels.Keys) == 1 {
		figure.Title = "Results by " + labels.Keys[0]
	}
	ranks := !slices.ContainsFunc(points, func(p *dataset.Point) bool { return p.Stats[0].Axis != "rank" })
	// Long names stand beside their bars, or once in the legend if many panels would repeat them.
	long := slices.ContainsFunc(names, func(name string) bool { return len(name)*len(names) > 48 })
	down := len(points) > chart.MaxSeries || long && (len(metrics) <= 2 || ranks)
	if down {
		metrics = first(figure, metrics, d.panelLimit(max(2, maxPanelsDown-len(points)/8*2)), "metrics", chooseMetrics)
		figure.Columns, figure.PanelHeight = min(len(metrics), 2+len(metrics)/5), 1.1+0.21*float64(len(points))
		figure.PanelWidth = [...]float64{0, 9.5, 6.8, 5.4}[figure.Columns]
	} else {
		metrics = first(figure, metrics, d.panelLimit(maxPanels), "metrics", chooseMetrics)
		if figure.DownFirst = inFamilies(metrics); figure.DownFirst {
			figure.Columns = (len(metrics) + 2) / 3
		}
	}
	if long && !down && len(points) > 1 {
		for i, name := range names {
			figure.Legend = append(figure.Legend, chart.Key{Name: name, Color: chart.Series(i, "").Color})
		}
		names = make([]string, len(names))
	}
	for _, metric := range metrics {
		g := gaugeOf(points, metric)
		panel := &chart.Panel{Title: metric, X: chart.Axis{Categories: names}, Y: chart.Axis{Label: g.label(), Zero: true}}
		if down {
			panel.X, panel.Y = panel.Y, panel.X
		}
		for i, point := range points {
			color := chart.Blue
			if !down && !ranks {
				color = chart.Series(i, "").Color
			}
			addBar(panel, point.Stat(metric), g, float64(i), 0.68, color)
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

// addBar draws a bar along whichever axis of the panel is numeric.
func addBar(panel *chart.Panel, s *record.Stat, g gauge, at, width float64, color chart.Color) {
	if s == nil || math.IsNaN(g.of(s.Mean, s.Unit)) {
		return
	}
	place := func(at, value float64) chart.Point {
		if panel.Y.Categories != nil {
			return chart.Point{X: value, Y: at}
		}
		return chart.Point{X: at, Y: value}
	}
	mean, std := g.of(s.Mean, s.Unit), g.of(s.Std, s.Unit)
	text := phrase.Number(mean)
	if slices.ContainsFunc(s.Flags, func(f record.Flag) bool { return f.Type == record.FlagStraggler }) {
		color, text = chart.Alarm, text+" slow"
	}
	if math.IsNaN(std) {
		std = 0
	}
	panel.Marks = append(panel.Marks,
		chart.Rect{From: place(at-width/2, 0), To: place(at+width/2, mean), Fill: color},
		chart.Whisker{From: place(at, mean-std), To: place(at, mean+std), Color: chart.Ink},
		chart.Label{At: place(at, mean+math.Copysign(std, mean)), Text: text, Beyond: true})
}

// groupedBars puts the values of one key side by side, for each combination of the others.
func groupedBars(figure *chart.Figure, d *Data) {
	key := d.Columns
	var values []record.Value
	for _, point := range d.Points {
		values = append(values, point.Config.Get(key))
	}
	values = first(figure, settings.Distinct(values), chart.MaxSeries, "values of "+key, chooseConfigs)
	rows := first(figure, dataset.Rows(d.Points, key), maxBarGroups, "groups of bars", chooseConfigs)
	labels := settings.Label(lists.Map(rows, func(row []*dataset.Point) record.Fields { return row[0].Config.Without(key) }), nil)
	x := chart.Axis{Categories: brief(labels.Names)}
	if len(labels.Keys) == 1 {
		x.Label = labels.Keys[0]
		for i, name := range x.Categories {
			x.Categories[i] = strings.TrimPrefix(name, x.Label+"=")
		}
	} else if len(rows) == 1 {
		x.Categories = []string{""}
	}
	points := slices.Concat(rows...)
	figure.Title, figure.Subtitle = "Results by "+key, subtitle(runsLead(points), labels.Shared)
	for i, value := range values {
		figure.Legend = append(figure.Legend, chart.Key{Name: cmp.Or(value.String(), "no "+key), Color: chart.Series(i, "").Color})
	}
	metrics := first(figure, metricsOf(points), d.panelLimit(maxPanels), "metrics", chooseMetrics)
	if len(metrics) > 1 {
		figure.PanelWidth = max(4.2, min(7.5, 0.8+0.42*float64(len(rows)*len(values))))
		figure.Columns = min(len(metrics), 2+len(metrics)/5)
	}
	width := 0.84 / float64(len(values))
	for _, metric := range metrics {
		g := gaugeOf(points, metric)
		panel := &chart.Panel{Title: metric, X: x, Y: chart.Axis{Label: g.label(), Zero: true}}
		for i, row := range rows {
			for _, point := range row {
				if j := slices.IndexFunc(values, func(v record.Value) bool { return v.String() == point.Config.Get(key).String() }); j >= 0 {
					addBar(panel, point.Stat(metric), g, float64(i)-0.42+width*(float64(j)+0.5), 0.92*width, chart.Series(j, "").Color)
				}
			}
		}
		figure.Panels = append(figure.Panels, panel)
	}
}
