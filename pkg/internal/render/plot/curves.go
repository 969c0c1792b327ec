package plot

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const (
	// maxFitPoints is how many points of one fit are drawn.
	maxFitPoints = 1500
	// manyFitPoints is the number above which points get smaller dots.
	manyFitPoints = 60

	fitDotRadius      = 3.2
	smallFitDotRadius = 1.8
	curveWidth        = 1.5
	extrapolatedWidth = 1.1
	confidenceOpacity = 0.13
)

// neutralCurve is the colour of a curve whose points take their colours from a ramp.
var neutralCurve = chart.RGB(0x444444)

// A fitDrawing draws one fit on a panel.
type fitDrawing struct {
	figure *chart.Figure
	panel  *chart.Panel
	fit    *record.Fit
	// key holds the colour and shape of the fit's series.
	key chart.Key
}

// draw adds the marks from the back to the front.
func (f fitDrawing) draw() {
	f.drawCurve()
	f.drawPercentLimit()
	f.drawPoints()
	f.drawExcludedSteps()
	f.drawPeak()
}

func (f fitDrawing) add(marks ...chart.Mark) {
	f.panel.Marks = append(f.panel.Marks, marks...)
}

// drawCurve draws the curve in its confidence band. It is dashed where it runs on beyond the points.
func (f fitDrawing) drawCurve() {
	curve := f.fit.Curve
	if curve == nil {
		return
	}

	color := f.key.Color
	if f.figure.Ramp != nil {
		color = neutralCurve
	}

	line := zipPoints(curve.X, curve.Y)
	measured := f.measuredLength(line)
	solid := line[:measured]
	dashed := line[max(0, measured-1):]
	f.add(
		chart.Band{
			Low:   zipPoints(curve.X, curve.Low),
			High:  zipPoints(curve.X, curve.High),
			Color: chart.Faint(color, confidenceOpacity),
		},
		chart.Line{Points: solid, Color: color, Width: curveWidth},
		chart.Line{Points: dashed, Color: color, Width: extrapolatedWidth, Dashed: true},
	)
}

// measuredLength returns how much of the line lies within the range of the
// points. Only a curve with a peak runs on beyond them.
func (f fitDrawing) measuredLength(line []chart.Point) int {
	points := f.fit.Points
	if f.fit.Peak == nil || len(points) == 0 {
		return len(line)
	}

	lastX := points[len(points)-1].X
	firstBeyond := slices.IndexFunc(line, func(point chart.Point) bool { return point.X > lastX })
	if firstBeyond < 1 {
		return len(line)
	}
	return firstBeyond
}

// zipPoints pairs each x with its y, as far as both go.
func zipPoints(xs, ys []float64) []chart.Point {
	points := make([]chart.Point, min(len(xs), len(ys)))
	for i := range points {
		points[i] = chart.Point{X: xs[i], Y: ys[i]}
	}
	return points
}

// drawPercentLimit draws a line at 100% if the curve of a percentage rises above it.
func (f fitDrawing) drawPercentLimit() {
	const limit = 100
	if f.fit.Curve == nil || !dataset.HasFlag(f.fit.Flags, record.FlagOutOfRange) {
		return
	}

	if slices.ContainsFunc(f.fit.Curve.Y, func(y float64) bool { return y > limit }) {
		f.add(chart.Rule{At: limit, Color: chart.Alarm})
	}
}

// drawPoints draws the fitted points, each with its deviations.
func (f fitDrawing) drawPoints() {
	points := thin(f.fit.Points, maxFitPoints)
	if len(points) < len(f.fit.Points) {
		addNote(f.figure, "%s: draws %d of %d points; all are fitted.", f.fit.Y, len(points), len(f.fit.Points))
	}

	radius := fitDotRadius
	if len(points) > manyFitPoints {
		radius = smallFitDotRadius
	}

	for _, point := range points {
		color := f.pointColor(point)
		center := chart.Point{X: point.X, Y: point.Y}
		if point.YStd != nil {
			f.add(verticalWhisker(center, *point.YStd, color))
		}
		if point.XStd != nil {
			f.add(horizontalWhisker(center, *point.XStd, color))
		}
		f.add(chart.Dots{Points: []chart.Point{center}, Color: color, Shape: f.key.Shape, Radius: radius})
	}
}

// pointColor is the colour of the point's swept value if the figure has a ramp, and else that of its series.
func (f fitDrawing) pointColor(point record.FitPoint) chart.Color {
	ramp := f.figure.Ramp
	switch {
	case ramp != nil && point.At != nil:
		return ramp.Color(*point.At)
	case ramp != nil && f.fit.X == ramp.Label:
		return ramp.Color(point.X)
	}
	return f.key.Color
}

func verticalWhisker(center chart.Point, reach float64, color chart.Color) chart.Whisker {
	return chart.Whisker{
		From:  chart.Point{X: center.X, Y: center.Y - reach},
		To:    chart.Point{X: center.X, Y: center.Y + reach},
		Color: color,
	}
}

func horizontalWhisker(center chart.Point, reach float64, color chart.Color) chart.Whisker {
	return chart.Whisker{
		From:  chart.Point{X: center.X - reach, Y: center.Y},
		To:    chart.Point{X: center.X + reach, Y: center.Y},
		Color: color,
	}
}

// drawExcludedSteps marks the steps of a load test that were not fitted.
func (f fitDrawing) drawExcludedSteps() {
	unit := axisUnit(f.fit.YUnit)
	for _, point := range thin(f.fit.Excluded, maxRunsDrawn) {
		if point.X != nil && point.Verdict != "" {
			at := chart.Point{X: *point.X, Y: unit.convert(point.Y, f.fit.YUnit)}
			addBadStep(f.figure, f.panel, at, point.Verdict, f.key)
		}
	}
}

// drawPeak marks the peak, if the curve reaches that far.
func (f fitDrawing) drawPeak() {
	peak := f.fit.Peak
	if peak == nil || f.fit.Curve == nil {
		return
	}

	reachesPeak := slices.ContainsFunc(f.fit.Curve.X, func(x float64) bool { return x >= peak.Load })
	if !reachesPeak {
		return
	}

	text := "peak at " + phrase.Number(peak.Load)
	top := chart.Point{X: peak.Load, Y: peak.Throughput}
	f.add(
		chart.Rule{At: peak.Load, Vertical: true, Text: text, Color: darker(f.key.Color)},
		chart.Dots{Points: []chart.Point{top}, Color: chart.Ink, Shape: chart.Diamond},
	)
}
