package sheet

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/input/source"
)

// delimiters are tried in this order, and of two that fit equally well the first wins.
const delimiters = ",;\t|"

// Open finds the table at the start of a text, which it reads as far as it takes to
// see several rows, however wide. It returns a nil layout if there is no header. The
// reader gives the text from its start again.
func Open(text io.Reader, limits source.Limits) (*Layout, io.Reader, error) {
	const wantedLines = 2 * maxTitleRows

	var head bytes.Buffer
	lines := 0
	for lines < wantedLines && int64(head.Len()) <= limits.Value {
		start := head.Len()
		_, err := io.CopyN(&head, text, source.HeadSize)
		if err == io.EOF {
			return sniffWhole(head.Bytes()), &head, nil
		}
		if err != nil {
			return nil, nil, err
		}
		lines += bytes.Count(head.Bytes()[start:], []byte{'\n'})
	}
	return sniffWhole(wholeLines(head.Bytes())), io.MultiReader(&head, text), nil
}

// Sniff finds the table in the head of a file. It returns nil if there is no header.
func Sniff(head []byte) *Layout {
	if len(head) == source.HeadSize {
		head = wholeLines(head)
	}
	return sniffWhole(head)
}

// wholeLines cuts off the start of a row that a full head may end in.
func wholeLines(head []byte) []byte { return head[:bytes.LastIndexByte(head, '\n')+1] }

func sniffWhole(head []byte) *Layout {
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

	if best == nil || !best.isListOfText() {
		return best
	}
	if bySpaces := sniffSpaces(head); bySpaces != nil {
		return bySpaces
	}

	// This is one of the rows of a table that has no header, taken whole or mostly empty.
	isMisplaced := best.HeaderLine > 1 && best.Ragged > len(best.Sample)
	if isMisplaced || strings.ContainsAny(best.Header[0], delimiters) {
		return nil
	}
	return best
}

// isListOfText reports whether the table has one column, and that holds more than numbers.
func (l *Layout) isListOfText() bool {
	return len(l.Header) == 1 && !slices.ContainsFunc(l.Sample, func(row []string) bool { return LooksNumeric(row[0]) })
}

// sniffSpaces finds a table whose columns are parted by spaces. Any text has those, so
// the header must be the first line, and every row must fit it.
func sniffSpaces(head []byte) *Layout {
	// Counting the words of two lines rules out most texts quickly. R leaves out one heading.
	first, rest, _ := bytes.Cut(head, []byte{'\n'})
	second, _, _ := bytes.Cut(rest, []byte{'\n'})
	if len(bytes.Fields(first)) < 2 || len(bytes.Fields(second)) < len(bytes.Fields(first)) {
		return nil
	}

	layout := sniffWith(head, ' ')
	if layout == nil || layout.HeaderLine != 1 || layout.Ragged > 0 || len(layout.Sample) == 0 {
		return nil
	}
	return layout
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
	layout := &Layout{Delimiter: delimiter}
	index := -1
	if delimiter == '|' {
		index = findMarkdownHeader(rows)
		layout.isMarkdown = index >= 0
	}
	if !layout.isMarkdown {
		rows = slices.DeleteFunc(rows, row.isRule)
		index = findHeader(rows)
	}
	if index < 0 {
		return nil
	}

	header := rows[index]
	layout.Header = header.cells[:header.width]
	layout.HeaderLine = header.line

	below := rows[index+1:]
	layout.takeUnits(below)
	layout.takeRowNames(head, below)

	for _, r := range below {
		if !layout.isData(r) || layout.isProse(r) {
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
