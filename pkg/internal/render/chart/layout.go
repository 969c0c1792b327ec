package chart

import (
	"cmp"
	"math"
	"slices"
)

// Distances within a figure.
const (
	titledMargin = 20
	// untitledMargin is small, since such a figure stands in a web page that has margins of its own.
	untitledMargin = 6

	columnGap  = 26
	rowGap     = 14
	lineHeight = 15
	// notesOffset leads from the bottom of the panels to the middle of the first note.
	notesOffset = 12
)

const maxLinesPerNote = 3

// columnsFor gives, for 1, 2, 3 and more panels, a number of columns that leaves few places empty.
var columnsFor = []int{1, 2, 3, 2, 3, 3, 4, 4, 3, 4}

// A panelSize is in inches.
type panelSize struct{ width, height float64 }

// panelSizeFor gives the usual size of a panel in a figure of 1, 2, 3 and more columns.
var panelSizeFor = []panelSize{
	{width: 8.5, height: 4.8},
	{width: 5.3, height: 3.4},
	{width: 4.4, height: 3.3},
	{width: 3.9, height: 2.75},
}

// entryFor returns a table's entry for a count from 1. The last entry serves all larger counts.
func entryFor[T any](table []T, count int) T { return table[min(count, len(table))-1] }

// grid returns the number of panels across and down.
func (f *Figure) grid() (columns, rows int) {
	panels := max(1, len(f.Panels))
	columns = min(f.Columns, panels)
	if columns == 0 {
		columns = entryFor(columnsFor, panels)
	}
	return columns, (panels + columns - 1) / columns
}

func (f *Figure) margin() float64 {
	if f.Title == "" {
		return untitledMargin
	}
	return titledMargin
}

// sizeInPoints returns the size of the picture. What size leaves open follows from the figure's panels and text.
func (f *Figure) sizeInPoints(size Size, setter typesetter) (width, height float64) {
	columns, rows := f.grid()
	usual := entryFor(panelSizeFor, columns)

	panelsWidth := float64(columns) * cmp.Or(f.PanelWidth, usual.width)
	if f.Rows != nil {
		table := tableWidth(f.Rows.columnWidths(setter, maxRowTableWidth)) / pointsPerInch
		panelsWidth = table + float64(columns)*entryFor(widthBesideTable, columns)
	}

	naturalWidth := panelsWidth + 2*f.margin()/pointsPerInch
	width = pointsPerInch * cmp.Or(size.Width, naturalWidth)
	if size.Height > 0 {
		return width, pointsPerInch * size.Height
	}

	headerHeight := f.layOutHeader(setter, width).bottom
	panelsHeight := pointsPerInch * float64(rows) * cmp.Or(f.PanelHeight, usual.height)
	notesHeight := lineHeight * float64(len(f.noteLines(setter, width)))
	return width, math.Ceil(headerHeight + panelsHeight + notesHeight + f.margin())
}

// noteLines breaks the notes into lines for a picture of this width.
func (f *Figure) noteLines(setter typesetter, width float64) []string {
	var lines []string
	for _, note := range f.Notes {
		lines = append(lines, setter.wrap(note, " ", tickStyle, width-2*f.margin(), maxLinesPerNote)...)
	}
	return lines
}

// draw fills the canvas: the header at the top, the notes at the bottom, and the panels in what is left.
func (f *Figure) draw(c *canvas) {
	c.fillBox(white, box{right: c.width, bottom: c.height})

	header := f.layOutHeader(c.typesetter, c.width)
	header.draw(c)

	notes := f.noteLines(c.typesetter, c.width)
	notesTop := c.height - f.margin() - lineHeight*float64(len(notes))
	for i, line := range notes {
		place := Point{X: f.margin(), Y: notesTop + lineHeight*float64(i) + notesOffset}
		c.write(line, tickStyle, place, alignLeft)
	}

	f.drawPanels(c, header.bottom, notesTop)
}

// drawPanels shares out the room between two heights evenly.
func (f *Figure) drawPanels(c *canvas, top, bottom float64) {
	tableWidths := f.Rows.columnWidths(c.typesetter, maxRowTableShare*c.width)
	left := f.margin() + tableWidth(tableWidths)

	// A step leads from one panel to the next, and so includes a gap.
	columns, rows := f.grid()
	columnStep := (c.width - f.margin() - left + columnGap) / float64(columns)
	rowStep := (bottom - top + rowGap) / float64(rows)
	look := f.panelLook(c.typesetter, columnStep-columnGap)

	for i, panel := range f.Panels {
		column, row := i%columns, i/columns
		if f.DownFirst {
			column, row = i/rows, i%rows
		}

		x := left + columnStep*float64(column)
		y := top + rowStep*float64(row)
		area := box{left: x, top: y, right: x + columnStep - columnGap, bottom: y + rowStep - rowGap}
		drawn := panel.draw(c, area, look)
		if drawn != nil && column == 0 {
			f.Rows.draw(drawn, f.margin(), tableWidths)
		}
	}
}

// panelLook decides what the panels must have in common to look alike and to line up.
func (f *Figure) panelLook(setter typesetter, panelWidth float64) panelLook {
	look := panelLook{besideTable: f.Rows != nil}
	for _, panel := range f.Panels {
		look.smallTitle = look.smallTitle || setter.textWidth(panel.Title, panelStyle) > panelWidth
		look.wrapsTitle = look.wrapsTitle || len(panel.smallTitleLines(setter, panelWidth)) > 1
		look.hasLabels = look.hasLabels || slices.ContainsFunc(panel.Marks, isLabel)
		look.hasSubtitle = look.hasSubtitle || panel.Subtitle != ""
	}
	return look
}
