package chart

import "slices"

// Heights at the top of a panel. An offset leads down to the middle of a line of text.
const (
	panelTitleOffset    = 8
	panelTitleHeight    = 26
	panelSubtitleOffset = -3
	panelSubtitleHeight = 13
)

// The room around a panel's data area.
const (
	// axisLabelRoom is for the name of an axis. The offsets lead from the panel's edge to its middle.
	axisLabelRoom    = 16
	xAxisLabelOffset = 6
	yAxisLabelOffset = 5

	// minYTickRoom lines up the panels of a column, whose numbers differ in width.
	minYTickRoom = 29
	// maxYTickShare is the share of a panel's width that the names of its rows may take.
	maxYTickShare = 0.5

	rightPadding  = 6
	bottomPadding = 6

	// minDataSide is the least width and height of a data area that is worth drawing.
	minDataSide = 10
)

// How many ticks a numeric axis aims at.
const (
	maxXTicks    = 9
	xTickSpacing = 52
	maxYTicks    = 7
	yTickSpacing = 30
	// usualXAxisRoom stands in for the room below the data area, which is not yet known when y is scaled.
	usualXAxisRoom = 40
)

// The shares of the data's range that an axis keeps free at each end. Labels need more, most of all beside a bar.
const (
	xHeadroom         = 0.05
	yHeadroom         = 0.06
	xHeadroomOfLabels = 0.2
	yHeadroomOfLabels = 0.11
)

// draw draws the panel within an area of the canvas.
func (p *Panel) draw(c *canvas, area box) {
	area.top = p.drawTitles(c, area)

	f := p.layOut(c, area)
	if p.X.Label != "" {
		label := c.fit(axisLabel(p.X, f.x), labelStyle, area.width())
		c.write(label, labelStyle, Point{X: f.area.centre().X, Y: area.bottom - xAxisLabelOffset}, alignCentre)
	}
	if f.area.width() < minDataSide || f.area.height() < minDataSide {
		return
	}
	if !f.hasRows {
		label := c.fit(axisLabel(p.Y, f.y), labelStyle, area.height())
		c.writeUpwards(label, labelStyle, Point{X: area.left + yAxisLabelOffset, Y: f.area.centre().Y})
	}

	f.drawYAxis()
	f.drawXAxis()
	p.drawMarks(f)
}

// drawTitles draws the title and the subtitle, and returns the height at which the rest of the panel begins.
func (p *Panel) drawTitles(c *canvas, area box) float64 {
	top := area.top
	if p.Title != "" {
		title := c.fit(p.Title, panelStyle, area.width())
		c.write(title, panelStyle, Point{X: area.left, Y: top + panelTitleOffset}, alignLeft)
		top += panelTitleHeight
	}
	if p.Subtitle != "" {
		subtitle := c.fit(p.Subtitle, tickStyle, area.width())
		c.write(subtitle, tickStyle, Point{X: area.left, Y: top + panelSubtitleOffset}, alignLeft)
		top += panelSubtitleHeight
	}
	return top
}

// layOut scales the axes, and takes the room that they need from the area. The y axis comes first, since the width of
// its labels decides how long the x axis is.
func (p *Panel) layOut(c *canvas, area box) *frame {
	f := &frame{canvas: c, area: area, hasRows: p.Y.hasCategories(), hasColumns: p.X.hasCategories()}
	xs, ys := p.extents()
	xRoom, yRoom := p.headroom()

	yTicks := min(maxYTicks, int((area.height()-usualXAxisRoom)/yTickSpacing))
	f.y = newScale(p.Y, ys, yTicks, yRoom)
	f.fitYLabels(maxYTickShare * area.width())

	f.area.left += f.widestLabel(f.y.ticks) + yLabelGap
	if !f.hasRows {
		f.area.left = max(f.area.left, area.left+minYTickRoom) + axisLabelRoom
	}
	f.area.right -= rightPadding

	xTicks := min(maxXTicks, int(f.area.width()/xTickSpacing))
	f.x = newScale(p.X, xs, xTicks, xRoom)
	lines := f.layOutXLabels()

	f.area.bottom -= bottomPadding + xLabelLineHeight*float64(lines)
	if p.X.Label != "" {
		f.area.bottom -= axisLabelRoom
	}
	return f
}

// extents returns the ranges that the axes must cover.
func (p *Panel) extents() (xs, ys extent) {
	for _, mark := range p.Marks {
		for _, point := range mark.points() {
			xs.add(point.X)
			ys.add(point.Y)
		}
	}
	return xs, ys
}

// headroom returns the share of its range that each axis keeps free.
func (p *Panel) headroom() (x, y float64) {
	switch {
	case !slices.ContainsFunc(p.Marks, isLabel):
		return xHeadroom, yHeadroom
	case p.Y.hasCategories():
		return xHeadroomOfLabels, yHeadroom
	}
	return xHeadroom, yHeadroomOfLabels
}

// drawMarks draws the labels last, so that they find their room among all else.
func (p *Panel) drawMarks(f *frame) {
	for _, mark := range p.Marks {
		if !isLabel(mark) {
			mark.draw(f)
		}
	}
	for _, mark := range p.Marks {
		if isLabel(mark) {
			mark.draw(f)
		}
	}
}

// axisLabel returns the name of an axis, which says so if the scale is logarithmic.
func axisLabel(axis Axis, s scale) string {
	switch {
	case !s.log:
		return axis.Label
	case axis.Label == "":
		return "log scale"
	}
	return axis.Label + " (log scale)"
}
