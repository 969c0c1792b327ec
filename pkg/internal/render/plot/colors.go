package plot

import (
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// GradeColor is the colour of a grade. The colours differ in lightness too, so
// that they can be told apart in grey.
func GradeColor(grade string) chart.Color {
	switch grade {
	case record.Excellent:
		return chart.RGB(0x0072B2) // dark blue
	case record.Good:
		return chart.RGB(0x9BD1F2) // light blue
	case record.Acceptable:
		return chart.RGB(0xF5E56B) // yellow
	case record.Poor:
		return chart.RGB(0xC44E00) // dark orange
	}
	return chart.RGB(0xDDDDDD) // grey
}

// seriesColor is the colour of the i-th series.
func seriesColor(i int) chart.Color {
	return chart.Series(i, "").Color
}

// darker takes a quarter off a colour's brightness, which makes it fit for small text.
func darker(c chart.Color) chart.Color {
	return chart.Color{R: c.R - c.R/4, G: c.G - c.G/4, B: c.B - c.B/4, A: c.A}
}
