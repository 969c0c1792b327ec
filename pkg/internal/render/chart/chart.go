// Package chart draws figures as PNG and SVG. It is the only user of gonum/plot.
//
// It uses that library's canvases and fonts, with scales and layout of its own,
// since the library's axes hang or panic on ranges that real results have.
package chart

import "image/color"

// A Figure is panels under one title and legend.
type Figure struct {
	Title, Subtitle string
	Legend          []Key
	// Ramp explains colours that stand for a number.
	Ramp   *Ramp
	Panels []*Panel
	// Notes say what was left out.
	Notes []string
	// Columns and the size of each panel, in inches, are suggestions; 0 leaves them open.
	Columns                 int
	PanelWidth, PanelHeight float64
	// DownFirst fills each column before the next.
	DownFirst bool
}

// A Panel is one pair of axes. A new kind of plot needs only to fill one with marks.
type Panel struct {
	Title, Subtitle string
	X, Y            Axis
	Marks           []Mark
}

// An Axis is numeric, or has categories at 0, 1, 2 and so on, from the left or the top.
type Axis struct {
	Label      string
	Categories []string
	// Log holds only if every value is positive. Zero makes the axis reach 0.
	Log, Zero bool
	// Ticks, if they are few and far enough apart, replace round numbers.
	Ticks []float64
	// Names, if set, are the labels of Ticks, which are then in order and always used.
	Names []string
	// Whole allows ticks at whole numbers only.
	Whole bool
}

// A Key is one entry of a legend.
type Key struct {
	Name  string
	Color Color
	Shape Shape
}

// A Ramp colours the numbers from Low to High.
type Ramp struct {
	Label     string
	Low, High float64
	Log       bool
}

// A Point is a place on a panel's axes.
type Point struct{ X, Y float64 }

// A Color is sRGB with an opacity.
type Color = color.NRGBA

// RGB makes an opaque colour of 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Faint returns a colour with the given opacity.
func Faint(c Color, opacity float64) Color {
	c.A = uint8(255 * opacity)
	return c
}

// Colours for what is not a series. With the series' they are Okabe and Ito's,
// which readers with any common colour blindness can tell apart.
var (
	Ink   = RGB(0x222222)
	Muted = RGB(0x666666)
	Blue  = RGB(0x0072B2)
	Alarm = RGB(0xD55E00)
	white = RGB(0xFFFFFF)
	grid  = RGB(0xE6E6E6)
)

// MaxSeries is how many series can be told apart.
const MaxSeries = 8

// Series returns the colour and shape of the i-th series.
func Series(i int, name string) Key {
	colors := [MaxSeries]uint32{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x333333, 0x999999}
	return Key{name, RGB(colors[i%MaxSeries]), Circle + Shape(i%int(Cross-Circle))}
}

// Color returns the colour of x, on a scale like viridis that also reads in grey.
func (r *Ramp) Color(x float64) Color {
	return rampColor(scale{low: r.Low, high: r.High, log: r.Log}.fraction(x))
}

func rampColor(t float64) Color {
	stops := [...]uint32{0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xDDC41F}
	if !(t > 0) {
		t = 0
	}
	position := min(t, 1) * float64(len(stops)-1)
	i := min(int(position), len(stops)-2)
	from, to, share := RGB(stops[i]), RGB(stops[i+1]), position-float64(i)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return Color{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}
