package chart

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/plot/font"

	"bx/pkg/internal/base/phrase"
)

// A typesetter measures text, and makes it fit.
type typesetter struct {
	// raster says that the text becomes pixels here, as in a PNG. The viewer of an SVG finds fonts of its own.
	raster bool
}

// A piece is text in one font.
type piece struct {
	text  string
	face  font.Face
	width float64
}

func newPiece(text string, face font.Face) piece {
	return piece{text: text, face: face, width: float64(face.Width(text))}
}

// pieces makes one line of text, and splits it at each character that the style's font lacks.
func (t typesetter) pieces(text string, s style) []piece {
	text = phrase.OneLine(text)
	face := s.face()

	var pieces []piece
	start := 0
	for i, r := range text {
		if r < unicode.MaxASCII || hasGlyph(face.Face, r) {
			continue
		}

		if i > start {
			pieces = append(pieces, newPiece(text[start:i], face))
		}
		pieces = append(pieces, t.substitute(r, s))
		start = i + utf8.RuneLen(r)
	}

	if start < len(text) {
		pieces = append(pieces, newPiece(text[start:], face))
	}
	return pieces
}

// substitute sets a character that the style's font lacks.
func (t typesetter) substitute(r rune, s style) piece {
	face := s.face()
	switch {
	case !t.raster:
		// The viewer's font is unknown, but most such characters are square.
		return piece{text: string(r), face: face, width: s.size}
	case hasGlyph(systemFont(), r):
		face.Face = systemFont()
		return newPiece(string(r), face)
	}

	// A blank would make different names look alike.
	return newPiece(fmt.Sprintf(`\u%04X`, r), face)
}

func (t typesetter) textWidth(text string, s style) float64 {
	width := 0.0
	for _, p := range t.pieces(text, s) {
		width += p.width
	}
	return width
}

// These bound the work of fitting a huge name. No picture has room for more characters.
const (
	maxLineRunes    = 240
	maxWrappedRunes = 4 * maxLineRunes
)

// fit cuts the middle out of text until it is no wider than room, or is one character long.
func (t typesetter) fit(text string, s style, room float64) string {
	text = phrase.Shorten(text, maxLineRunes)

	fitted := text
	length := utf8.RuneCountInString(text)
	for length > 1 {
		width := t.textWidth(fitted, s)
		if width <= room {
			break
		}

		// The estimate takes all characters to be equally wide, and so may need another round.
		estimate := int(float64(length)*room/width) + 1
		length = max(1, min(length-1, estimate))
		fitted = phrase.Shorten(text, length)
	}
	return fitted
}

// wrap breaks text after any of the separators into at most maxLines lines. A line that is still too wide is cut.
func (t typesetter) wrap(text, separators string, s style, room float64, maxLines int) []string {
	rest := phrase.Shorten(text, maxWrappedRunes)

	var lines []string
	for len(lines) < maxLines-1 && t.textWidth(rest, s) > room {
		end := t.lineEnd(rest, separators, s, room)
		if end == 0 {
			break
		}

		lines = append(lines, t.fit(strings.TrimSpace(rest[:end]), s, room))
		rest = strings.TrimSpace(rest[end:])
	}
	return append(lines, t.fit(rest, s, room))
}

// lineEnd returns the position after the last separator up to which text fits, or after the first if none does.
// It returns 0 if the text cannot be broken. The separators must be ASCII.
func (t typesetter) lineEnd(text, separators string, s style, room float64) int {
	end := 0
	for i, r := range text {
		// A line of one letter, such as the s of 4/s, would be hard to read.
		isNearEnd := i+2 >= len(text)
		if isNearEnd || !strings.ContainsRune(separators, r) {
			continue
		}

		if end > 0 && t.textWidth(strings.TrimSpace(text[:i+1]), s) > room {
			break
		}
		end = i + 1
	}
	return end
}
