package chart

import (
	"slices"

	"bx/pkg/internal/base/lists"
)

// Heights in a figure's header. An offset leads down to the middle of a line of text.
const (
	titleOffset    = 8
	titleHeight    = 24
	subtitleOffset = 6
	gapBelowTitles = 8
	legendOffset   = 14
	gapBelowLegend = 18
)

const maxSubtitleLines = 2

// Distances in a legend.
const (
	// keyWidth is the room for a key's marker, before its name.
	keyWidth        = 16
	keyMarkerOffset = 5
	keyMarkerRadius = 3.4
	keyGap          = 20

	rampWidth      = 130
	rampHalfHeight = 4
	rampTextGap    = 6
	// A ramp is drawn as slices of one colour each. They overlap, or the background would show between them.
	rampSliceStep  = 2
	rampSliceWidth = 2.5
)

// rampDigits is the number of significant digits at the ends of a ramp.
const rampDigits = 4

// A header is a figure's title, subtitle and legend, laid out for one width. They have room of their own, so that they
// never cover data. The layout comes before any drawing, since the height of the picture depends on it.
type header struct {
	titles []placedText
	keys   []placedKey
	ramp   *placedRamp
	// bottom is where the panels may begin.
	bottom float64
}

// A placedText is a line of text, and the place of its left end.
type placedText struct {
	text  string
	style style
	start Point
}

// A placedKey is an entry of the legend, with its name cut to fit, and the place of its left end.
type placedKey struct {
	Key
	start Point
}

// A placedRamp is a bar of colours between two texts, and the place of the first text's left end.
type placedRamp struct {
	before, after string
	start         Point
}

func (f *Figure) layOutHeader(setter typesetter, width float64) *header {
	h := &header{bottom: f.margin()}
	left := f.margin()
	room := width - 2*left

	if f.Title != "" {
		h.addTitle(setter.fit(f.Title, titleStyle, room), titleStyle, left, titleOffset)
		h.bottom += titleHeight
	}
	if f.Subtitle != "" {
		for _, line := range setter.wrap(f.Subtitle, " ", subtitleStyle, room, maxSubtitleLines) {
			h.addTitle(line, subtitleStyle, left, subtitleOffset)
			h.bottom += lineHeight
		}
	}

	switch {
	case len(f.Legend) > 0 || f.Ramp != nil:
		h.addLegend(f, setter, left, room)
	case len(h.titles) > 0:
		h.bottom += gapBelowTitles
	}
	return h
}

func (h *header) addTitle(text string, s style, left, offset float64) {
	h.titles = append(h.titles, placedText{text: text, style: s, start: Point{X: left, Y: h.bottom + offset}})
}

// addLegend lays out the keys, and then the ramp, on as many lines as they need.
func (h *header) addLegend(f *Figure, setter typesetter, left, room float64) {
	lines := flow{left: left, right: left + room, next: Point{X: left, Y: h.bottom + legendOffset}}

	names := lists.Map(f.Legend, func(key Key) string { return key.Name })
	names = setter.fitApart(names, legendStyle, room-keyWidth)
	widths := keyWidths(names, setter, room)
	for i, key := range f.Legend {
		key.Name = names[i]
		start := lines.place(widths[i])
		h.keys = append(h.keys, placedKey{Key: key, start: start})
	}

	if f.Ramp != nil {
		before := setter.fit(f.Ramp.Label, legendStyle, room/3) + "   " + tickLabel(f.Ramp.Low, rampDigits)
		after := tickLabel(f.Ramp.High, rampDigits)
		if f.Ramp.Log {
			after += "  (log scale)"
		}

		start := lines.place(setter.textWidth(before+after, legendStyle) + rampWidth + 2*rampTextGap)
		h.ramp = &placedRamp{before: before, after: after, start: start}
	}

	h.bottom = lines.next.Y + gapBelowLegend
}

// keyWidths returns the room for each key. Keys that need several lines all get the same, so that they form columns.
func keyWidths(names []string, setter typesetter, room float64) []float64 {
	widths := lists.Map(names, func(name string) float64 { return keyWidth + setter.textWidth(name, legendStyle) })

	oneLine := float64(-keyGap)
	for _, width := range widths {
		oneLine += width + keyGap
	}
	if len(widths) == 0 || oneLine <= room {
		return widths
	}
	return slices.Repeat([]float64{slices.Max(widths)}, len(widths))
}

// A flow places the entries of a legend from left to right, and starts a new line when one is full.
type flow struct {
	left, right float64
	next        Point
}

// place returns where an entry of this width starts.
func (f *flow) place(width float64) Point {
	lineIsEmpty := f.next.X <= f.left
	if !lineIsEmpty && f.next.X+width > f.right {
		f.next = Point{X: f.left, Y: f.next.Y + lineHeight}
	}

	start := f.next
	f.next.X += width + keyGap
	return start
}

func (h *header) draw(c *canvas) {
	for _, title := range h.titles {
		c.write(title.text, title.style, title.start, alignLeft)
	}

	for _, key := range h.keys {
		c.write(key.Name, legendStyle, key.start.shifted(keyWidth, 0), alignLeft)
		c.drawMarker(key.Shape, key.Color, key.start.shifted(keyMarkerOffset, 0), keyMarkerRadius)
	}

	if h.ramp != nil {
		h.ramp.draw(c)
	}
}

func (r *placedRamp) draw(c *canvas) {
	c.write(r.before, legendStyle, r.start, alignLeft)

	bar := r.start.shifted(c.textWidth(r.before, legendStyle)+rampTextGap, 0)
	for x := 0.0; x < rampWidth; x += rampSliceStep {
		topLeft := bar.shifted(x, -rampHalfHeight)
		bottomRight := bar.shifted(x+rampSliceWidth, rampHalfHeight)
		c.fillBox(rampColor(x/rampWidth), boxBetween(topLeft, bottomRight))
	}

	c.write(r.after, legendStyle, bar.shifted(rampWidth+rampTextGap, 0), alignLeft)
}
