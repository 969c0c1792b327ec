package chart

// A box is a rectangle on the canvas.
type box struct{ left, top, right, bottom float64 }

// boxAround returns the box that reaches so far to each side of a point.
func boxAround(centre Point, dx, dy float64) box {
	return boxBetween(centre, centre).grown(dx, dy)
}

// boxBetween returns the box of which two points are opposite corners.
func boxBetween(a, b Point) box {
	return box{left: min(a.X, b.X), top: min(a.Y, b.Y), right: max(a.X, b.X), bottom: max(a.Y, b.Y)}
}

// grown returns the box with each side moved outwards.
func (b box) grown(dx, dy float64) box {
	return box{left: b.left - dx, top: b.top - dy, right: b.right + dx, bottom: b.bottom + dy}
}

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }

func (b box) centre() Point { return Point{X: (b.left + b.right) / 2, Y: (b.top + b.bottom) / 2} }

// corners returns the corners clockwise from the top left.
func (b box) corners() []Point {
	return []Point{
		{X: b.left, Y: b.top},
		{X: b.right, Y: b.top},
		{X: b.right, Y: b.bottom},
		{X: b.left, Y: b.bottom},
	}
}

// overlaps reports whether two boxes share more than an edge.
func (b box) overlaps(other box) bool {
	return b.left < other.right && other.left < b.right && b.top < other.bottom && other.top < b.bottom
}

// contains reports whether the other box lies wholly in this one, which it may touch.
func (b box) contains(other box) bool {
	return other.left >= b.left && other.right <= b.right && other.top >= b.top && other.bottom <= b.bottom
}

// surrounds reports whether a point is inside the box, and not on its edge.
func (b box) surrounds(p Point) bool {
	return p.X > b.left && p.X < b.right && p.Y > b.top && p.Y < b.bottom
}
