package chart

import (
	"fmt"
	"math"
	"os"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"bx/pkg/internal/base/phrase"
)

// A style is how text is set. Sizes are in points.
type style struct {
	size  float64
	bold  bool
	color Color
}

var (
	titleStyle    = style{17, true, Ink}
	subtitleStyle = style{10, false, Muted}
	panelStyle    = style{12, true, Ink}
	labelStyle    = style{10, false, Muted}
	legendStyle   = style{10, false, Ink}
	tickStyle     = style{9, false, Muted}
	valueStyle    = style{9, false, Ink}
	smallStyle    = style{7.5, false, Muted}
)

func parsed(data []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		f, err := opentype.Parse(data)
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		return f
	})
}

var regular, bold = parsed(liberationsansregular.TTF), parsed(liberationsansbold.TTF)

// systemFont is a font of this machine for the scripts that Liberation lacks, or nil.
var systemFont = sync.OnceValue(func() *opentype.Font {
	for _, path := range []string{
		"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", "/usr/share/fonts/google-noto-cjk/NotoSansCJK-Regular.ttc",
		"/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc", "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
		"/System/Library/Fonts/Supplemental/Arial Unicode.ttf", `C:\Windows\Fonts\msyh.ttc`,
	} {
		if data, err := os.ReadFile(path); err == nil {
			if collection, err := opentype.ParseCollection(data); err == nil {
				if f, err := collection.Font(0); err == nil {
					return f
				}
			}
		}
	}
	return nil
})

func has(f *opentype.Font, r rune) bool {
	if f == nil {
		return false
	}
	index, err := f.GlyphIndex(&sfnt.Buffer{}, r)
	return err == nil && index != 0
}

func (s style) face() font.Face {
	face := font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: vg.Length(s.size)}, Face: regular()}
	if s.bold {
		face.Font.Weight, face.Face = xfont.WeightBold, bold()
	}
	return face
}

// A piece is text in one font.
type piece struct {
	text  string
	face  font.Face
	width float64
}

// pieces sets text. A viewer finds its own fonts for SVG; in a PNG, a character
// that no font has is spelled as its code, and never left blank.
func (c *canvas) pieces(text string, s style) (out []piece) {
	main, start := s.face(), 0
	flush := func(end int) {
		if end > start {
			out = append(out, piece{text[start:end], main, float64(main.Width(text[start:end]))})
		}
	}
	text = phrase.OneLine(text)
	for i, r := range text {
		if r < 0x7f || has(main.Face, r) {
			continue
		}
		flush(i)
		start = i + len(string(r))
		p := piece{string(r), main, s.size}
		if c.raster {
			if has(systemFont(), r) {
				p.face.Face = systemFont()
			} else {
				p.text = fmt.Sprintf(`\u%04X`, r)
			}
			p.width = float64(p.face.Width(p.text))
		}
		out = append(out, p)
	}
	flush(len(text))
	return out
}

func (c *canvas) width(text string, s style) (width float64) {
	for _, p := range c.pieces(text, s) {
		width += p.width
	}
	return width
}

// maxRunes bounds the work of fitting a name; no picture has room for more.
const maxRunes = 240

// fit cuts the middle out of text until it is no wider than room.
func (c *canvas) fit(text string, s style, room float64) string {
	text = phrase.Shorten(text, maxRunes)
	short := text
	for n := len([]rune(text)); n > 1; {
		width := c.width(short, s)
		if width <= room {
			break
		}
		n = max(1, min(n-1, int(float64(n)*room/width)+1))
		short = phrase.Shorten(text, n)
	}
	return short
}

// wrap breaks text after any of the separators into at most limit lines.
func (c *canvas) wrap(text, separators string, s style, room float64, limit int) (lines []string) {
	for text = phrase.Shorten(text, 4*maxRunes); len(lines) < limit-1 && c.width(text, s) > room; {
		end := 0
		for i, r := range text {
			if strings.ContainsRune(separators, r) && i+1 < len(text) {
				if end > 0 && c.width(text[:i], s) > room {
					break
				}
				end = i + 1
			}
		}
		if end == 0 {
			break
		}
		lines, text = append(lines, c.fit(strings.TrimSpace(text[:end]), s, room)), strings.TrimSpace(text[end:])
	}
	return append(lines, c.fit(text, s, room))
}

// How text stands to its place, as a share of its width.
const (
	alignLeft   = 0
	alignCentre = 0.5
	alignRight  = 1
)

// text draws one line, whose capitals are centred on y.
func (c *canvas) text(text string, s style, x, y, align float64) {
	c.SetColor(s.color)
	at := c.point(x-align*c.width(text, s), y+0.35*s.size)
	c.fill(text, s, at)
}

func (c *canvas) fill(text string, s style, at vg.Point) {
	if !c.raster {
		c.FillString(s.face(), at, phrase.OneLine(text))
		return
	}
	for _, p := range c.pieces(text, s) {
		c.FillString(p.face, at, p.text)
		at.X += vg.Length(p.width)
	}
}

// textUp draws one line from bottom to top, centred on x and y.
func (c *canvas) textUp(text string, s style, x, y float64) {
	c.Push()
	c.SetColor(s.color)
	c.Translate(c.point(x+0.35*s.size, y+c.width(text, s)/2))
	c.Rotate(math.Pi / 2)
	c.fill(text, s, vg.Point{})
	c.Pop()
}
