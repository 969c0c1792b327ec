package plot

import (
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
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
	others := len(d.setups) - len(setups)
	if others > 0 {
		addNote(figure, "Left out: %s without %s as the axis; choose with %s.",
			phrase.Count(others, "setup"), key, chooseConfigs)
	}
	setups = keepFirst(figure, setups, chart.MaxSeries, "setups", chooseConfigs+", or see more with --plot heatmap")

	points := dataset.Points(setups)
	lead := describeRuns(points)
	if hasRepeats(points) {
		lead += ", with the single runs and the CV"
	}
	labels := dataset.LabelSetups(setups)
	figure.Subtitle = subtitle(lead, labels.Shared)
	figure.Legend = seriesLegend(shortenNames(labels.Names))

	metrics := d.metricsToDraw(figure, points, maxPanels)
	stackFamilies(figure, metrics)

	axis := newSweepAxis(key, points)
	for _, metric := range metrics {
		lines := trendLines{axis: axis, metric: metric, unit: unitForMetric(points, metric)}
		figure.Panels = append(figure.Panels, lines.panel(setups))
	}
	return figure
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

// These are ratios of a panel's highest mean to its lowest.
const (
	// zeroRatio is the ratio above which little is lost by starting the axis at zero.
	zeroRatio = 3
	// logRatio is the ratio above which the axis is logarithmic.
	logRatio = 20
	// logLogRatio applies instead if the other axis is logarithmic, since a power law is then a straight line.
	logLogRatio = 5
)

const (
	// maxLabelledPoints is the most points that a line may have for each to state its CV.
	maxLabelledPoints = 16

	runDotRadius  = 2
	runDotOpacity = 0.28
)

// trendLines draws one metric along a sweep.
type trendLines struct {
	axis   sweepAxis
	metric string
	unit   axisUnit
}

// panel draws a line for each setup, and scales the panel to their means.
func (t trendLines) panel(setups []*dataset.Setup) *chart.Panel {
	panel := &chart.Panel{Title: t.metric, X: t.axis.Axis, Y: chart.Axis{Label: t.unit.label()}}

	low, high := math.Inf(1), math.Inf(-1)
	for i, setup := range setups {
		means := t.addLine(panel, setup, chart.Series(i, ""))
		for _, mean := range means {
			low = min(low, mean.Y)
			high = max(high, mean.Y)
		}
	}

	if low > 0 {
		ratio := high / low
		panel.Y.Log = ratio > logRatio || (t.axis.Log && ratio > logLogRatio)
		panel.Y.Zero = ratio > zeroRatio
	}
	return panel
}

// addLine draws a setup's means with their deviations, over faint dots for the single runs. It returns the means.
func (t trendLines) addLine(panel *chart.Panel, setup *dataset.Setup, key chart.Key) []chart.Point {
	// The more points a line has, the fewer runs each of them shows.
	runsPerPoint := min(maxRunsDrawn, 1+maxPointsDrawn/len(setup.Points))
	statesCVs := len(setup.Points) <= maxLabelledPoints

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
		if statesCVs && stat.CV != nil {
			text := "±" + phrase.Percent(*stat.CV)
			deviations = append(deviations, chart.Label{At: mean, Text: text, Small: true, Color: darker(key.Color)})
		}
	}

	panel.Marks = append(panel.Marks,
		chart.Dots{Points: runs, Color: chart.Faint(key.Color, runDotOpacity), Radius: runDotRadius},
		chart.Line{Points: means, Color: key.Color},
	)
	panel.Marks = append(panel.Marks, deviations...)
	panel.Marks = append(panel.Marks, chart.Dots{Points: means, Color: key.Color, Shape: key.Shape})
	return means
}
