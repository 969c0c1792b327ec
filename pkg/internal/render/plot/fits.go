package plot

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// A figure with more than manyFitPanels has smaller ones, three in a row.
const (
	manyFitPanels    = 6
	smallFitColumns  = 3
	smallPanelWidth  = 4.2
	smallPanelHeight = 2.95
)

// drawFits draws a panel for each pair of x and y, with a series for each
// configuration. curves.go draws the single fits.
func drawFits(d *Data) *chart.Figure {
	if len(d.Fits) == 0 {
		return nil
	}

	figure := &chart.Figure{Title: "Trendlines"}
	if d.Fits[0].Model == record.ModelUSL {
		figure.Title = "Scalability"
	}

	series := lists.Partition(d.Fits, func(fit *record.Fit) string { return settings.Key(fit.Config) })
	series = keepFirst(figure, series, chart.MaxSeries, "configurations", chooseConfigs)
	shown := slices.Concat(series...)

	roles := dataset.FitRoles(shown)
	configs := lists.Map(series, func(same []*record.Fit) record.Fields { return same[0].Config })
	labels := settings.Label(configs, roles)
	names := shortenNames(labels.Names)
	figure.Legend = seriesLegend(names)

	// The path of a folder tells the viewer of a picture nothing.
	shared := settings.WithoutRole(labels.Shared, roles, record.RolePath)
	figure.Subtitle = subtitle(describeFitPoints(shown), shared)

	// With one series, colour is free to show the swept value.
	if len(series) == 1 {
		figure.Ramp = sweptValueRamp(shown)
	}

	d.addFitPanels(figure, shown, keysOfFits(series, names))
	return figure
}

// keysOfFits gives each fit the name, colour and shape of its series.
func keysOfFits(series [][]*record.Fit, names []string) map[*record.Fit]chart.Key {
	keys := map[*record.Fit]chart.Key{}
	for i, same := range series {
		for _, fit := range same {
			keys[fit] = seriesKey(i, names)
		}
	}
	return keys
}

// describeFitPoints says what the dots and curves stand for.
func describeFitPoints(fits []*record.Fit) string {
	areMeans := slices.ContainsFunc(fits, func(fit *record.Fit) bool {
		return len(fit.Points) > 0 && fit.Points[0].YStd != nil
	})
	if areMeans {
		return "Mean ± σ, with the fitted curve and its 95% confidence band"
	}
	return "Points, with the fitted curve and its 95% confidence band"
}

// logRampRatio is the ratio of the highest value to the lowest above which a ramp is logarithmic.
const logRampRatio = 8

// sweptValueRamp spans the swept values of the fits whose x is something else. It is nil unless there are several.
func sweptValueRamp(fits []*record.Fit) *chart.Ramp {
	var values []float64
	var axis string
	for _, fit := range fits {
		for _, point := range thin(fit.Points, maxFitPoints) {
			if point.At != nil {
				values = append(values, *point.At)
				axis = fit.Axis
			}
		}
	}
	if len(lists.Distinct(values)) < 2 {
		return nil
	}

	low, high := slices.Min(values), slices.Max(values)
	return &chart.Ramp{Label: axis, Low: low, High: high, Log: low > 0 && high/low > logRampRatio}
}

func (d *Data) addFitPanels(figure *chart.Figure, fits []*record.Fit, keys map[*record.Fit]chart.Key) {
	fits = d.leadingFits(figure, fits)

	type axes struct{ x, y string }
	panels := lists.Partition(fits, func(fit *record.Fit) axes { return axes{x: fit.X, y: fit.Y} })
	panels = keepFirst(figure, panels, d.panelLimit(maxPanels), "trendlines", chooseMetrics)
	if len(panels) > manyFitPanels {
		figure.Columns = smallFitColumns
		figure.PanelWidth = smallPanelWidth
		figure.PanelHeight = smallPanelHeight
	}

	for _, same := range panels {
		panel := newFitPanel(same)
		for _, fit := range same {
			drawing := fitDrawing{figure: figure, panel: panel, fit: fit, key: keys[fit]}
			drawing.draw()
		}
		figure.Panels = append(figure.Panels, panel)
	}
}

// leadingFits keeps the fits of the metrics that get a panel. Fits against
// several different x are a set that was put together on purpose, and all stay.
func (d *Data) leadingFits(figure *chart.Figure, fits []*record.Fit) []*record.Fit {
	if slices.ContainsFunc(fits, func(fit *record.Fit) bool { return fit.X != fits[0].X }) {
		return fits
	}

	stats := lists.Map(fits, func(fit *record.Fit) *record.Stat { return standIn(fit.Y, "") })
	metrics := d.pickMetrics(figure, stats, nil, maxPanels)
	return lists.Filter(fits, func(fit *record.Fit) bool { return slices.Contains(metrics, fit.Y) })
}

// newFitPanel makes an empty panel for fits that have the same x and y.
func newFitPanel(same []*record.Fit) *chart.Panel {
	first := same[0]

	// A USL curve starts at the origin: no load gives no throughput.
	fromZero := first.Model == record.ModelUSL
	return &chart.Panel{
		Title:    asTitle(first.Y + " against " + first.X),
		Subtitle: fitCaption(same),
		X:        chart.Axis{Label: withUnit(first.X, first.XUnit), Zero: fromZero},
		Y:        chart.Axis{Label: withUnit(first.Y, first.YUnit), Zero: fromZero},
	}
}

// asTitle turns "wait_time against load" into "Wait time against load".
func asTitle(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	rest := strings.ReplaceAll(text[size:], "_", " ")
	return string(unicode.ToUpper(first)) + rest
}

func withUnit(name, unit string) string {
	if unit == "" {
		return name
	}
	return name + " (" + unit + ")"
}

// fitDoubts holds a few words for each type of flag that a caption mentions.
var fitDoubts = map[string]string{
	record.FlagInterpolates: "interpolates",
	record.FlagPoorFit:      "poor fit",
	record.FlagOutOfRange:   "leaves 0–100%",
	record.FlagMixed:        "mixed runs",
	record.FlagExtrapolated: "peak extrapolated",
}

// fitCaption gives the model of a panel's fits, how well each fits, and the doubts about any.
func fitCaption(same []*record.Fit) string {
	var r2s, doubts []string
	for _, fit := range same {
		if fit.R2 != nil {
			r2s = append(r2s, fmt.Sprintf("%.3f", *fit.R2))
		}
		for _, flag := range fit.Flags {
			doubt, mentioned := fitDoubts[flag.Type]
			if mentioned {
				doubts = append(doubts, doubt)
			}
		}
	}

	first := same[0]
	model := wording.ModelName(first)
	if len(r2s) > 0 {
		model += ", R² " + strings.Join(r2s, ", ")
	}

	parts := []string{model}
	if len(same) == 1 && first.Model == record.ModelUSL {
		parts = append(parts, wording.Peak(first))
	}
	parts = append(parts, lists.Distinct(doubts)...)
	return strings.Join(parts, " · ")
}
