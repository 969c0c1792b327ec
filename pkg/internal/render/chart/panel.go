package chart

import (
	"math"
	"slices"
)

// A frame is a panel's data area while it is drawn.
type frame struct {
	*canvas
	box
	x, y scale
	// topDown says that y has categories.
	topDown bool
	// taken holds what labels must keep clear of.
	taken []box
}

// at returns the place of a point, and false if it has none.
func (f *frame) at(p Point) (Point, bool) {
	across, up := f.x.fraction(p.X), f.y.fraction(p.Y)
	if f.topDown {
		up = 1 - up
	}
	if !finite(across) || !finite(up) {
		return Point{}, false
	}
	inside := func(t float64) float64 { return max(0, min(t, 1)) }
	return Point{f.left + inside(across)*(f.right-f.left), f.bottom - inside(up)*(f.bottom-f.top)}, true
}

func (f *frame) all(points []Point) (places []Point) {
	for _, p := range points {
		if place, ok := f.at(p); ok {
			places = append(places, place)
		}
	}
	return places
}

// maxTaken bounds the search for room; a panel that full has none.
const maxTaken = 4000

func (f *frame) take(b box) {
	if len(f.taken) < maxTaken {
		f.taken = append(f.taken, b)
	}
}

func (f *frame) isFree(b box) bool {
	return len(f.taken) < maxTaken && b.left >= f.left-4 && b.right <= f.right+8 && b.top >= f.top-8 && b.bottom <= f.bottom && !slices.ContainsFunc(f.taken, b.overlaps)
}

func (p *Panel) draw(c *canvas, area box) {
	room := area.right - area.left
	if p.Title != "" {
		c.text(c.fit(p.Title, panelStyle, room), panelStyle, area.left, area.top+8, alignLeft)
		area.top += 26
	}
	if p.Subtitle != "" {
		c.text(c.fit(p.Subtitle, tickStyle, room), tickStyle, area.left, area.top-3, alignLeft)
		area.top += 13
	}
	var xs, ys extent
	hasValues := false
	for _, mark := range p.Marks {
		for _, point := range mark.points() {
			xs.add(point.X)
			ys.add(point.Y)
		}
		_, isLabel := mark.(Label)
		hasValues = hasValues || isLabel
	}
	f := &frame{canvas: c, box: area, topDown: p.Y.Categories != nil}
	xRoom, yRoom := 0.05, 0.06
	if hasValues && f.topDown {
		xRoom = 0.2
	} else if hasValues {
		yRoom = 0.11
	}
	f.y = newScale(p.Y, ys, min(7, int((area.bottom-area.top-40)/30)), yRoom)
	gutter := 0.0
	for i, t := range f.y.ticks {
		f.y.ticks[i].label = c.fit(t.label, tickStyle, 0.5*room)
		gutter = max(gutter, c.width(f.y.ticks[i].label, tickStyle))
	}
	if f.left += gutter + 7; !f.topDown {
		// A least width lines up the panels of a column.
		f.left = max(f.left, area.left+29) + 16
	}
	f.right -= 6
	f.x = newScale(p.X, xs, min(9, int((f.right-f.left)/52)), xRoom)
	labels, lines := f.xLabels(p.X.Categories != nil)
	if f.bottom -= 6 + 11*float64(lines); p.X.Label != "" {
		f.bottom -= 16
		c.text(c.fit(axisLabel(p.X, f.x), labelStyle, room), labelStyle, (f.left+f.right)/2, area.bottom-6, alignCentre)
	}
	if f.right-f.left < 10 || f.bottom-f.top < 10 {
		return
	}
	if !f.topDown {
		c.textUp(c.fit(axisLabel(p.Y, f.y), labelStyle, area.bottom-area.top), labelStyle, area.left+5, (f.top+f.bottom)/2)
	}
	f.drawAxes(labels, p.X.Categories != nil)
	// Labels come last, to find their room among all else.
	for _, late := range [...]bool{false, true} {
		for _, mark := range p.Marks {
			if _, isLabel := mark.(Label); isLabel == late {
				mark.draw(f)
			}
		}
	}
}

func axisLabel(axis Axis, s scale) string {
	switch {
	case !s.log:
		return axis.Label
	case axis.Label == "":
		return "log scale"
	}
	return axis.Label + " (log scale)"
}

// xLabels returns the lines under each tick, and the most that any has.
func (f *frame) xLabels(categories bool) (labels [][]string, lines int) {
	slot := (f.right-f.left)/float64(max(1, len(f.x.ticks))) - 4
	widest := 0.0
	for _, t := range f.x.ticks {
		widest = max(widest, f.width(t.label, tickStyle))
	}
	// Where even short labels crowd, only every few is written.
	stride := 1
	if slot < min(widest, 22) || !categories && slot < widest {
		stride = int(math.Ceil((min(widest, 90) + 4) / max(slot+4, 0.1)))
	}
	for i, t := range f.x.ticks {
		var text []string
		if i%stride == 0 && t.label != "" {
			text = []string{t.label}
			if categories {
				text = f.wrap(t.label, " _/", tickStyle, (slot+4)*float64(stride)-4, 3)
			}
		}
		labels, lines = append(labels, text), max(lines, len(text))
	}
	return labels, lines
}

func (f *frame) drawAxes(xLabels [][]string, xCategories bool) {
	// Rows too thin for their names get every few.
	stride := max(1, int(math.Ceil(8.5*float64(len(f.y.ticks))/(f.bottom-f.top))))
	for i, t := range f.y.ticks {
		place, ok := f.at(Point{f.x.low, t.at})
		if ok && i%stride == 0 {
			f.text(t.label, tickStyle, f.left-7, place.Y, alignRight)
		}
		if ok && !f.topDown {
			f.stroke(grid, 0.6, false, place, Point{f.right, place.Y})
		}
	}
	if !f.topDown {
		f.stroke(RGB(0xBBBBBB), 0.6, false, Point{f.left, f.bottom}, Point{f.right, f.bottom})
	}
	for i, t := range f.x.ticks {
		place, ok := f.at(Point{t.at, f.y.low})
		if !ok {
			continue
		}
		for j, line := range xLabels[i] {
			f.text(line, tickStyle, place.X, f.bottom+11*float64(j+1), alignCentre)
		}
		if f.topDown && !xCategories {
			f.stroke(grid, 0.6, false, Point{place.X, f.top}, Point{place.X, f.bottom})
		} else if !xCategories {
			f.stroke(RGB(0xBBBBBB), 0.6, false, Point{place.X, f.bottom}, Point{place.X, f.bottom + 3})
		}
	}
}
