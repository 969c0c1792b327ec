package chart

import (
	"cmp"
	"math"
	"slices"
)

// A Mark is something drawn on a panel. Points that are not finite are left out.
type Mark interface {
	// points returns what the axes must reach.
	points() []Point
	// draw draws the mark, and tells the frame what room it takes.
	draw(*frame)
}

// The widths of lines.
const (
	thickLine   = 1.8
	outlineLine = 1
	thinLine    = 0.9
)

// A Line joins points.
type Line struct {
	Points []Point
	Color  Color
	// Width is in points. If it is 0, the line has the usual width of a series.
	Width  float64
	Dashed bool
}

func (l Line) points() []Point { return l.Points }

func (l Line) draw(f *frame) {
	places := f.places(l.Points...)
	f.stroke(pen{color: l.Color, width: cmp.Or(l.Width, thickLine), dashed: l.Dashed}, places...)
	for i := 1; i < len(places); i++ {
		takeSegment(f, places[i-1], places[i])
	}
}

// takeSegment keeps labels off a straight line. One box around a slanted line would take far more room than the line
// does, so it takes small ones along the way, too close for a label to fit between.
func takeSegment(f *frame, from, to Point) {
	const (
		spacing = 5
		reach   = 1
	)

	dx, dy := to.X-from.X, to.Y-from.Y
	steps := math.Ceil(math.Hypot(dx, dy)/spacing) + 1
	for step := range int(steps) {
		place := from.shifted(dx*float64(step)/steps, dy*float64(step)/steps)
		f.take(boxAround(place, reach, reach))
	}
}

// Dots are markers.
type Dots struct {
	Points []Point
	Color  Color
	// Shape is Circle if it is not set.
	Shape Shape
	// Radius is in points, and may be 0 for the usual one.
	Radius float64
}

const usualRadius = 3

func (d Dots) points() []Point { return d.Points }

func (d Dots) draw(f *frame) {
	shape := cmp.Or(d.Shape, Circle)
	radius := cmp.Or(d.Radius, usualRadius)
	for _, place := range f.places(d.Points...) {
		f.drawMarker(shape, d.Color, place, radius)
		f.take(boxAround(place, radius, radius))
	}
}

// A Whisker is an error bar, upright or level.
type Whisker struct {
	From, To Point
	Color    Color
	// Loose keeps the whisker from stretching the axes. It is then cut off at their ends.
	Loose bool
}

// capReach is how far the cap at a whisker's end reaches to each side.
const capReach = 2.5

func (w Whisker) points() []Point {
	if w.Loose {
		return nil
	}
	return []Point{w.From, w.To}
}

func (w Whisker) draw(f *frame) {
	ends := f.places(w.From, w.To)
	if len(ends) < 2 || ends[0] == ends[1] {
		return
	}

	p := pen{color: w.Color, width: thinLine}
	f.stroke(p, ends...)

	// The caps lie across the whisker.
	reach := Point{X: capReach}
	if w.From.Y == w.To.Y {
		reach = Point{Y: capReach}
	}
	for _, end := range ends {
		// An end that was cut off has no cap, which shows that the whisker goes on.
		if f.area.surrounds(end) {
			f.stroke(p, end.shifted(-reach.X, -reach.Y), end.shifted(reach.X, reach.Y))
		}
	}

	f.take(boxBetween(ends[0], ends[1]).grown(reach.X+thinLine, reach.Y+thinLine))
}

// A Band fills the room between two curves. It does not stretch the axes, and is cut off at their ends.
type Band struct {
	Low, High []Point
	Color     Color
}

func (Band) points() []Point { return nil }

func (b Band) draw(f *frame) {
	// The outline goes out along one curve, and back along the other.
	out := f.places(b.Low...)
	back := f.places(b.High...)
	slices.Reverse(back)
	f.fillPolygon(b.Color, slices.Concat(out, back))
}

// A Rect is a bar, a box or a cell between two opposite corners.
type Rect struct {
	From, To Point
	// Fill and Stroke colour the inside and the outline. Either may be left unset.
	Fill, Stroke Color
	// Text stands in the middle, if it fits.
	Text string
	// Backdrop lets labels stand on the rectangle.
	Backdrop bool
}

func (r Rect) points() []Point { return []Point{r.From, r.To} }

func (r Rect) draw(f *frame) {
	ends := f.places(r.From, r.To)
	if len(ends) < 2 {
		return
	}

	b := boxBetween(ends[0], ends[1])
	f.fillBox(r.Fill, b)
	if r.Stroke.A > 0 {
		// Drawing the first side twice closes the outline with a sharp corner.
		corners := b.corners()
		f.stroke(pen{color: r.Stroke, width: outlineLine}, slices.Concat(corners, corners[:2])...)
	}

	if !r.Backdrop {
		f.take(b)
	}
	if r.Text != "" {
		r.drawText(f, b)
	}
}

func (r Rect) drawText(f *frame, b box) {
	s := valueStyle
	if isDark(r.Fill) {
		s.color = white
	}

	// Digits are less tall than the size of their font.
	textHeight := s.size - 1
	if f.textWidth(r.Text, s) < b.width() && textHeight < b.height() {
		f.write(r.Text, s, b.centre(), alignCentre)
	}
}

// A Rule is a dashed line across the panel, such as a limit.
type Rule struct {
	// At is a value of x if the rule is Vertical, and else of y.
	At       float64
	Vertical bool
	// Text stands by the rule, where nothing else does.
	Text  string
	Color Color
}

// The text of a rule.
const (
	ruleTextSize    = 8
	ruleTextPadding = 1
	// The text of a level rule starts this far from the left, and this far above the rule.
	ruleTextIndent = 2
	ruleTextRise   = 6
	// It moves along the rule in steps of this length until it has room.
	ruleTextStep = 20
	// The text of a vertical rule stands this far above the data area.
	verticalRuleTextRise = 5
)

// points has NaN for the axis that the rule spans, and so does not stretch.
func (r Rule) points() []Point {
	if r.Vertical {
		return []Point{{X: r.At, Y: math.NaN()}}
	}
	return []Point{{X: math.NaN(), Y: r.At}}
}

func (r Rule) draw(f *frame) {
	from, to := Point{X: f.x.low, Y: r.At}, Point{X: f.x.high, Y: r.At}
	if r.Vertical {
		from, to = Point{X: r.At, Y: f.y.low}, Point{X: r.At, Y: f.y.high}
	}

	ends := f.places(from, to)
	if len(ends) < 2 {
		return
	}

	f.stroke(pen{color: r.Color, width: thinLine, dashed: true}, ends...)
	if r.Text != "" {
		r.drawText(f, ends[0])
	}

	// In a panel of rows a label has no other place to go, so it may cover the rule.
	if !f.hasRows {
		takeSegment(f, ends[0], ends[1])
	}
}

// drawText writes the text of a rule that has one end at the place.
func (r Rule) drawText(f *frame, end Point) {
	s := style{size: ruleTextSize, color: r.Color}
	width := f.textWidth(r.Text, s)

	for _, start := range r.textPlaces(f, end, width) {
		b := boxBetween(start, start.shifted(width, 0)).grown(ruleTextPadding, s.size/2)
		if !f.isTaken(b) {
			f.write(r.Text, s, start, alignLeft)
			f.take(b)
			return
		}
	}
}

// textPlaces returns where a text of the width may start, best first.
func (r Rule) textPlaces(f *frame, end Point, width float64) []Point {
	if r.Vertical {
		// The text is centred on the rule, as far as the sides of the data area allow.
		left := max(f.area.left, min(end.X-width/2, f.area.right-width))
		above := Point{X: left, Y: f.area.top - verticalRuleTextRise}
		inside := Point{X: min(end.X+ruleTextIndent, f.area.right-width), Y: f.area.top + ruleTextRise}
		return []Point{above, inside, inside.shifted(0, 2*ruleTextRise)}
	}

	var places []Point
	for x := f.area.left + ruleTextIndent; x+width <= f.area.right; x += ruleTextStep {
		places = append(places, Point{X: x, Y: end.Y - ruleTextRise})
		if end.Y+2*ruleTextRise < f.area.bottom {
			places = append(places, Point{X: x, Y: end.Y + ruleTextRise})
		}
	}
	return places
}
