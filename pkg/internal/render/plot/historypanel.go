package plot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// A historyDrawing draws one series. A point's x is its index.
type historyDrawing struct {
	*dataset.Series
	figure *chart.Figure
	panel  *chart.Panel
	unit   axisUnit
	// low and high bound the values that are drawn where they lie.
	low, high float64
}

func newHistoryDrawing(figure *chart.Figure, s *dataset.Series, name string) historyDrawing {
	typical := s.Points[len(s.Points)-1].Value
	if s.Level != nil {
		typical = *s.Level
	}

	low, high := rangeWithoutSpikes(s)
	return historyDrawing{
		low:    low,
		high:   high,
		Series: s,
		figure: figure,
		panel:  &chart.Panel{Title: name},
		unit:   axisUnit(unit.ForDisplay(s.Unit, max(typical, -typical))),
	}
}

// rangeWithoutSpikes returns the range of the points that lie near the levels, and of the two newest.
// One run on a bad day may take a hundred times as long, and would flatten every step.
func rangeWithoutSpikes(s *dataset.Series) (low, high float64) {
	const (
		alwaysShown = 2
		// A point is near if it is within so many deviations of the levels, or within their own range.
		nearDeviations = 10
		minNearShare   = 0.03
	)

	values := lists.Map(s.Points, func(p record.HistoryPoint) float64 { return p.Value })
	levels := lists.Map(s.Levels(), func(level dataset.Level) float64 { return level.Value })
	if len(levels) == 0 || s.Noise == nil || wording.Drifts(s) {
		return slices.Min(values), slices.Max(values)
	}

	low, high = slices.Min(levels), slices.Max(levels)
	reach := max(high-low, max(high, -low)*max(nearDeviations**s.Noise/100, minNearShare))
	near := lists.Filter(values, func(x float64) bool { return x >= low-reach && x <= high+reach })

	shown := slices.Concat(levels, near, values[max(0, len(values)-alwaysShown):])
	if len(near) < len(values) {
		// The spikes stand at the edge, which must be clear of the other points.
		shown = append(shown, max(slices.Min(values), low-reach), min(slices.Max(values), high+reach))
	}
	return slices.Min(shown), slices.Max(shown)
}

func (h historyDrawing) at(x, value float64) chart.Point {
	return chart.Point{X: x, Y: h.unit.convert(&value, h.Unit)}
}

func (h historyDrawing) add(marks ...chart.Mark) { h.panel.Marks = append(h.panel.Marks, marks...) }

func (h historyDrawing) draw() *chart.Panel {
	h.panel.Subtitle, h.panel.Accent = h.caption()
	h.panel.X = h.timeAxis()
	h.panel.Y = h.valueAxis()

	h.drawPoints()
	h.drawLevels()
	h.drawLimit()
	return h.panel
}

// caption tells the series' finding, and which way is better. The accent is nil if there is nothing to look at.
func (h historyDrawing) caption() (text string, accent *chart.Color) {
	lead, accent := h.finding()
	parts := []string{lead, direction(h.Better)}
	if h.Ended {
		parts = append(parts, "not in the newest point")
	}
	return strings.Join(lists.Filter(parts, func(part string) bool { return part != "" }), " · "), accent
}

// finding tells of a failed gate, or else of the latest firm change, or else of a drift.
func (h historyDrawing) finding() (text string, accent *chart.Color) {
	firm := lists.Filter(h.Changes, func(change record.Change) bool { return change.Firm })

	switch {
	case h.Gate == record.GateFail && h.Check != nil:
		return "past the limit: " + wording.NewestChange(h.Check), new(offenderKey.Color)
	case h.Level == nil:
		return "not searched: " + h.Reason, nil
	case len(firm) > 0:
		latest := firm[len(firm)-1]
		text = fmt.Sprintf("latest: %s at %s", wording.ChangeSize(latest), wording.HistoryPoint(h.By, latest.At))
		return text, new(keyOfStep(latest).Color)
	case wording.Drifts(h.Series):
		return "drifts", new(firmKeys[record.Changed].Color)
	}
	return "no firm change", nil
}

func keyOfStep(change record.Change) chart.Key {
	key, isKnown := firmKeys[change.Verdict]
	if !change.Firm || !isKnown {
		return tentativeKey
	}
	return key
}

// timeAxis names a few evenly spaced points by their dates, or by their own names unless the dates all differ.
func (h historyDrawing) timeAxis() chart.Axis {
	ticks := 4
	if h.figure.Columns <= 1 {
		ticks = 6
	}
	ticks = min(ticks, len(h.Points))

	var axis chart.Axis
	var dates, names []string
	for i := range ticks {
		index := i * (len(h.Points) - 1) / max(1, ticks-1)
		axis.Ticks = append(axis.Ticks, float64(index))
		dates = append(dates, wording.Date(h.Points[index].Time))
		names = append(names, wording.ShortPoint(h.Points[index].At))
	}

	axis.Names = dates
	if h.Order != record.OrderTime || len(lists.Distinct(dates)) < len(dates) {
		axis.Names = names
	}

	// The name under the last point needs room on its right.
	const endRoom = 0.02
	axis.Reach = []float64{-0.5, float64(len(h.Points))*(1+endRoom) - 0.5}
	return axis
}

func (h historyDrawing) valueAxis() chart.Axis {
	// minReach keeps a flat series from filling the panel with its noise.
	const minReach = 0.03

	low, high := h.at(0, h.low).Y, h.at(0, h.high).Y
	middle := low/2 + high/2

	return chart.Axis{
		Label: cmp.Or(h.unit.label(), h.Metric),
		Log:   low > 0 && high > logLogRatio*low,
		Reach: []float64{middle * (1 - minReach), middle * (1 + minReach)},
	}
}

func (h historyDrawing) drawPoints() {
	const (
		fewPoints   = 60
		largeRadius = 2
		smallRadius = 1.3
		lineWidth   = 0.6
		lineOpacity = 0.45
		maxDrawn    = 2000
	)

	// The newest points matter most, so thinning starts from them.
	indexes := lists.Indexes(h.Points)
	slices.Reverse(indexes)

	var points, inside, spikes []chart.Point
	for _, i := range thin(indexes, maxDrawn) {
		value := h.Points[i].Value
		point := h.at(float64(i), max(h.low, min(value, h.high)))
		points = append(points, point)
		if value < h.low || value > h.high {
			spikes = append(spikes, point)
		} else {
			inside = append(inside, point)
		}
	}

	dots := chart.Dots{Points: inside, Color: pointColor, Radius: smallRadius}
	if len(points) <= fewPoints {
		dots.Radius = largeRadius
		h.add(chart.Line{Points: points, Color: chart.Faint(pointColor, lineOpacity), Width: lineWidth})
	}
	h.add(dots)

	if len(spikes) > 0 {
		h.add(chart.Dots{Points: spikes, Color: spikeKey.Color, Shape: spikeKey.Shape})
		addToLegend(h.figure, spikeKey)
	}
}

// drawLevels draws each level in the colour of the change that led to it, and marks that change.
func (h historyDrawing) drawLevels() {
	const stepWidth = 1

	// One level through a slope would describe none of its points.
	if wording.Drifts(h.Series) && len(h.Changes) == 0 {
		return
	}

	for i, level := range h.Levels() {
		start := h.at(float64(level.Start)-0.5, level.Value)
		line := chart.Line{Points: []chart.Point{start, h.at(float64(level.End)-0.5, level.Value)}, Color: chart.Ink}
		if h.panel.Accent == nil {
			// A series without news should not catch the eye.
			line.Color = pointColor
		}
		if i == 0 {
			h.add(line)
			continue
		}

		change := h.Changes[i-1]
		key := keyOfStep(change)
		addToLegend(h.figure, key)

		line.Color = key.Color
		step := []chart.Point{h.at(start.X, change.Before), start}
		h.add(line,
			chart.Line{Points: step, Color: key.Color, Width: stepWidth, Dashed: !change.Firm},
			chart.Dots{Points: step[1:], Color: key.Color, Shape: key.Shape},
			stepLabel(step, change),
		)
	}
}

// stepLabel stands beside the middle of a step, where the points of both levels leave the most room.
func stepLabel(step []chart.Point, change record.Change) chart.Label {
	middle := chart.Point{X: step[0].X, Y: step[0].Y/2 + step[1].Y/2}
	return chart.Label{At: middle, Text: wording.ChangeSize(change), Small: !change.Firm, Roams: change.Firm}
}

// drawLimit draws the gate's limit, and marks the values that kept the gate from passing.
func (h historyDrawing) drawLimit() {
	const (
		markRadius = 4
		limitShare = 0.2
	)

	if h.Check == nil {
		return
	}

	// The limit holds for the newest points only, so it does not reach across the older levels.
	end := float64(len(h.Points)) - 0.5
	limit := []chart.Point{h.at(end*(1-limitShare), h.Check.Limit), h.at(end, h.Check.Limit)}
	h.add(
		chart.Line{Points: limit, Color: chart.Ink, Width: 1, Dashed: true},
		chart.Label{At: limit[0], Text: "limit", Roams: true},
	)
	if h.Gate == record.GatePass {
		return
	}

	newest := float64(len(h.Points) - 1)
	marked := []chart.Point{h.at(newest, h.Check.Newest)}
	switch {
	case h.Gate == record.GateFail && h.Check.Rerun:
		marked = append(marked, h.at(newest, h.Check.Previous))
	case h.Gate == record.GateFail:
		marked = append(marked, h.at(newest-1, h.Check.Previous))
	}
	h.add(chart.Dots{Points: marked, Color: offenderKey.Color, Shape: offenderKey.Shape, Radius: markRadius})
	addToLegend(h.figure, offenderKey)
}
