package chart

import (
	"cmp"
	"math"
)

// Distances in points.
const (
	margin     = 20
	columnGap  = 26
	rowGap     = 14
	lineHeight = 15
	keyWidth   = 16
	keyGap     = 20
	rampWidth  = 130
)

func (f *Figure) grid() (columns, rows int) {
	n := max(1, len(f.Panels))
	if columns = min(f.Columns, n); columns == 0 {
		columns = [...]int{1, 2, 3, 2, 3, 3, 4, 4, 3, 4}[min(n, 10)-1]
	}
	return columns, (n + columns - 1) / columns
}

func (f *Figure) margin() float64 {
	if f.Title == "" {
		return 6
	}
	return margin
}

// size returns the width and height in points.
func (f *Figure) size(size Size, raster bool) (width, height float64) {
	columns, rows := f.grid()
	usual := [...][2]float64{{8.5, 4.8}, {5.3, 3.4}, {4.4, 3.3}, {3.9, 2.75}}[min(columns, 4)-1]
	width = pointsPerInch * cmp.Or(size.Width, float64(columns)*cmp.Or(f.PanelWidth, usual[0])+2*f.margin()/pointsPerInch)
	if size.Height > 0 {
		return width, pointsPerInch * size.Height
	}
	measure := &canvas{raster: raster}
	return width, math.Ceil(f.header(measure, width, false) + pointsPerInch*float64(rows)*cmp.Or(f.PanelHeight, usual[1]) +
		lineHeight*float64(len(f.noteLines(measure, width))) + f.margin())
}

// header lays out the title and the legend, which have room of their own, and returns where they end.
func (f *Figure) header(c *canvas, width float64, paint bool) float64 {
	left, y := f.margin(), f.margin()
	room := width - 2*left
	write := func(text string, s style, x, y, align float64) {
		if paint {
			c.text(text, s, x, y, align)
		}
	}
	if f.Title != "" {
		write(c.fit(f.Title, titleStyle, room), titleStyle, left, y+8, alignLeft)
		y += 24
	}
	if f.Subtitle != "" {
		for _, line := range c.wrap(f.Subtitle, " ", subtitleStyle, room, 2) {
			write(line, subtitleStyle, left, y+6, alignLeft)
			y += lineHeight
		}
	}
	if len(f.Legend) == 0 && f.Ramp == nil {
		return y + min(8, y-left)
	}
	x := left
	y += 14
	advance := func(needed float64) (start float64) {
		if x > left && x+needed > left+room {
			x, y = left, y+lineHeight
		}
		x += needed + keyGap
		return x - needed - keyGap
	}
	for _, key := range f.Legend {
		name := c.fit(key.Name, legendStyle, room-keyWidth)
		start := advance(keyWidth + c.width(name, legendStyle))
		if write(name, legendStyle, start+keyWidth, y, alignLeft); paint {
			c.marker(key.Shape, key.Color, Point{start + 5, y}, 3.4)
		}
	}
	if r := f.Ramp; r != nil {
		lead, end := c.fit(r.Label, legendStyle, room/3)+"   "+tickLabel(r.Low, 4), tickLabel(r.High, 4)
		if r.Log {
			end += "  (log scale)"
		}
		start := advance(c.width(lead+end, legendStyle) + rampWidth + 12)
		write(lead, legendStyle, start, y, alignLeft)
		start += c.width(lead, legendStyle) + 6
		for i := 0.0; i < rampWidth && paint; i += 2 {
			c.polygon(rampColor(i/rampWidth), box{start + i, y - 4, start + i + 2.5, y + 4}.corners()...)
		}
		write(end, legendStyle, start+rampWidth+6, y, alignLeft)
	}
	return y + 18
}

func (f *Figure) noteLines(c *canvas, width float64) (lines []string) {
	for _, note := range f.Notes {
		lines = append(lines, c.wrap(note, " ", tickStyle, width-2*f.margin(), 3)...)
	}
	return lines
}

func (f *Figure) draw(c *canvas, width float64) {
	c.polygon(white, box{0, 0, width, c.height}.corners()...)
	left, top, notes := f.margin(), f.header(c, width, true), f.noteLines(c, width)
	bottom := c.height - left - lineHeight*float64(len(notes))
	for i, line := range notes {
		c.text(line, tickStyle, left, bottom+lineHeight*float64(i)+12, alignLeft)
	}
	columns, rows := f.grid()
	across, down := (width-2*left+columnGap)/float64(columns), (bottom-top+rowGap)/float64(rows)
	for i, panel := range f.Panels {
		column, row := i%columns, i/columns
		if f.DownFirst {
			column, row = i/rows, i%rows
		}
		x, y := left+across*float64(column), top+down*float64(row)
		panel.draw(c, box{x, y, x + across - columnGap, y + down - rowGap})
	}
}
