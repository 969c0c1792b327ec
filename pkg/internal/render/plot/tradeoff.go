package plot

import (
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// Tradeoff names the plot of latency against throughput. It needs a metric of
// each sort, so its records must keep the metrics that [Data.Chosen] does not match.
const Tradeoff = "tradeoff"

// drawTradeoff draws latency against throughput, with a line for each setup through its loads.
func drawTradeoff(d *Data) *chart.Figure {
	throughput, latencies := d.tradeoffMetrics()
	if throughput == "" || len(latencies) == 0 {
		return nil
	}

	figure := &chart.Figure{}
	setups := setupsWithBoth(figure, d.setups, throughput, latencies)
	if len(setups) == 0 {
		return nil
	}

	points := dataset.Points(setups)
	facets := facetsOf(figure, setups)
	room := d.panelLimit(panelsPerFacet(facets, maxPanels))
	latencies = keepFirst(figure, latencies, room, "latencies", chooseMetrics)

	figure.Title = "Latency against throughput"
	figure.Subtitle = subtitle(describeTradeoff(setups), labelSetups(setups).Shared)

	x := newQuantity(points, throughput)
	ys := newQuantities(points, latencies)
	xScale := chooseScale([]quantity{x}, logRatio)
	yScale := chooseScale(ys, logRatio)
	namesAxis := len(loadKeys(setups)) > 1

	for _, facet := range facets {
		for _, y := range ys {
			panel := &chart.Panel{
				Title: facet.panelTitle(y.metric, len(ys)),
				X:     xScale.namedAxis(x),
				Y:     yScale.namedAxis(y),
			}
			for _, line := range facet.series {
				addTradeoffLine(panel, line, x, y, namesAxis)
			}
			addLimits(panel, y, false)
			addLimits(panel, x, true)
			figure.Panels = append(figure.Panels, panel)
		}
	}

	// The axes say all that the title of a single panel could.
	if len(figure.Panels) == 1 {
		figure.Panels[0].Title = ""
	}
	return figure
}

// tradeoffMetrics takes each axis from the metrics that the user chose, or else
// from those with a limit, or else from the leading ones.
func (d *Data) tradeoffMetrics() (throughput string, latencies []string) {
	var rising, falling []string
	measures, _ := dataset.Measures(d.Points)
	for _, measure := range measures {
		switch measure.Better {
		case record.Higher:
			rising = append(rising, measure.Metric)
		case record.Lower:
			falling = append(falling, measure.Metric)
		}
	}

	risingSet := lists.Set(rising)
	isRising := func(metric string) bool { return risingSet[metric] }
	isLatency := func(metric string) bool { return !isRising(metric) }
	chosen := d.chosenMetrics()
	limited := limitedMetrics(d.Points)

	throughputs := lists.Filter(slices.Concat(chosen, limited, rising), isRising)
	if len(throughputs) == 0 {
		return "", nil
	}

	latencies = lists.Filter(chosen, isLatency)
	if len(latencies) == 0 {
		latencies = lists.Filter(limited, isLatency)
	}
	if len(latencies) == 0 {
		latencies = falling[:min(len(falling), 1)]
	}
	return throughputs[0], latencies
}

// setupsWithBoth returns the setups that have a point to draw, and notes the others on the figure.
func setupsWithBoth(
	figure *chart.Figure, all []*dataset.Setup, throughput string, latencies []string,
) []*dataset.Setup {
	hasBoth := func(point *dataset.Point) bool {
		has := func(metric string) bool {
			stat := point.Stat(metric)
			return stat != nil && stat.Mean != nil
		}
		return has(throughput) && slices.ContainsFunc(latencies, has)
	}

	setups := lists.Filter(all, func(setup *dataset.Setup) bool { return slices.ContainsFunc(setup.Points, hasBoth) })
	noteSetupsLeftOut(figure, len(all)-len(setups), "both "+throughput+" and "+latencies[0])
	return setups
}

// hasLoads reports whether a setup's points are the steps of a sweep.
func hasLoads(setup *dataset.Setup) bool {
	return setup.Axis != "" && !setup.HasPeers()
}

// loadKeys returns the keys that the setups sweep.
func loadKeys(setups []*dataset.Setup) []string {
	swept := lists.Filter(setups, hasLoads)
	return lists.Distinct(lists.Map(swept, func(setup *dataset.Setup) string { return setup.Axis }))
}

func describeTradeoff(setups []*dataset.Setup) string {
	text := describeRuns(dataset.Points(setups))
	keys := loadKeys(setups)
	if len(keys) > 0 {
		text += ", labelled by " + strings.Join(keys, " or ")
	}
	return text + "; down and to the right is better"
}

// addTradeoffLine joins a setup's means in order of load, and labels each with its load.
func addTradeoffLine(panel *chart.Panel, line series, x, y quantity, namesAxis bool) {
	const lineWidth = 1.4

	color := line.key.Color
	var means []chart.Point
	for _, point := range thin(line.Points, maxPointsDrawn) {
		meanX, stdX := x.at(point)
		meanY, stdY := y.at(point)
		if math.IsNaN(meanX) || math.IsNaN(meanY) {
			continue
		}

		mean := chart.Point{X: meanX, Y: meanY}
		means = append(means, mean)
		panel.Marks = append(panel.Marks, horizontalWhisker(mean, stdX, color), verticalWhisker(mean, stdY, color))
		if hasLoads(line.Setup) {
			text := loadText(point, namesAxis)
			panel.Marks = append(panel.Marks, chart.Label{At: mean, Text: text, Small: true, Color: darker(color)})
		}
	}

	if hasLoads(line.Setup) {
		panel.Marks = append(panel.Marks, chart.Line{Points: means, Color: color, Width: lineWidth})
	}
	panel.Marks = append(panel.Marks, chart.Dots{Points: means, Color: color, Shape: line.key.Shape})
}

// loadText says under which load a point was measured.
func loadText(point *dataset.Point, namesAxis bool) string {
	switch {
	case point.Note != "":
		return point.Note
	case namesAxis:
		return point.Axis() + " " + point.Place()
	}
	return point.Place()
}
