package chart

import (
	"cmp"
	"math"
	"slices"
)

// A Mark is something drawn on a panel. What is not finite is left out.
type Mark interface {
	// points are what the axes must reach.
	points() []Point
	draw(*frame)
}

// A Line joins points. Its Width is in points, 1.8 if it is 0.
type Line struct {
	Points []Point
	Color  Color
	Width  float64
	Dashed bool
}

func (l Line) points() []Point { return l.Points }

func (l Line) draw(f *frame) {
	places := f.all(l.Points)
	f.stroke(l.Color, cmp.Or(l.Width, 1.8), l.Dashed, places...)
	for i := 1; i < len(places); i++ {
		from, to := places[i-1], places[i]
		steps := math.Ceil(math.Hypot(to.X-from.X, to.Y-from.Y)/5) + 1
		for step := range int(steps) {
			x, y := from.X+(to.X-from.X)*float64(step)/steps, from.Y+(to.Y-from.Y)*float64(step)/steps
			f.take(box{x - 1, y - 1, x + 1, y + 1})
		}
	}
}

// Dots are markers. Their Radius is in points, 3 if it is 0.
type Dots struct {
	Points []Point
	Color  Color
	Shape  Shape
	Radius float64
}

func (d Dots) points() []Point { return d.Points }

func (d Dots) draw(f *frame) {
	r := cmp.Or(d.Radius, 3)
	for _, p := range f.all(d.Points) {
		f.marker(max(d.Shape, Circle), d.Color, p, r)
		f.take(box{p.X - r, p.Y - r, p.X + r, p.Y + r})
	}
}

// A Whisker is an error bar. Loose keeps it from stretching the axes.
type Whisker struct {
	From, To Point
	Color    Color
	Loose    bool
}

func (w Whisker) points() []Point {
	if w.Loose {
		return nil
	}
	return []Point{w.From, w.To}
}

func (w Whisker) draw(f *frame) {
	ends := f.all([]Point{w.From, w.To})
	if len(ends) < 2 || ends[0] == ends[1] {
		return
	}
	f.stroke(w.Color, 0.9, false, ends...)
	dx, dy := 2.5, 0.0
	if w.From.Y == w.To.Y {
		dx, dy = dy, dx
	}
	for _, end := range ends {
		// An end beyond the axes has no cap.
		if end.X > f.left && end.X < f.right && end.Y > f.top && end.Y < f.bottom {
			f.stroke(w.Color, 0.9, false, Point{end.X - dx, end.Y - dy}, Point{end.X + dx, end.Y + dy})
		}
	}
	f.take(box{min(ends[0].X, ends[1].X) - dx, min(ends[0].Y, ends[1].Y) - dy, max(ends[0].X, ends[1].X) + dx, max(ends[0].Y, ends[1].Y) + dy})
}

// A Band fills the room between two curves. It is cut off at the axes.
type Band struct {
	Low, High []Point
	Color     Color
}

func (Band) points() []Point { return nil }

func (b Band) draw(f *frame) {
	back := f.all(b.High)
	slices.Reverse(back)
	f.polygon(b.Color, append(f.all(b.Low), back...)...)
}

// A Rect is a bar, a box or a cell between two corners, with Text in its middle if that fits.
type Rect struct {
	From, To     Point
	Fill, Stroke Color
	Text         string
	// Backdrop lets labels stand on it.
	Backdrop bool
}

func (r Rect) points() []Point { return []Point{r.From, r.To} }

func (r Rect) draw(f *frame) {
	ends := f.all(r.points())
	if len(ends) < 2 {
		return
	}
	b := box{min(ends[0].X, ends[1].X), min(ends[0].Y, ends[1].Y), max(ends[0].X, ends[1].X), max(ends[0].Y, ends[1].Y)}
	if f.polygon(r.Fill, b.corners()...); r.Stroke.A > 0 {
		f.stroke(r.Stroke, 1, false, append(b.corners(), b.corners()[:2]...)...)
	}
	if !r.Backdrop {
		f.take(b)
	}
	s := valueStyle
	if 0.3*float64(r.Fill.R)+0.6*float64(r.Fill.G)+0.1*float64(r.Fill.B) < 130 {
		s.color = white
	}
	if r.Text != "" && f.width(r.Text, s) < b.right-b.left && s.size-1 < b.bottom-b.top {
		f.text(r.Text, s, (b.left+b.right)/2, (b.top+b.bottom)/2, alignCentre)
	}
}

// A Rule is a dashed line across the panel, at a value of x if it is Vertical and else of y.
type Rule struct {
	At       float64
	Vertical bool
	Text     string
	Color    Color
}

func (r Rule) points() []Point {
	if r.Vertical {
		return []Point{{r.At, math.NaN()}}
	}
	return []Point{{math.NaN(), r.At}}
}

func (r Rule) draw(f *frame) {
	ends := []Point{{f.x.low, r.At}, {f.x.high, r.At}}
	if r.Vertical {
		ends = []Point{{r.At, f.y.low}, {r.At, f.y.high}}
	}
	if ends = f.all(ends); len(ends) < 2 {
		return
	}
	f.stroke(r.Color, 0.9, true, ends...)
	s := style{8, false, r.Color}
	width := f.width(r.Text, s)
	left, middle := f.left+2, ends[0].Y-6
	if r.Vertical {
		left, middle = max(f.left, min(ends[0].X-width/2, f.right-width)), f.top-5
	}
	if b := (box{left - 1, middle - 4, left + width + 1, middle + 4}); r.Text != "" && !slices.ContainsFunc(f.taken, b.overlaps) {
		f.text(r.Text, s, left, middle, alignLeft)
		f.take(b)
	}
}

// A Label is text beside a point. It is drawn only where there is room.
type Label struct {
	At   Point
	Text string
	// Small text takes Color. Beyond keeps the text on the side away from zero, as for a bar.
	Small, Beyond bool
	Color         Color
}

func (l Label) points() []Point { return []Point{l.At} }

func (l Label) draw(f *frame) {
	p, ok := f.at(l.At)
	if !ok {
		return
	}
	styles := []style{valueStyle, {smallStyle.size, false, Ink}}
	if l.Small {
		styles = []style{{smallStyle.size, false, cmp.Or(l.Color, Muted)}}
	}
	for _, s := range styles {
		w, h := f.width(l.Text, s)/2, s.size/2
		above, below, after, before := Point{0, -h - 4.5}, Point{0, h + 4.5}, Point{w + 5, 0}, Point{-w - 5, 0}
		offsets := []Point{above, below, {-w - 2, -h - 3.5}, {w + 2, h + 3.5}, {w + 2, -h - 3.5}, after, before, {0, -h - 11}, {0, h + 11}}
		switch {
		case l.Beyond && f.topDown && l.At.X < 0:
			offsets = []Point{before}
		case l.Beyond && f.topDown:
			offsets = []Point{after}
		case l.Beyond && l.At.Y < 0:
			offsets = []Point{below}
		case l.Beyond:
			offsets = []Point{above}
		}
		for _, o := range offsets {
			if b := (box{p.X + o.X - w - 0.5, p.Y + o.Y - h + 0.5, p.X + o.X + w + 0.5, p.Y + o.Y + h - 0.5}); f.isFree(b) {
				if l.Beyond {
					f.polygon(white, b.corners()...) // hides the grid
				}
				f.text(l.Text, s, p.X+o.X, p.Y+o.Y, alignCentre)
				f.take(b)
				return
			}
		}
	}
}
