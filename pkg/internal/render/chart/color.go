package chart

import (
	"image/color"
	"math"
)

// A Color is sRGB with an opacity. The zero Color is transparent.
type Color = color.NRGBA

const opaque = 255

// RGB makes an opaque colour of 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: opaque}
}

// Faint returns a colour with the given opacity, from 0 to 1.
func Faint(c Color, opacity float64) Color {
	c.A = uint8(opaque * opacity)
	return c
}

// Colours for what is not a series.
var (
	Ink   = RGB(0x222222)
	Muted = RGB(0x666666)
	Blue  = RGB(0x0072B2)
	Alarm = RGB(0xD55E00)

	white     = RGB(0xFFFFFF)
	gridColor = RGB(0xE6E6E6)
	axisColor = RGB(0xBBBBBB)
)

const (
	// MaxSeries is how many series can be told apart in one panel.
	MaxSeries = 8
	// MaxColors is how many series a figure can have, if its panels share them out.
	MaxColors = 12
)

// seriesColors start with six of Okabe and Ito's, which readers with any common colour blindness can tell apart,
// and two greys.
var seriesColors = [MaxColors]uint32{
	0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x333333, 0x999999,
	0x882255, 0x999933, 0x332288, 0x8C510A,
}

// seriesShapes leaves out the cross, which marks what failed.
var seriesShapes = [...]Shape{Circle, Square, Triangle, Diamond, triangleDown}

// Series returns the colour and shape of the i-th series, from 0.
func Series(i int, name string) Key {
	return Key{
		Name:  name,
		Color: RGB(seriesColors[i%len(seriesColors)]),
		Shape: seriesShapes[i%len(seriesShapes)],
	}
}

// isDark reports whether text on this colour reads better in white.
func isDark(c Color) bool {
	const middleGrey = 130

	// The eye is most sensitive to green, and least to blue.
	brightness := 0.3*float64(c.R) + 0.6*float64(c.G) + 0.1*float64(c.B)
	return brightness < middleGrey
}

// A Ramp colours the numbers from Low to High.
type Ramp struct {
	Label     string
	Low, High float64
	// Log spreads the colours evenly over the numbers' logarithms.
	Log bool
}

// Color returns the colour of x. A number beyond the ramp gets the colour of the nearer end.
func (r *Ramp) Color(x float64) Color {
	s := scale{low: r.Low, high: r.High, log: r.Log}
	return rampColor(s.fraction(x))
}

// rampStops are evenly spaced colours like those of viridis, which also read in grey.
var rampStops = [...]uint32{0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xDDC41F}

// rampColor returns the colour at a fraction of the way along the ramp.
func rampColor(fraction float64) Color {
	// A ramp of a single value has no fractions.
	if math.IsNaN(fraction) {
		fraction = 0
	}

	last := len(rampStops) - 1
	position := clampFraction(fraction) * float64(last)
	below := min(int(position), last-1)
	return Blend(RGB(rampStops[below]), RGB(rampStops[below+1]), position-float64(below))
}

// Blend returns the colour at a share of the way between two others.
func Blend(from, to Color, share float64) Color {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return Color{R: channel(from.R, to.R), G: channel(from.G, to.G), B: channel(from.B, to.B), A: opaque}
}
