package plot

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const (
	// maxPeerBars is how many peers get a bar each, before those that ran together share a row.
	maxPeerBars = 16
	// shortSweep is the most points of a sweep that say as much in a row as on a line.
	shortSweep = 2
)

// suitsDots reports whether there are too many peers for bars, or too many short sweeps for the lines of one panel.
func suitsDots(d *Data) bool {
	if d.Columns != "" || len(d.setups) == 0 || len(setupsOnMainAxis(d.setups)) < len(d.setups) {
		return false
	}
	if arePeers(d.Points) {
		return len(d.setups) > 1 && len(d.Points) > maxPeerBars
	}

	areShort := !slices.ContainsFunc(d.setups, func(s *dataset.Setup) bool { return len(s.Points) > shortSweep })
	haveColors := len(valuesByLoad(d.setups)) <= chart.MaxSeries
	return len(d.setups) > chart.MaxSeries && areShort && haveColors
}

func arePeers(points []*dataset.Point) bool {
	return !slices.ContainsFunc(points, func(point *dataset.Point) bool { return !point.IsPeer() })
}

// drawDots draws a panel for each metric, with a row for each setup and a dot
// for each value of its axis. The key of the columns takes the place of the axis, if there is one.
func drawDots(d *Data) *chart.Figure {
	key := d.Columns
	onAxis := setupsOnMainAxis(d.setups)
	if len(onAxis) > 0 {
		key = cmp.Or(key, onAxis[0].Axis)
	}
	if key == "" || len(drawableMetrics(d.Points)) == 0 {
		return nil
	}

	figure := &chart.Figure{Title: "Results by setup and " + key}
	points := dataset.Points(d.setups)
	ofPeers := arePeers(points) && key == points[0].Axis()

	var pivot *dataset.Pivot
	if ofPeers {
		pivot = dataset.NewPivot(withoutPlacement(points), key)
	} else {
		pivot = dataset.NewPivot(points, key)
		pivot.Columns = keepFirst(figure, pivot.Columns, chart.MaxSeries, "values of "+key, chooseConfigs)
		figure.Legend = seriesLegend(lists.Map(pivot.Columns, func(column dataset.Column) string {
			return valueName(key, column.Value.String())
		}))
	}
	pivot.Rows = keepFirst(figure, pivot.Rows, maxRows, "setups", chooseConfigs)
	points = pivot.Points()

	labels := labelRows(pivot)
	lead := describeRuns(points)
	if ofPeers {
		lead += ", with a dot for each " + key + " and the range of their means"
	}
	figure.Subtitle = subtitle(lead, labels.Shared)

	quantities := newQuantities(points, d.metricsToDraw(figure, points, usualPanels))
	scale := chooseScale(quantities, logRatio)
	for _, q := range quantities {
		panel := newRowPanel(q, scale.axis(q), labels)
		for i, row := range pivot.Rows {
			if ofPeers {
				addPeers(figure, panel, row, float64(i), q)
			} else {
				addRowOfDots(panel, pivot, i, q)
			}
		}
		addLimits(panel, q, true)
		figure.Panels = append(figure.Panels, panel)
	}

	layOutRows(figure, labels)
	return figure
}

// newRowPanel makes an empty panel of a quantity, with a row for each of the labels.
func newRowPanel(q quantity, x chart.Axis, labels settings.Labels) *chart.Panel {
	return &chart.Panel{
		Title:    q.metric,
		Subtitle: direction(q.better),
		X:        x,
		Y:        chart.Axis{Categories: shortenNames(labels.Names)},
	}
}

// withoutPlacement lets the peers that ran together share a row, wherever each was placed.
func withoutPlacement(peers []*dataset.Point) []*dataset.Point {
	return lists.Map(peers, func(peer *dataset.Point) *dataset.Point {
		unplaced := *peer
		unplaced.Config = settings.WithoutRole(peer.Config, peer.Roles(), record.RolePlacement)
		return &unplaced
	})
}

// addRowOfDots draws each point of a row in the colour of its column, with its value.
func addRowOfDots(panel *chart.Panel, pivot *dataset.Pivot, row int, q quantity) {
	for _, point := range pivot.Rows[row].Points {
		column := pivot.ColumnOf(point)
		mean, std := q.at(point)
		if column < 0 || math.IsNaN(mean) {
			continue
		}

		key := chart.Series(column, "")
		at := chart.Point{X: mean, Y: float64(row)}
		panel.Marks = append(panel.Marks,
			horizontalWhisker(at, std, key.Color),
			chart.Dots{Points: []chart.Point{at}, Color: key.Color, Shape: key.Shape},
			chart.Label{At: at, Text: phrase.Number(mean), Small: true, Color: darker(key.Color)},
		)
	}
}

// addPeers draws the peers of a row alike, but for the slow ones, which it names.
func addPeers(figure *chart.Figure, panel *chart.Panel, row dataset.Row, y float64, q quantity) {
	const opacity = 0.55

	var means []float64
	var slow []string
	rightEnd := math.Inf(-1)
	for _, peer := range row.Points {
		mean, std := q.at(peer)
		if math.IsNaN(mean) {
			continue
		}

		key := chart.Key{Color: chart.Faint(chart.Blue, opacity)}
		if dataset.HasFlag(peer.Stat(q.metric).Flags, record.FlagStraggler) {
			key = chart.Key{Name: "slower than its peers", Color: chart.Alarm, Shape: chart.Square}
			addToLegend(figure, key)
			slow = append(slow, peer.Axis()+" "+peer.At.String())
		}

		at := chart.Point{X: mean, Y: y}
		panel.Marks = append(panel.Marks,
			horizontalWhisker(at, std, key.Color),
			chart.Dots{Points: []chart.Point{at}, Color: key.Color, Shape: key.Shape},
		)
		means = append(means, mean)
		rightEnd = max(rightEnd, mean)
		if std > 0 {
			rightEnd = max(rightEnd, mean+std)
		}
	}

	if len(means) > 0 {
		text := describePeers(means, slow)
		panel.Marks = append(panel.Marks, chart.Label{At: chart.Point{X: rightEnd, Y: y}, Text: text, Beyond: true})
	}
}

// describePeers gives the range of the means, and names the slow peers.
func describePeers(means []float64, slow []string) string {
	const maxNamed = 2

	text := phrase.Number(slices.Min(means))
	highest := phrase.Number(slices.Max(means))
	if highest != text {
		text += "–" + highest
	}
	if len(slow) > 0 {
		text += ", " + phrase.List(slow, maxNamed) + " slow"
	}
	return text
}
