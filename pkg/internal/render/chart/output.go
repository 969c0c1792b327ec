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
	// DPI is the number of pixels to an inch. An SVG does not need it.
	DPI int
}

const (
	pointsPerInch = 72
	// maxPixels keeps an image, at four bytes a pixel, under half a gigabyte.
	maxPixels = 120e6
)

// PNG draws the figure.
func (f *Figure) PNG(size Size) ([]byte, error) {
	setter := typesetter{raster: true}
	width, height := f.sizeInPoints(size, setter)

	across := math.Round(width / pointsPerInch * float64(size.DPI))
	down := math.Round(height / pointsPerInch * float64(size.DPI))
	if across*down > maxPixels || across < 1 || down < 1 {
		return nil, fmt.Errorf("a picture of %.0f by %.0f pixels cannot be drawn; change --width, --height or --dpi",
			across, down)
	}

	pixels := image.NewRGBA(image.Rect(0, 0, int(across), int(down)))
	target := vgimg.NewWith(vgimg.UseImage(pixels), vgimg.UseDPI(size.DPI))

	// Rounding to whole pixels has changed the size a little.
	roundedWidth, roundedHeight := target.Size()
	f.draw(&canvas{target: target, typesetter: setter, width: float64(roundedWidth), height: float64(roundedHeight)})

	var out bytes.Buffer
	err := png.Encode(&out, target.Image())
	return out.Bytes(), err
}

// SVG draws the figure as an svg element, which can also stand in a web page.
func (f *Figure) SVG(size Size) ([]byte, error) {
	setter := typesetter{raster: false}
	width, height := f.sizeInPoints(size, setter)

	target := vgsvg.New(vg.Length(width), vg.Length(height))
	f.draw(&canvas{target: target, typesetter: setter, width: width, height: height})

	var out bytes.Buffer
	if _, err := target.WriteTo(&out); err != nil {
		return nil, err
	}
	return finishSVG(out.Bytes(), f.accessibleName()), nil
}

// accessibleName is what a screen reader calls the picture.
func (f *Figure) accessibleName() string {
	if f.Title == "" && len(f.Panels) > 0 {
		return f.Panels[0].Title
	}
	return f.Title
}

// svgFonts ends in fonts that every viewer has. The first three have the same widths.
const svgFonts = "Liberation Sans, Arial, Helvetica, sans-serif"

// libraryFont matches the font that the library names on every text. Its group is the weight, which is kept.
var libraryFont = regexp.MustCompile(
	`font-family:Liberation Sans;font-variant:\w+;(font-weight:\w+;)font-style:normal;`)

// finishSVG makes the library's document fit for a web page. It drops the XML prologue, adds a title, and names the
// font once, with fallbacks.
func finishSVG(document []byte, title string) []byte {
	document = libraryFont.ReplaceAll(document, []byte("$1"))
	_, element, _ := bytes.Cut(document, []byte("<svg"))
	attributes, body, _ := bytes.Cut(element, []byte(">"))

	title = html.EscapeString(phrase.OneLine(title))
	return fmt.Appendf(nil, `<svg role="img" font-family="%s"%s><title>%s</title>%s`, svgFonts, attributes, title, body)
}
