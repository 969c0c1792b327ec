package chart

import "cmp"

// A Label is text beside a point. It is drawn only where it covers nothing.
type Label struct {
	At   Point
	Text string
	// Small text has Color, or is muted if that is not set. Other text is black.
	Small bool
	Color Color
	// Beyond keeps the text on the side away from zero, as at the end of a bar.
	Beyond bool
	// Roams lets text that has no room beside its point move up or down until it has.
	Roams bool
}

func isLabel(mark Mark) bool {
	_, ok := mark.(Label)
	return ok
}

// The gaps between a point and the nearest edge of its label.
const (
	labelGapAbove  = 4.5
	labelGapBeside = 5
	// labelGapFar clears another label of the same point.
	labelGapFar = 11
	// A label at a corner is moved both ways.
	cornerGapX = 2
	cornerGapY = 3.5
)

// labelSlack adjusts the box of a label: letters fill the width of their text, but not the height of their font.
const labelSlack = 0.5

func (l Label) points() []Point { return []Point{l.At} }

// draw puts the text in the first position that has room, and makes it smaller if none has.
func (l Label) draw(f *frame) {
	anchor, ok := f.place(l.At)
	if !ok {
		return
	}

	for _, s := range l.styles() {
		halfWidth, halfHeight := f.textWidth(l.Text, s)/2, s.size/2
		for _, offset := range l.offsets(f, halfWidth, halfHeight) {
			centre := anchor.shifted(offset.X, offset.Y)
			b := boxAround(centre, halfWidth, halfHeight).grown(labelSlack, -labelSlack)
			if !f.hasRoomFor(b) {
				continue
			}

			if l.Beyond || f.hasRows {
				f.fillBox(white, b) // hides the grid
			}
			f.write(l.Text, s, centre, alignCentre)
			f.take(b)
			return
		}
	}
}

// styles returns the styles to try, best first.
func (l Label) styles() []style {
	if l.Small {
		return []style{{size: smallTextSize, color: cmp.Or(l.Color, Muted)}}
	}
	return []style{valueStyle, {size: smallTextSize, color: Ink}}
}

// offsets returns the ways from the point to the middle of the text that are worth trying, best first.
func (l Label) offsets(f *frame, halfWidth, halfHeight float64) []Point {
	above := Point{Y: -halfHeight - labelGapAbove}
	below := Point{Y: halfHeight + labelGapAbove}
	right := Point{X: halfWidth + labelGapBeside}
	left := Point{X: -halfWidth - labelGapBeside}

	if l.Beyond {
		switch {
		case f.hasRows && l.At.X < 0:
			return []Point{left}
		case f.hasRows:
			return []Point{right}
		case l.At.Y < 0:
			return []Point{below}
		}
		return []Point{above}
	}

	// Text above or below a point would seem to belong to another row.
	if f.hasRows {
		return []Point{right, left}
	}

	dx, dy := halfWidth+cornerGapX, halfHeight+cornerGapY
	aboveLeft := Point{X: -dx, Y: -dy}
	belowRight := Point{X: dx, Y: dy}
	aboveRight := Point{X: dx, Y: -dy}
	belowLeft := Point{X: -dx, Y: dy}
	farAbove := Point{Y: -halfHeight - labelGapFar}
	farBelow := Point{Y: halfHeight + labelGapFar}
	offsets := []Point{above, below, aboveLeft, belowRight, aboveRight, right, left, belowLeft, farAbove, farBelow}

	for distance := farBelow.Y + halfHeight; l.Roams && distance < f.area.height(); distance += halfHeight {
		offsets = append(offsets, Point{Y: -distance}, Point{Y: distance})
	}
	return offsets
}
