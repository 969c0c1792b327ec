package sheet

import (
	"bytes"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/source"
)

// delimiters are tried in this order, and of two that fit equally well the first wins.
const delimiters = ",;\t|"

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 20

// Sniff finds the table in the head of a file. It returns nil if there is no header.
func Sniff(head []byte) *Layout {
	// A full head may end in the middle of a row.
	if len(head) == source.HeadSize {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}

	var best *Layout
	for _, delimiter := range delimiters {
		if best != nil && !bytes.ContainsRune(head, delimiter) {
			continue
		}

		layout := sniffWith(head, delimiter)
		if layout != nil && (best == nil || layout.score() > best.score()) {
			best = layout
		}
	}
	return best
}

// score says how well a delimiter fits: first by the rows that match the header, and then by the columns.
func (l *Layout) score() int {
	// Any text is a table of one column.
	if len(l.Header) == 1 {
		return 0
	}

	const rowWeight = 1000
	return (1+len(l.Sample))*rowWeight + len(l.Header)
}

// sniffWith returns the layout that the head has under one delimiter, or nil if it has no header then.
func sniffWith(head []byte, delimiter rune) *Layout {
	rows := filledRows(head, delimiter)
	header, found := findHeader(rows)
	if !found {
		return nil
	}

	layout := &Layout{Delimiter: delimiter, Header: header.cells[:header.width], HeaderLine: header.line}
	for _, r := range rows {
		if !layout.isData(r) {
			continue
		}

		if layout.fits(r) {
			layout.Sample = append(layout.Sample, r.cells[:len(layout.Header)])
		} else {
			layout.Ragged++
		}
	}
	return layout
}

// filledRows returns the rows of the head that are not blank.
func filledRows(head []byte, delimiter rune) []row {
	var rows []row
	reader := newCSVReader(bytes.NewReader(head), delimiter)
	for {
		r, err := readRow(reader)
		if err != nil {
			return rows
		}
		if r.width > 0 {
			rows = append(rows, r)
		}
	}
}

// usualLength returns the commonest number of cells in a row, and the larger one of a tie.
func usualLength(rows []row) int {
	counts := map[int]int{}
	usual := 0
	for _, r := range rows {
		length := len(r.cells)
		counts[length]++

		tied := counts[length] == counts[usual]
		if counts[length] > counts[usual] || (tied && length > usual) {
			usual = length
		}
	}
	return usual
}

// findHeader returns the fullest row without numbers above the data. A title may
// be padded to the table's width, but fills less of it than the header does.
func findHeader(rows []row) (header row, found bool) {
	usual := usualLength(rows)
	headings := 0
	for _, r := range rows[:min(len(rows), maxTitleRows)] {
		filled := lists.Filter(r.cells, func(cell string) bool { return cell != "" })
		if slices.ContainsFunc(filled, LooksNumeric) {
			// Numbers start the data, unless all that stands above them is too narrow for a header.
			if headings*2 > usual {
				break
			}
			continue
		}

		// A header lacks one cell where only the rows end in a delimiter.
		spansTable := len(r.cells) >= usual-1 && r.width <= usual
		if spansTable && (len(filled) > headings || usual == 1) {
			header = r
			headings = len(filled)
		}
	}
	return header, headings > 0
}
