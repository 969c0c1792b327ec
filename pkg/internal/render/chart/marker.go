package chart

import "math"

// A Shape is a marker. Each series has its own, so that colour is never the only clue.
type Shape int

// The shapes. Swatch is a large square, for the legend of bars and cells.
const (
	Swatch Shape = iota
	Circle
	Square
	Triangle
	Diamond
	triangleDown
	Cross
)

var symbols = map[Shape]string{
	Swatch:       "■",
	Circle:       "●",
	Square:       "■",
	Triangle:     "▲",
	Diamond:      "◆",
	triangleDown: "▼",
	Cross:        "✕",
}

// Symbol returns the character that looks like the shape, for a legend in text.
func (s Shape) Symbol() string { return symbols[s] }

// A regularPolygon describes a shape whose corners lie evenly on a circle.
type regularPolygon struct {
	corners int
	// enlargement makes the shape look as large as a round marker does.
	enlargement float64
	// turn is the angle of the first corner, in radians clockwise from the top.
	turn float64
}

var polygons = map[Shape]regularPolygon{
	Swatch:       {corners: 4, enlargement: 2.2, turn: math.Pi / 4},
	Square:       {corners: 4, enlargement: 1.25, turn: math.Pi / 4},
	Triangle:     {corners: 3, enlargement: 1.35},
	Diamond:      {corners: 4, enlargement: 1.3},
	triangleDown: {corners: 3, enlargement: 1.35, turn: math.Pi},
}

// around returns the corners of a marker.
func (r regularPolygon) around(centre Point, radius float64) []Point {
	radius *= r.enlargement
	corners := make([]Point, r.corners)
	for i := range corners {
		sin, cos := math.Sincos(r.turn + 2*math.Pi*float64(i)/float64(r.corners))
		corners[i] = centre.shifted(radius*sin, -radius*cos)
	}
	return corners
}

// drawMarker draws a shape that looks as large as a circle of the radius.
func (c *canvas) drawMarker(shape Shape, color Color, centre Point, radius float64) {
	polygon, isPolygon := polygons[shape]
	switch {
	case isPolygon:
		c.fillPolygon(color, polygon.around(centre, radius))
	case shape == Cross:
		p := pen{color: color, width: thickLine}
		c.stroke(p, centre.shifted(-radius, -radius), centre.shifted(radius, radius))
		c.stroke(p, centre.shifted(-radius, radius), centre.shifted(radius, -radius))
	default:
		c.fillCircle(color, centre, radius)
	}
}
