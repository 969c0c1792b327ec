package chart

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/png"
	"math"
	"regexp"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"bx/pkg/internal/base/phrase"
)

// A Size is a picture's, in inches. A zero width or height is chosen to suit the figure.
type Size struct {
	Width, Height float64
	DPI           int
}

const (
	pointsPerInch = 72
	maxPixels     = 120e6
)

// PNG draws the figure.
func (f *Figure) PNG(size Size) ([]byte, error) {
	width, height := f.size(size, true)
	across, down := math.Round(width/pointsPerInch*float64(size.DPI)), math.Round(height/pointsPerInch*float64(size.DPI))
	if across*down > maxPixels || across < 1 || down < 1 {
		return nil, fmt.Errorf("a picture of %.0f by %.0f pixels cannot be drawn; change --width, --height or --dpi", across, down)
	}
	target := vgimg.NewWith(vgimg.UseImage(image.NewRGBA(image.Rect(0, 0, int(across), int(down)))), vgimg.UseDPI(size.DPI))
	w, h := target.Size()
	f.draw(&canvas{Canvas: target, raster: true, height: float64(h)}, float64(w))
	var out bytes.Buffer
	err := png.Encode(&out, target.Image())
	return out.Bytes(), err
}

var svgFont = regexp.MustCompile(`font-family:Liberation Sans;font-variant:\w+;(font-weight:\w+;)font-style:normal;`)

// SVG draws the figure as an svg element, which can also stand in a web page.
func (f *Figure) SVG(size Size) ([]byte, error) {
	width, height := f.size(size, false)
	target := vgsvg.New(vg.Length(width), vg.Length(height))
	f.draw(&canvas{Canvas: target, height: height}, width)
	var out bytes.Buffer
	if _, err := target.WriteTo(&out); err != nil {
		return nil, err
	}
	name := f.Title
	if name == "" && len(f.Panels) > 0 {
		name = f.Panels[0].Title
	}
	// The library names its font with no fallback, and gives no title.
	_, svg, _ := bytes.Cut(svgFont.ReplaceAll(out.Bytes(), []byte("$1")), []byte("<svg"))
	attributes, body, _ := bytes.Cut(svg, []byte(">"))
	return fmt.Appendf(nil, `<svg role="img" font-family="Liberation Sans, Arial, Helvetica, sans-serif"%s><title>%s</title>%s`,
		attributes, html.EscapeString(phrase.OneLine(name)), body), nil
}

// A canvas counts points from the top left.
type canvas struct {
	vg.Canvas
	raster bool
	height float64
}

// A box is a rectangle on the canvas.
type box struct{ left, top, right, bottom float64 }

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

func (c *canvas) point(x, y float64) vg.Point {
	return vg.Point{X: vg.Length(x), Y: vg.Length(c.height - y)}
}

func (c *canvas) path(points []Point) (path vg.Path) {
	for i, p := range points {
		if i == 0 {
			path.Move(c.point(p.X, p.Y))
		} else {
			path.Line(c.point(p.X, p.Y))
		}
	}
	return path
}

func (c *canvas) stroke(color Color, width float64, dashed bool, points ...Point) {
	if len(points) < 2 {
		return
	}
	var dashes []vg.Length
	if dashed {
		dashes = []vg.Length{4, 3}
	}
	c.SetColor(color)
	c.SetLineWidth(vg.Length(width))
	c.SetLineDash(dashes, 0)
	c.Stroke(c.path(points))
}

func (c *canvas) polygon(color Color, points ...Point) {
	if len(points) < 3 || color.A == 0 {
		return
	}
	path := c.path(points)
	path.Close()
	c.SetColor(color)
	c.Fill(path)
}

func (b box) corners() []Point {
	return []Point{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}
}

// A Shape is a marker. Each series has its own, so that colour is never the only clue.
type Shape int

// The shapes. Swatch is for the legend of bars and cells.
const (
	Swatch Shape = iota
	Circle
	Square
	Triangle
	Diamond
	triangleDown
	Cross
)

func (c *canvas) marker(shape Shape, color Color, p Point, radius float64) {
	regular := func(corners int, radius, turn float64) {
		points := make([]Point, corners)
		for i := range points {
			sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(corners))
			points[i] = Point{p.X + radius*sin, p.Y - radius*cos}
		}
		c.polygon(color, points...)
	}
	switch shape {
	case Swatch:
		regular(4, 2.2*radius, math.Pi/4)
	case Square:
		regular(4, 1.25*radius, math.Pi/4)
	case Triangle:
		regular(3, 1.35*radius, 0)
	case Diamond:
		regular(4, 1.3*radius, 0)
	case triangleDown:
		regular(3, 1.35*radius, math.Pi)
	case Cross:
		c.stroke(color, 1.8, false, Point{p.X - radius, p.Y - radius}, Point{p.X + radius, p.Y + radius})
		c.stroke(color, 1.8, false, Point{p.X - radius, p.Y + radius}, Point{p.X + radius, p.Y - radius})
	default:
		var path vg.Path
		path.Move(c.point(p.X+radius, p.Y))
		path.Arc(c.point(p.X, p.Y), vg.Length(radius), 0, 2*math.Pi)
		path.Close()
		c.SetColor(color)
		c.Fill(path)
	}
}
