package plot

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// suitsTrend reports whether something was swept. Peers are no sweep, and a line
// through them would suggest a trend.
func suitsTrend(d *Data) bool {
	hasSweep := slices.ContainsFunc(d.setups, func(setup *dataset.Setup) bool {
		return len(setup.Points) > 1 && !setup.HasPeers()
	})
	return hasSweep && d.Columns == ""
}

// drawTrend draws a panel for each metric against the axis, with a line for each setup.
func drawTrend(d *Data) *chart.Figure {
	setups := setupsOnMainAxis(d.setups)
	if len(setups) == 0 {
		return nil
	}

	key := setups[0].Axis
	figure := &chart.Figure{Title: "Results by " + key}
	noteSetupsLeftOut(figure, len(d.setups)-len(setups), key+" as the axis")

	points := dataset.Points(setups)
	lead := describeRuns(points)
	if hasRepeats(points) {
		lead += ", with the single runs and the CV"
	}
	figure.Subtitle = subtitle(lead, labelSetups(setups).Shared)

	facets := facetsOf(figure, setups)
	metrics := d.metricsToDraw(figure, points, panelsPerFacet(facets, maxPanels))
	switch {
	case len(facets) == 1:
		stackFamilies(figure, metrics)
	case len(metrics) > 1:
		figure.Columns = min(len(metrics), usualPanels)
	}

	axis := newSweepAxis(key, setups)
	makeRoomForNotes(figure, setups, axis)

	quantities := newQuantities(points, metrics)
	scale := chooseScale(quantities, logRatio)
	if axis.Log {
		scale = chooseScale(quantities, logLogRatio)
	}

	statesValues := !hasRepeats(points) && len(setups) <= maxLinesWithValues
	for _, facet := range facets {
		for _, q := range quantities {
			panel := &chart.Panel{Title: facet.panelTitle(q.metric, len(metrics)), X: axis.Axis, Y: scale.axis(q)}
			if len(facets) > 1 {
				panel.Y = scale.namedAxis(q)
			}

			lines := trendLines{quantity: q, axis: axis, statesValues: statesValues}
			for _, line := range facet.series {
				lines.add(panel, line)
			}
			addLimits(panel, q, false)
			figure.Panels = append(figure.Panels, panel)
		}
	}
	return figure
}

// makeRoomForNotes widens the panels if notes stand under the points, and stacks them if that makes them wide.
func makeRoomForNotes(figure *chart.Figure, setups []*dataset.Setup, axis sweepAxis) {
	const (
		marginWidth   = 1.2
		widthPerNote  = 0.85
		minWidth      = 4.4
		maxSideBySide = 5.5
		maxWidth      = 12
		stackedHeight = 2.8
	)

	if !slices.ContainsFunc(dataset.Points(setups), func(point *dataset.Point) bool { return point.Note != "" }) {
		return
	}

	figure.PanelWidth = max(minWidth, min(maxWidth, marginWidth+widthPerNote*float64(len(axis.Categories))))
	if figure.PanelWidth > maxSideBySide {
		figure.Columns = 1
		figure.PanelHeight = stackedHeight
	}
}

// setupsOnMainAxis returns the setups that lie along the axis with the most to show. It is empty if none has an axis.
func setupsOnMainAxis(setups []*dataset.Setup) []*dataset.Setup {
	withAxis := lists.Filter(setups, func(setup *dataset.Setup) bool { return setup.Axis != "" })
	if len(withAxis) == 0 {
		return nil
	}

	byAxis := lists.Partition(withAxis, func(setup *dataset.Setup) string { return setup.Axis })
	return slices.MaxFunc(byAxis, func(a, b []*dataset.Setup) int { return trendScore(a) - trendScore(b) })
}

// trendScore counts the segments of the setups' lines. The number of setups only breaks ties.
func trendScore(setups []*dataset.Setup) int {
	const segmentWeight = 1000

	segments := len(dataset.Points(setups)) - len(setups)
	return segmentWeight*segments + len(setups)
}

const (
	// maxLabelledPoints is the most points that a line may have for each to have a label.
	maxLabelledPoints = 16
	// maxLinesWithValues is the most lines in a panel for the points of single runs to state their values.
	maxLinesWithValues = 3

	runDotRadius  = 2
	runDotOpacity = 0.28
)

// trendLines draws one metric along a sweep.
type trendLines struct {
	quantity
	axis         sweepAxis
	statesValues bool
}

// add draws a setup's means with their deviations, over faint dots for the single runs.
func (t trendLines) add(panel *chart.Panel, setup series) {
	key := setup.key

	// The more points a line has, the fewer runs each of them shows.
	runsPerPoint := min(maxRunsDrawn, 1+maxPointsDrawn/len(setup.Points))
	hasLabels := len(setup.Points) <= maxLabelledPoints

	var means, runs []chart.Point
	var deviations []chart.Mark
	for _, point := range thin(setup.Points, maxPointsDrawn) {
		stat := point.Stat(t.metric)
		if !t.unit.canDraw(stat) {
			continue
		}

		mean := chart.Point{X: t.axis.position(point), Y: t.unit.convert(stat.Mean, stat.Unit)}
		means = append(means, mean)
		for _, value := range thin(stat.Values, runsPerPoint) {
			runs = append(runs, chart.Point{X: mean.X, Y: t.unit.convert(&value, stat.Unit)})
		}

		std := t.unit.convert(stat.Std, stat.Unit)
		deviations = append(deviations, verticalWhisker(mean, std, key.Color))
		text := t.pointText(stat, mean.Y)
		if hasLabels && text != "" {
			deviations = append(deviations, chart.Label{At: mean, Text: text, Small: true, Color: darker(key.Color)})
		}
	}

	panel.Marks = append(panel.Marks,
		chart.Dots{Points: runs, Color: chart.Faint(key.Color, runDotOpacity), Radius: runDotRadius},
		chart.Line{Points: means, Color: key.Color},
	)
	panel.Marks = append(panel.Marks, deviations...)
	panel.Marks = append(panel.Marks, chart.Dots{Points: means, Color: key.Color, Shape: key.Shape})
}

// pointText gives the CV of repeated runs, and the value of a single one. It is "" for a point without a label.
func (t trendLines) pointText(stat *record.Stat, mean float64) string {
	switch {
	case stat.CV != nil:
		return "±" + phrase.Percent(*stat.CV)
	case t.statesValues:
		return phrase.Number(mean)
	}
	return ""
}
