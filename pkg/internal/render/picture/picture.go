// Package picture takes a figure and the user's choices of format and size, and gives a PNG or SVG picture, or a
// folder with a file for each panel. Package chart does the drawing. Start reading at [Options.Encode].
package picture

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"bx/pkg/internal/base/atomicfile"
	"bx/pkg/internal/input/source"
	"bx/pkg/internal/render/chart"
)

// A Format is a kind of picture file, named as its extension.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
)

// Options are the user's choices about a picture.
type Options struct {
	Format Format
	// Width and Height are chosen to suit the figure where they are zero.
	Width, Height Length
	// DPI is the number of pixels to an inch in a PNG.
	DPI int
}

// cssPixelsPerInch gives pixels their size in an SVG.
const cssPixelsPerInch = 96

// Encode draws the figure as one picture.
func (o Options) Encode(figure *chart.Figure) ([]byte, error) {
	if o.Format == SVG {
		return figure.SVG(o.size(cssPixelsPerInch))
	}
	return figure.PNG(o.size(float64(o.DPI)))
}

func (o Options) size(pixelsPerInch float64) chart.Size {
	return chart.Size{
		Width:  o.Width.inInches(pixelsPerInch),
		Height: o.Height.inInches(pixelsPerInch),
		DPI:    o.DPI,
	}
}

// The least size, in inches, of a panel that has a picture to itself.
const (
	minPanelWidth  = 8
	minPanelHeight = 4.4
)

// WritePanels writes a file for each of the figure's panels into a folder, which it creates if need be.
// Each picture has the figure's title, legend and notes.
func (o Options) WritePanels(figure *chart.Figure, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}

	for i, panel := range figure.Panels {
		alone := *figure
		alone.Panels = []*chart.Panel{panel}
		alone.PanelWidth = max(figure.PanelWidth, minPanelWidth)
		alone.PanelHeight = max(figure.PanelHeight, minPanelHeight)

		picture, err := o.Encode(&alone)
		if err != nil {
			return err
		}

		path := filepath.Join(dir, o.fileName(i+1, panel.Title))
		if err := atomicfile.Write(path, picture); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, source.Cause(err))
		}
	}
	return nil
}

// maxTitleInName keeps a file's name well within what file systems allow.
const maxTitleInName = 60

var unsafeInName = regexp.MustCompile(`[^a-z0-9_]+`)

// fileName returns a name such as 01-ttft_mean.svg. The number keeps panels with like titles apart, and in order.
func (o Options) fileName(number int, title string) string {
	safe := unsafeInName.ReplaceAllString(strings.ToLower(title), "-")
	safe = cmp.Or(strings.Trim(safe, "-"), "panel")
	return fmt.Sprintf("%02d-%.*s.%s", number, maxTitleInName, safe, o.Format)
}
