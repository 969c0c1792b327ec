package chart

import (
	"os"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A style is how text is set.
type style struct {
	// size is in points.
	size  float64
	bold  bool
	color Color
}

var (
	titleStyle    = style{size: 17, bold: true, color: Ink}
	subtitleStyle = style{size: 10, color: Muted}
	legendStyle   = style{size: 10, color: Ink}
	panelStyle    = style{size: 12, bold: true, color: Ink} // the title of a panel
	labelStyle    = style{size: 10, color: Muted}           // the name of an axis
	tickStyle     = style{size: 9, color: Muted}            // also for notes, and the subtitle of a panel
	valueStyle    = style{size: 9, color: Ink}              // text among the marks
)

// smallTextSize is for labels that have little room or little weight.
const smallTextSize = 7.5

func (s style) face() font.Face {
	description := font.Font{Typeface: "Liberation", Variant: "Sans", Size: vg.Length(s.size)}
	if s.bold {
		description.Weight = xfont.WeightBold
		return font.Face{Font: description, Face: boldFont()}
	}
	return font.Face{Font: description, Face: regularFont()}
}

// The fonts are parsed at their first use, so that a report without pictures does not pay for them.
var (
	regularFont = sync.OnceValue(func() *opentype.Font { return mustParseFont(liberationsansregular.TTF) })
	boldFont    = sync.OnceValue(func() *opentype.Font { return mustParseFont(liberationsansbold.TTF) })
	systemFont  = sync.OnceValue(findSystemFont)
)

func mustParseFont(data []byte) *opentype.Font {
	parsed, err := opentype.Parse(data)
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	return parsed
}

// systemFontPaths are the usual places of fonts for Chinese, Japanese and Korean, which are too large to compile in.
var systemFontPaths = []string{
	"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
	"/usr/share/fonts/google-noto-cjk/NotoSansCJK-Regular.ttc",
	"/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
	"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
	"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
	`C:\Windows\Fonts\msyh.ttc`,
}

// findSystemFont returns an installed font for the scripts that Liberation lacks, or nil.
func findSystemFont() *opentype.Font {
	for _, path := range systemFontPaths {
		if found, err := readFont(path); err == nil {
			return found
		}
	}
	return nil
}

// readFont returns the first font in a file.
func readFont(path string) (*opentype.Font, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}

	collection, err := opentype.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	return collection.Font(0)
}

// hasGlyph reports whether a font, which may be nil, can draw a character.
func hasGlyph(f *opentype.Font, r rune) bool {
	if f == nil {
		return false
	}
	index, err := f.GlyphIndex(&sfnt.Buffer{}, r)
	return err == nil && index != 0
}
