package chart

import (
	"math"

	"gonum.org/v1/plot/vg"

	"bx/pkg/internal/base/phrase"
)

// A canvas draws lines, shapes and text. Its places are in points from the top left.
type canvas struct {
	typesetter
	target        vg.Canvas
	width, height float64
}

// onTarget converts a place for the library, which counts from the bottom left.
func (c *canvas) onTarget(p Point) vg.Point {
	return vg.Point{X: vg.Length(p.X), Y: vg.Length(c.height - p.Y)}
}

// path joins one or more places with straight lines.
func (c *canvas) path(places []Point) vg.Path {
	var path vg.Path
	path.Move(c.onTarget(places[0]))
	for _, place := range places[1:] {
		path.Line(c.onTarget(place))
	}
	return path
}

// A pen is how a line is drawn.
type pen struct {
	color  Color
	width  float64
	dashed bool
}

// The pattern of a dashed line.
const (
	dashLength = 4
	dashGap    = 3
)

// stroke draws a line through the places.
func (c *canvas) stroke(p pen, places ...Point) {
	if len(places) < 2 {
		return
	}

	var dashes []vg.Length
	if p.dashed {
		dashes = []vg.Length{dashLength, dashGap}
	}

	c.target.SetColor(p.color)
	c.target.SetLineWidth(vg.Length(p.width))
	c.target.SetLineDash(dashes, 0)
	c.target.Stroke(c.path(places))
}

// fillPolygon fills the shape that has these corners.
func (c *canvas) fillPolygon(color Color, corners []Point) {
	// In an SVG, the library would write a transparent colour as garbage.
	if len(corners) < 3 || color.A == 0 {
		return
	}
	c.fillPath(color, c.path(corners))
}

func (c *canvas) fillBox(color Color, b box) { c.fillPolygon(color, b.corners()) }

func (c *canvas) fillCircle(color Color, centre Point, radius float64) {
	var path vg.Path
	path.Move(c.onTarget(centre.shifted(radius, 0)))
	path.Arc(c.onTarget(centre), vg.Length(radius), 0, 2*math.Pi)
	c.fillPath(color, path)
}

func (c *canvas) fillPath(color Color, path vg.Path) {
	path.Close()
	c.target.SetColor(color)
	c.target.Fill(path)
}

// An alignment is the share of a text's width that lies to the left of its place.
type alignment float64

const (
	alignLeft   alignment = 0
	alignCentre alignment = 0.5
	alignRight  alignment = 1
)

// halfCapitalHeight is the distance from the middle of a capital letter to its baseline, as a share of the font's size.
const halfCapitalHeight = 0.35

// write draws one line of text, with the middle of its capitals at the height of the place.
func (c *canvas) write(text string, s style, place Point, align alignment) {
	start := place.shifted(-float64(align)*c.textWidth(text, s), halfCapitalHeight*s.size)
	c.target.SetColor(s.color)
	c.fillText(text, s, c.onTarget(start))
}

// writeUpwards draws one line of text from bottom to top, centred on the place.
func (c *canvas) writeUpwards(text string, s style, place Point) {
	start := place.shifted(halfCapitalHeight*s.size, c.textWidth(text, s)/2)

	c.target.Push()
	c.target.SetColor(s.color)
	c.target.Translate(c.onTarget(start))
	c.target.Rotate(math.Pi / 2)
	c.fillText(text, s, vg.Point{})
	c.target.Pop()
}

// fillText draws text along a baseline from start.
func (c *canvas) fillText(text string, s style, start vg.Point) {
	// In an SVG the text stays whole, so that it can be searched and copied.
	if !c.raster {
		c.target.FillString(s.face(), start, phrase.OneLine(text))
		return
	}

	for _, p := range c.pieces(text, s) {
		c.fillKerned(p, start)
		start.X += vg.Length(p.width)
	}
}

// fillKerned draws a piece of text in parts that hold no kerned pair of letters. The
// library kerns as if all text were 32 pixels tall, so that a small "11" would overlap.
func (c *canvas) fillKerned(p piece, start vg.Point) {
	const minKerning = 0.01

	part := ""
	previous := ""
	for _, r := range p.text {
		letter := string(r)
		kerning := p.face.Width(previous+letter) - p.face.Width(previous) - p.face.Width(letter)
		if math.Abs(float64(kerning)) > minKerning {
			c.target.FillString(p.face, start, part)
			start.X += p.face.Width(part) + kerning
			part = ""
		}
		part += letter
		previous = letter
	}
	c.target.FillString(p.face, start, part)
}
