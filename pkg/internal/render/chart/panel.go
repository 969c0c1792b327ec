package chart

// Heights at the top of a panel. An offset leads down to the middle of a line of text.
const (
	panelTitleOffset    = 8
	panelTitleHeight    = 26
	panelSubtitleOffset = -3
	panelSubtitleHeight = 13

	// Titles that are too long for one line are smaller, and may take two.
	smallTitleSize       = 9
	smallTitleOffset     = 6
	smallTitleHeight     = 32
	smallTitleLineHeight = 11
	maxSmallTitleLines   = 2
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

// A panelLook is what all the panels of a figure have in common.
type panelLook struct {
	smallTitle bool
	// wrapsTitle says that some title takes two lines, even when it is small.
	wrapsTitle bool
	// hasSubtitle keeps room for a subtitle, even in a panel without one.
	hasSubtitle bool
	// hasLabels keeps headroom for labels, even in a panel without any, so that equal ranges give equal scales.
	hasLabels bool
	// besideTable says that the figure's table names the rows.
	besideTable bool
}

// draw draws the panel within an area of the canvas. It returns the frame of its data, or nil if that has no room.
func (p *Panel) draw(c *canvas, area box, look panelLook) *frame {
	area.top = p.drawTitles(c, area, look)

	f := p.layOut(c, area, look)
	if p.X.Label != "" {
		label := c.fit(axisLabel(p.X, f.x), labelStyle, area.width())
		c.write(label, labelStyle, Point{X: f.area.centre().X, Y: area.bottom - xAxisLabelOffset}, alignCentre)
	}
	if f.area.width() < minDataSide || f.area.height() < minDataSide {
		return nil
	}
	if !f.hasRows {
		label := c.fit(axisLabel(p.Y, f.y), labelStyle, area.height())
		c.writeUpwards(label, labelStyle, Point{X: area.left + yAxisLabelOffset, Y: f.area.centre().Y})
	}

	f.drawYAxis()
	f.drawXAxis()
	p.drawMarks(f)
	return f
}

// drawTitles draws the title and the subtitle, and returns the height at which the rest of the panel begins.
func (p *Panel) drawTitles(c *canvas, area box, look panelLook) float64 {
	top := area.top
	switch {
	case p.Title == "":
	case look.smallTitle:
		p.drawSmallTitle(c, area)
		top += smallTitleHeight
		if look.hasSubtitle && !look.wrapsTitle {
			// The subtitle would otherwise stand a line apart from its title.
			top -= smallTitleLineHeight
		}
	default:
		c.write(p.Title, panelStyle, Point{X: area.left, Y: top + panelTitleOffset}, alignLeft)
		top += panelTitleHeight
	}

	if look.hasSubtitle {
		s := tickStyle
		if p.Accent != nil {
			s.bold = true
			s.color = *p.Accent
		}
		c.write(c.fit(p.Subtitle, s, area.width()), s, Point{X: area.left, Y: top + panelSubtitleOffset}, alignLeft)
		top += panelSubtitleHeight
	}
	return top
}

func (p *Panel) drawSmallTitle(c *canvas, area box) {
	for i, line := range p.smallTitleLines(c.typesetter, area.width()) {
		y := area.top + smallTitleOffset + smallTitleLineHeight*float64(i)
		c.write(line, smallTitleStyle, Point{X: area.left, Y: y}, alignLeft)
	}
}

var smallTitleStyle = style{size: smallTitleSize, bold: true, color: Ink}

func (p *Panel) smallTitleLines(setter typesetter, width float64) []string {
	return setter.wrap(p.Title, " /", smallTitleStyle, width, maxSmallTitleLines)
}

// layOut scales the axes, and takes the room that they need from the area. The y axis comes first, since the width of
// its labels decides how long the x axis is.
func (p *Panel) layOut(c *canvas, area box, look panelLook) *frame {
	f := &frame{canvas: c, area: area, hasRows: p.Y.hasCategories(), hasColumns: p.X.hasCategories()}
	f.besideTable = look.besideTable
	xs, ys := p.extents()
	xRoom, yRoom := p.headroom(look)

	yTicks := min(maxYTicks, int((area.height()-usualXAxisRoom)/yTickSpacing))
	f.y = newScale(p.Y, ys, yTicks, yRoom)
	f.fitYLabels(maxYTickShare * area.width())

	if !f.besideTable {
		f.area.left += f.widestLabel(f.y.ticks) + yLabelGap
	}
	if !f.hasRows {
		f.area.left = max(f.area.left, area.left+minYTickRoom) + axisLabelRoom
	}
	f.area.right -= rightPadding

	if f.hasRows {
		xRoom = max(xRoom, p.headroomOfWidestLabel(f))
	}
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
	for _, x := range p.X.Reach {
		xs.add(x)
	}
	for _, y := range p.Y.Reach {
		ys.add(y)
	}

	for _, mark := range p.Marks {
		for _, point := range mark.points() {
			xs.add(point.X)
			ys.add(point.Y)
		}
	}
	return xs, ys
}

// headroom returns the share of its range that each axis keeps free.
func (p *Panel) headroom(look panelLook) (x, y float64) {
	switch {
	case !look.hasLabels:
		return xHeadroom, yHeadroom
	case p.Y.hasCategories():
		return xHeadroomOfLabels, yHeadroom
	}
	return xHeadroom, yHeadroomOfLabels
}

// headroomOfWidestLabel returns the headroom with which any label fits beyond either end of the x axis's data.
func (p *Panel) headroomOfWidestLabel(f *frame) float64 {
	const maxShare = 0.3

	widest := 0.0
	for _, mark := range p.Marks {
		label, ok := mark.(Label)
		if ok && label.Beyond {
			widest = max(widest, f.textWidth(label.Text, valueStyle)+labelGapBeside)
		}
	}

	// The share is of the whole axis, and headroom is a share of what the two ends leave of it.
	share := min(maxShare, widest/max(minDataSide, f.area.width()))
	return share / (1 - 2*share)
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
