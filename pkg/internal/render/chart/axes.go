package chart

import (
	"math"

	"bx/pkg/internal/base/lists"
)

// Distances at the ticks of the y axis.
const (
	// yLabelGap lies between a label and the data area.
	yLabelGap = 7
	// minRowHeight is what the name of a row needs.
	minRowHeight = 8.5
)

// Distances at the ticks of the x axis.
const (
	tickLength       = 3
	xLabelLineHeight = 11
	// xLabelGap is kept free between neighbouring labels.
	xLabelGap = 4
	// minCategoryWidth is the least room into which the name of a category is squeezed.
	minCategoryWidth = 22
	// maxXLabelWidth is the most room for a label that is made by leaving out its neighbours.
	maxXLabelWidth = 90
	// minTickDistance avoids a division by zero in a panel that has no width.
	minTickDistance = 0.1
)

// The name of a category may take a few lines, and breaks after any of these characters.
const (
	maxXLabelLines = 3
	xLabelBreaks   = " _/"
)

var (
	gridPen = pen{color: gridColor, width: 0.6}
	axisPen = pen{color: axisColor, width: 0.6}
)

func (f *frame) widestLabel(ticks []tick) float64 {
	widest := 0.0
	for _, t := range ticks {
		widest = max(widest, f.textWidth(t.label, tickStyle))
	}
	return widest
}

// fitYLabels shortens the labels of the y axis to a width.
func (f *frame) fitYLabels(room float64) {
	labels := lists.Map(f.y.ticks, func(t tick) string { return t.label })
	for i, label := range f.fitApart(labels, tickStyle, room) {
		f.y.ticks[i].label = label
	}
}

// layOutXLabels decides the lines of text under each tick, and returns the most lines that any has.
func (f *frame) layOutXLabels() (mostLines int) {
	tickDistance := f.area.width() / float64(max(1, len(f.x.ticks)))
	stride := f.xLabelStride(tickDistance)
	room := tickDistance*float64(stride) - xLabelGap

	f.xLabels = make([][]string, len(f.x.ticks))
	for i, t := range f.x.ticks {
		if i%stride != 0 || t.label == "" {
			continue
		}

		if f.hasColumns {
			f.xLabels[i] = f.wrap(t.label, xLabelBreaks, tickStyle, room, maxXLabelLines)
		} else {
			f.xLabels[i] = []string{t.label}
		}
		mostLines = max(mostLines, len(f.xLabels[i]))
	}
	return mostLines
}

// xLabelStride returns n such that there is room for a label at every n-th tick.
func (f *frame) xLabelStride(tickDistance float64) int {
	widest := f.widestLabel(f.x.ticks)

	// A name can be broken or shortened, but a number cannot.
	needed := widest
	if f.hasColumns {
		needed = min(widest, minCategoryWidth)
	}
	if tickDistance-xLabelGap >= needed {
		return 1
	}

	wanted := min(widest, maxXLabelWidth) + xLabelGap
	return int(math.Ceil(wanted / max(tickDistance, minTickDistance)))
}

// rowStride returns n such that there is room for a name at every n-th tick of the y axis.
func (f *frame) rowStride() int {
	heightNeeded := minRowHeight * float64(len(f.y.ticks))
	return max(1, int(math.Ceil(heightNeeded/f.area.height())))
}

// drawYAxis draws the labels of the y axis, with a grid line at each number.
// Beside a table, each row has a line in place of a label, to lead the eye from its name.
func (f *frame) drawYAxis() {
	for i, t := range f.y.ticks {
		place, ok := f.place(Point{X: f.x.low, Y: t.at})
		if !ok {
			continue
		}

		if !f.besideTable && i%f.rowStride() == 0 {
			f.write(t.label, tickStyle, Point{X: f.area.left - yLabelGap, Y: place.Y}, alignRight)
		}
		if f.besideTable || !f.hasRows {
			f.stroke(gridPen, place, Point{X: f.area.right, Y: place.Y})
		}
	}
}

// drawXAxis draws the labels of the x axis. Each number has a tick mark, or a grid line in a panel of rows.
func (f *frame) drawXAxis() {
	if !f.hasRows {
		f.stroke(axisPen, Point{X: f.area.left, Y: f.area.bottom}, Point{X: f.area.right, Y: f.area.bottom})
	}

	for i, t := range f.x.ticks {
		place, ok := f.place(Point{X: t.at, Y: f.y.low})
		if !ok {
			continue
		}

		foot := Point{X: place.X, Y: f.area.bottom}
		for j, line := range f.xLabels[i] {
			f.write(line, tickStyle, foot.shifted(0, xLabelLineHeight*float64(j+1)), alignCentre)
		}

		switch {
		case f.hasColumns:
			// A category is a stretch of the axis, with no one point to mark.
		case f.hasRows:
			f.stroke(gridPen, Point{X: place.X, Y: f.area.top}, foot)
		default:
			f.stroke(axisPen, foot, foot.shifted(0, tickLength))
		}
	}
}
