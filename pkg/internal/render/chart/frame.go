package chart

import "slices"

// A frame is a panel's data area while it is drawn. It turns data into places, and remembers which are taken.
type frame struct {
	*canvas
	area box
	x, y scale
	// hasRows says that the y axis has categories, which run from the top down. hasColumns says so of the x axis.
	hasRows, hasColumns bool
	// besideTable says that the figure names the rows, so that the frame does not.
	besideTable bool
	// xLabels holds the lines of text under each tick of the x axis.
	xLabels [][]string
	// taken holds what labels must keep clear of.
	taken []box
}

// place returns where a point lies on the canvas. A point beyond the axes is moved to their edge.
// One that is not finite, or not positive on a logarithmic axis, has no place.
func (f *frame) place(p Point) (place Point, ok bool) {
	across, up := f.x.fraction(p.X), f.y.fraction(p.Y)
	if !finite(across) || !finite(up) {
		return Point{}, false
	}
	if f.hasRows {
		up = 1 - up
	}

	return Point{
		X: f.area.left + clampFraction(across)*f.area.width(),
		Y: f.area.bottom - clampFraction(up)*f.area.height(),
	}, true
}

// places returns the places of those points that have one.
func (f *frame) places(points ...Point) []Point {
	var places []Point
	for _, p := range points {
		if place, ok := f.place(p); ok {
			places = append(places, place)
		}
	}
	return places
}

// maxTaken bounds the search for room. A panel with so many things in it counts as full.
const maxTaken = 4000

// How far a label may reach out of the data area. Below it are the labels of the x axis.
const (
	leftOverhang  = 4
	rightOverhang = 8
	topOverhang   = 8
)

// take keeps later labels out of a box.
func (f *frame) take(b box) {
	if len(f.taken) < maxTaken {
		f.taken = append(f.taken, b)
	}
}

func (f *frame) isTaken(b box) bool { return slices.ContainsFunc(f.taken, b.overlaps) }

// hasRoomFor reports whether a label may fill a box.
func (f *frame) hasRoomFor(b box) bool {
	if len(f.taken) >= maxTaken {
		return false
	}

	allowed := box{
		left:   f.area.left - leftOverhang,
		top:    f.area.top - topOverhang,
		right:  f.area.right + rightOverhang,
		bottom: f.area.bottom,
	}
	return allowed.contains(b) && !f.isTaken(b)
}
