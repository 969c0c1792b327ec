package chart

import "bx/pkg/internal/base/lists"

// A RowTable names the rows that all of a figure's panels share. It stands to
// their left, in place of the categories that each panel would repeat.
type RowTable []RowColumn

// A RowColumn is one column of a [RowTable], with a cell for each row.
type RowColumn struct {
	Heading string
	Cells   []string
}

const (
	rowColumnGap = 10
	// rowHeadingRise leads from the top of the data area to the middle of a heading.
	rowHeadingRise = 8
	// maxRowTableWidth bounds the table in a picture whose width is open, and maxRowTableShare in any picture.
	maxRowTableWidth = 480
	maxRowTableShare = 0.5
)

var rowHeadingStyle = style{size: tickStyle.size, color: Ink}

// widthBesideTable gives the usual width of a panel, in inches, when 1, 2, 3 and more stand beside a table.
var widthBesideTable = []float64{6.8, 4.4, 3.6, 3.3}

// columnWidths returns the room for each column's text. The widest give way until the table fits.
func (t RowTable) columnWidths(setter typesetter, room float64) []float64 {
	const shrinkFactor = 0.95

	widths := lists.Map(t, func(column RowColumn) float64 {
		widest := setter.textWidth(column.Heading, rowHeadingStyle)
		for _, cell := range column.Cells {
			widest = max(widest, setter.textWidth(cell, tickStyle))
		}
		return widest
	})

	for limit := room; tableWidth(widths) > room && limit > 1; limit *= shrinkFactor {
		widths = lists.Map(widths, func(width float64) float64 { return min(width, limit) })
	}
	return widths
}

func tableWidth(columnWidths []float64) float64 {
	total := 0.0
	for _, width := range columnWidths {
		total += width + rowColumnGap
	}
	return total
}

// draw writes the table from the left edge given, level with the rows of a frame.
func (t RowTable) draw(f *frame, left float64, widths []float64) {
	for i, column := range t {
		heading := f.fit(column.Heading, rowHeadingStyle, widths[i])
		f.write(heading, rowHeadingStyle, Point{X: left, Y: f.area.top - rowHeadingRise}, alignLeft)

		for row, cell := range f.fitApart(column.Cells, tickStyle, widths[i]) {
			place, ok := f.place(Point{X: f.x.low, Y: float64(row)})
			if ok && row%f.rowStride() == 0 {
				f.write(cell, tickStyle, Point{X: left, Y: place.Y}, alignLeft)
			}
		}
		left += widths[i] + rowColumnGap
	}
}
