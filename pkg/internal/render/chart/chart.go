// Package chart takes a [Figure], which describes panels of marks in the data's own coordinates, and gives a PNG or an
// SVG picture of it. It knows nothing of records. Start reading at the types in this file, and follow a picture from
// output.go through layout.go and panel.go to marks.go.
//
// It is the only user of gonum/plot. It uses that library's canvases and fonts with scales and layout of its own,
// since the library's axes hang or panic on ranges that real results have.
//
// Sizes that callers give are in inches. All other distances are in points, of which an inch has 72.
package chart

// A Figure is panels under one title and legend.
type Figure struct {
	Title, Subtitle string
	Legend          []Key
	// Ramp, if set, explains colours that stand for a number.
	Ramp   *Ramp
	Panels []*Panel
	// Rows, if set, names the rows of all the panels. They must have the same categories on their y axes.
	Rows RowTable
	// Notes stand below the panels, and say what was left out.
	Notes []string

	// Columns is the number of panels side by side. If it is 0, the number of panels decides.
	Columns int
	// PanelWidth and PanelHeight are in inches. They count only where the picture's Size is open, and may be 0.
	// Beside Rows, the number of columns decides the width.
	PanelWidth, PanelHeight float64
	// DownFirst fills each column with panels before the next, in place of each row.
	DownFirst bool
}

// A Panel is one pair of axes. A new kind of plot needs only to fill one with marks.
type Panel struct {
	Title, Subtitle string
	// Accent, if set, makes the subtitle bold and gives it this colour, so that the panel stands out.
	Accent *Color
	X, Y   Axis
	// Marks are drawn in order, but for labels, which come last.
	Marks []Mark
}

// An Axis is numeric, or has categories. A numeric one reaches as far as the panel's marks do.
type Axis struct {
	Label string
	// Categories stand at 0, 1, 2 and so on, from the left or from the top.
	Categories []string
	// Log asks for a logarithmic scale. It holds only if the values are positive and span a factor of 2.
	Log bool
	// Zero makes a linear axis reach 0.
	Zero bool
	// Reach holds further values that the axis must cover, so that panels can share a scale.
	Reach []float64
	// Ticks replace round numbers, if they are far enough apart.
	Ticks []float64
	// Names, if set, are the labels of Ticks, which are then in order and always used.
	Names []string
	// Whole allows ticks at whole numbers only.
	Whole bool
}

func (a Axis) hasCategories() bool { return a.Categories != nil }

// A Key is one entry of a legend.
type Key struct {
	Name  string
	Color Color
	Shape Shape
}

// A Point is a place on a panel's axes. Within this package it is also a place on the canvas.
type Point struct{ X, Y float64 }

func (p Point) shifted(dx, dy float64) Point { return Point{X: p.X + dx, Y: p.Y + dy} }
