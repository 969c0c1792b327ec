package html

import (
	"fmt"
	"html/template"

	"bx/pkg/internal/render/chart"
)

// A figure is a chart with each panel as an SVG of its own, so that the browser can arrange them for its width.
// The title, the legend and the notes are the page's text.
type figure struct {
	*chart.Figure
	Keys   []legendKey
	Panels []template.HTML
	// Wide gives each panel the whole width of the page.
	Wide bool
}

// A legendKey is one entry of a figure's legend.
type legendKey struct {
	Name string
	// Mark is a character in the shape of the marker, and Style gives it its colour.
	Mark  string
	Style template.CSS
}

// The sizes of panels, in inches.
const (
	minPanelWidth  = 4.2
	minPanelHeight = 2.9

	// A figure's only panel is larger.
	minLonePanelWidth  = 7
	minLonePanelHeight = 3.6

	// maxNarrowPanelWidth is the widest panel that may stand beside another.
	maxNarrowPanelWidth = 6
)

// newFigures draws charts for the page, and skips those that are nil.
func newFigures(charts ...*chart.Figure) ([]*figure, error) {
	var figures []*figure
	for _, f := range charts {
		if f == nil {
			continue
		}

		drawn, err := newFigure(f)
		if err != nil {
			return nil, err
		}
		figures = append(figures, drawn)
	}
	return figures, nil
}

func newFigure(f *chart.Figure) (*figure, error) {
	lone := len(f.Panels) == 1
	width := max(f.PanelWidth, minPanelWidth)
	height := max(f.PanelHeight, minPanelHeight)
	if lone {
		width = max(width, minLonePanelWidth)
		height = max(height, minLonePanelHeight)
	}

	drawn := &figure{Figure: f, Keys: legendKeys(f), Wide: lone || f.PanelWidth > maxNarrowPanelWidth}
	for _, panel := range f.Panels {
		alone := chart.Figure{Panels: []*chart.Panel{panel}, PanelWidth: width, PanelHeight: height}
		svg, err := alone.SVG(chart.Size{})
		if err != nil {
			return nil, err
		}

		// The chart package has escaped all text in it.
		drawn.Panels = append(drawn.Panels, template.HTML(svg))
	}
	return drawn, nil
}

// legendKeys returns the entries of a chart's legend. A ramp of colours has one for each of its ends.
func legendKeys(f *chart.Figure) []legendKey {
	var keys []legendKey
	for _, key := range f.Legend {
		keys = append(keys, newLegendKey(key.Name, key.Shape, key.Color))
	}

	if f.Ramp != nil {
		for _, end := range []float64{f.Ramp.Low, f.Ramp.High} {
			name := fmt.Sprintf("%s %g", f.Ramp.Label, end)
			keys = append(keys, newLegendKey(name, chart.Circle, f.Ramp.Color(end)))
		}
	}
	return keys
}

func newLegendKey(name string, shape chart.Shape, color chart.Color) legendKey {
	style := fmt.Sprintf("color:#%02x%02x%02x", color.R, color.G, color.B)
	return legendKey{Name: name, Mark: shape.Symbol(), Style: template.CSS(style)}
}
