package plot

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const maxFitPoints = 1500

func fits(d *Data) *chart.Figure {
	if len(d.Fits) == 0 {
		return nil
	}
	figure := &chart.Figure{Title: "Trendlines"}
	if d.Fits[0].Model == record.ModelUSL {
		figure.Title = "Scalability"
	}
	series := first(figure, lists.Partition(d.Fits, func(f *record.Fit) string { return settings.Key(f.Config) }), chart.MaxSeries, "configurations", chooseConfigs)
	labels := settings.Label(lists.Map(series, func(same []*record.Fit) record.Fields { return same[0].Config }), nil)
	keys := map[*record.Fit]chart.Key{}
	for i, same := range series {
		key := chart.Series(i, brief(labels.Names)[i])
		for _, f := range same {
			keys[f] = key
		}
		if len(series) > 1 {
			figure.Legend = append(figure.Legend, key)
		}
	}
	shown := slices.DeleteFunc(slices.Clone(d.Fits), func(f *record.Fit) bool { return keys[f].Color.A == 0 })
	lead := "Points, with the fitted curve and its 95% confidence band"
	if slices.ContainsFunc(shown, func(f *record.Fit) bool { return len(f.Points) > 0 && f.Points[0].YStd != nil }) {
		lead = "Mean ± σ, with the fitted curve and its 95% confidence band"
	}
	// A folder's path is no caption.
	figure.Subtitle = subtitle(lead, labels.Shared.Without("sweep"))
	if len(series) == 1 {
		figure.Ramp = rampOf(shown)
	}
	panels := first(figure, lists.Partition(shown, func(f *record.Fit) [2]string { return [2]string{f.X, f.Y} }), d.panelLimit(maxPanels), "trendlines", chooseMetrics)
	if len(panels) > 6 {
		figure.Columns, figure.PanelWidth, figure.PanelHeight = 3, 4.2, 2.95
	}
	for _, same := range panels {
		f := same[0]
		panel := &chart.Panel{Title: inWords(f.Y + " against " + f.X), Subtitle: fitCaption(same), X: chart.Axis{Label: withUnit(f.X, f.XUnit)}, Y: chart.Axis{Label: withUnit(f.Y, f.YUnit)}}
		panel.X.Zero, panel.Y.Zero = f.Model == record.ModelUSL, f.Model == record.ModelUSL
		for _, f := range same {
			addFit(figure, panel, f, keys[f])
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return figure
}

func inWords(names string) string {
	first, size := utf8.DecodeRuneInString(names)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(names[size:], "_", " ")
}

func withUnit(name, unit string) string {
	if unit == "" {
		return name
	}
	return name + " (" + unit + ")"
}

// rampOf spans the swept values of the fits whose x is something else.
func rampOf(all []*record.Fit) *chart.Ramp {
	var values []float64
	label := ""
	for _, f := range all {
		for _, p := range sample(f.Points, maxFitPoints) {
			if p.At != nil {
				values, label = append(values, *p.At), f.Axis
			}
		}
	}
	if values = slices.Compact(slices.Sorted(slices.Values(values))); len(values) < 2 {
		return nil
	}
	low, high := values[0], values[len(values)-1]
	return &chart.Ramp{Label: label, Low: low, High: high, Log: low > 0 && high/low > 8}
}

func fitCaption(same []*record.Fit) string {
	var fits, doubts []string
	for _, f := range same {
		if f.R2 != nil {
			fits = append(fits, fmt.Sprintf("%.3f", *f.R2))
		}
		for _, flag := range f.Flags {
			doubt := map[string]string{record.FlagInterpolates: "interpolates", record.FlagPoorFit: "poor fit",
				record.FlagOutOfRange: "leaves 0–100%", record.FlagMixed: "mixed runs", record.FlagExtrapolated: "peak extrapolated"}[flag.Type]
			if doubt != "" && !slices.Contains(doubts, doubt) {
				doubts = append(doubts, doubt)
			}
		}
	}
	parts := []string{dataset.ModelName(same[0])}
	if len(fits) > 0 {
		parts[0] += ", R² " + strings.Join(fits, ", ")
	}
	if len(same) == 1 && same[0].Model == record.ModelUSL {
		parts = append(parts, dataset.PeakWords(same[0]))
	}
	return strings.Join(append(parts, doubts...), " · ")
}

func zip(x, y []float64) []chart.Point {
	points := make([]chart.Point, min(len(x), len(y)))
	for i := range points {
		points[i] = chart.Point{X: x[i], Y: y[i]}
	}
	return points
}

func addFit(figure *chart.Figure, panel *chart.Panel, f *record.Fit, key chart.Key) {
	add := func(marks ...chart.Mark) { panel.Marks = append(panel.Marks, marks...) }
	curveColor := key.Color
	if figure.Ramp != nil {
		curveColor = chart.RGB(0x444444)
	}
	if c := f.Curve; c != nil {
		curve := zip(c.X, c.Y)
		measured := slices.IndexFunc(curve, func(p chart.Point) bool { return len(f.Points) > 0 && p.X > f.Points[len(f.Points)-1].X })
		if measured < 1 || f.Peak == nil {
			measured = len(curve)
		}
		add(chart.Band{Low: zip(c.X, c.Low), High: zip(c.X, c.High), Color: chart.Faint(curveColor, 0.13)},
			chart.Line{Points: curve[:measured], Color: curveColor, Width: 1.5},
			chart.Line{Points: curve[max(0, measured-1):], Color: curveColor, Width: 1.1, Dashed: true})
	}
	if slices.ContainsFunc(f.Flags, func(f record.Flag) bool { return f.Type == record.FlagOutOfRange }) && f.Curve != nil && slices.ContainsFunc(f.Curve.Y, func(y float64) bool { return y > 100 }) {
		add(chart.Rule{At: 100, Color: chart.Alarm})
	}
	points := sample(f.Points, maxFitPoints)
	if len(points) < len(f.Points) {
		figure.Notes = append(figure.Notes, fmt.Sprintf("%s: draws %d of %d points; all are fitted.", f.Y, len(points), len(f.Points)))
	}
	radius := 3.2
	if len(points) > 60 {
		radius = 1.8
	}
	for _, p := range points {
		color, at := key.Color, chart.Point{X: p.X, Y: p.Y}
		if figure.Ramp != nil && p.At != nil {
			color = figure.Ramp.Color(*p.At)
		} else if figure.Ramp != nil && f.X == figure.Ramp.Label {
			color = figure.Ramp.Color(p.X)
		}
		if p.YStd != nil {
			add(chart.Whisker{From: chart.Point{X: p.X, Y: p.Y - *p.YStd}, To: chart.Point{X: p.X, Y: p.Y + *p.YStd}, Color: color})
		}
		if p.XStd != nil {
			add(chart.Whisker{From: chart.Point{X: p.X - *p.XStd, Y: p.Y}, To: chart.Point{X: p.X + *p.XStd, Y: p.Y}, Color: color})
		}
		add(chart.Dots{Points: []chart.Point{at}, Color: color, Shape: key.Shape, Radius: radius})
	}
	for _, p := range sample(f.Excluded, maxRunsDrawn) {
		if p.X != nil && p.Verdict != "" {
			addBadStep(figure, panel, *p.X, gauge{f.YUnit}.of(p.Y, f.YUnit), p.Verdict)
		}
	}
	if f.Peak != nil && f.Curve != nil && slices.ContainsFunc(f.Curve.X, func(x float64) bool { return x >= f.Peak.Load }) {
		add(chart.Rule{At: f.Peak.Load, Vertical: true, Text: "peak at " + phrase.Number(f.Peak.Load), Color: darker(key.Color)},
			chart.Dots{Points: []chart.Point{{X: f.Peak.Load, Y: f.Peak.Throughput}}, Color: chart.Ink, Shape: chart.Diamond})
	}
}

// addBadStep marks a step that did not complete: at its value, or with a line if it has none.
func addBadStep(figure *chart.Figure, panel *chart.Panel, x, y float64, verdict string) {
	name := map[string]string{record.StepStabilityNotAchieved: "never stable", record.StepCompleted: "unexplained"}[verdict]
	if name == "" {
		name = strings.ToLower(verdict)
	}
	if math.IsNaN(y) {
		panel.Marks = append(panel.Marks, chart.Rule{At: x, Vertical: true, Text: name, Color: chart.Alarm})
		return
	}
	at := chart.Point{X: x, Y: y}
	panel.Marks = append(panel.Marks, chart.Dots{Points: []chart.Point{at}, Color: chart.Alarm, Shape: chart.Cross, Radius: 3.6},
		chart.Label{At: at, Text: name, Small: true, Color: chart.Alarm})
	if key := (chart.Key{Name: "a step that does not count", Color: chart.Alarm, Shape: chart.Cross}); !slices.Contains(figure.Legend, key) {
		figure.Legend = append(figure.Legend, key)
	}
}
