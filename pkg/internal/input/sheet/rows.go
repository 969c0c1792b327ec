package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/input/source"
)

// Rows reads the file from its start. It calls visit with each row below the
// header, which is valid until visit returns, and bad for each of another width.
func (l *Layout) Rows(
	text io.Reader,
	limits source.Limits,
	visit func(cells []string, line int) error,
	bad func(line int, cause string),
) error {
	limiter := &rowLimiter{source: text, limit: limits.Value}
	buffer := bufio.NewReaderSize(limiter, l.bufferSize(limits))
	reader := newCSVReader(buffer, l.Delimiter)
	reader.ReuseRecord = true
	passed := bypass{shortcut: l.shortcut, looksAhead: l.looksAhead, buffer: buffer}

	recent := history{cellsOf: l.cellsOf}
	lastLine := 0
	proseLine := 0
	for {
		if l.shortcut != nil {
			lastLine += passed.takeLines(&recent)
		}

		start := reader.InputOffset()
		r, err := readRow(reader)
		r.line += passed.lines
		switch {
		case err == io.EOF:
			return nil
		case errors.Is(err, errLongRow):
			message := fmt.Sprintf("the row is longer than %d bytes; raise --max-value if that is right", limits.Value)
			return &source.LineError{Line: lastLine + 1, Message: message}
		case err != nil:
			return err
		}
		limiter.startRow()
		lastLine = r.line

		if !l.isData(r) {
			continue
		}
		if l.isProse(r) {
			proseLine = r.line
			continue
		}
		if proseLine > 0 {
			return &source.LineError{Line: proseLine, Message: SecondTable}
		}
		if !l.fits(r) {
			bad(r.line, l.whyUnfit(r))
			continue
		}

		cells := r.cells[:len(l.Header)]
		isOpenEnded := len(r.cells) == len(cells) && limiter.endsWithoutBreak(reader.InputOffset()+passed.bytes)
		if isOpenEnded && l.cutMark != 0 && recent.seemsCut(cells, l.cutMark) {
			bad(r.line, whyCut(cells))
			continue
		}

		recent.add(cells)
		if err := visit(cells, r.line); err != nil {
			return err
		}
		passed.show(reader.InputOffset() - start)
	}
}

// A row is one record of a table, with its cells trimmed.
type row struct {
	cells []string
	// width counts the cells up to the last that is filled.
	width int
	// line is where the row starts.
	line int
}

// newCSVReader returns a reader that accepts rows of any length, stray quotes and padding.
func newCSVReader(r io.Reader, delimiter rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = delimiter
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	// Trimming would take a tab for padding, and so lose empty cells.
	reader.TrimLeadingSpace = delimiter != '\t'
	return reader
}

func readRow(reader *csv.Reader) (row, error) {
	cells, err := reader.Read()
	if err != nil {
		return row{}, err
	}

	r := row{cells: cells}
	r.line, _ = reader.FieldPos(0)
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if reader.Comma == '|' {
			cells[i] = withoutEmphasis(cells[i])
		}
		if cells[i] != "" {
			r.width = i + 1
		}
	}
	return r, nil
}

// withoutEmphasis takes Markdown's marks for bold text and code from around a cell.
func withoutEmphasis(cell string) string {
	for _, mark := range [...]string{"**", "`"} {
		inner, isMarked := strings.CutPrefix(cell, mark)
		if isMarked && strings.HasSuffix(inner, mark) {
			cell = strings.TrimSuffix(inner, mark)
		}
	}
	return cell
}

// ruleCharacters are those that a line is drawn with.
const ruleCharacters = "-=:+ "

// isRule reports whether a row is a drawn line, such as that below the header of a Markdown table, or a code fence.
func (r row) isRule() bool {
	// Nearly every row shows by its last character that it is none.
	last := r.cells[len(r.cells)-1]
	if len(r.cells) > 1 && last != "" && !strings.ContainsRune(ruleCharacters, rune(last[len(last)-1])) {
		return false
	}

	if len(r.cells) == 1 && strings.HasPrefix(r.cells[0], "```") {
		return true
	}
	if len(r.cells) == 1 && r.cells[0] == "-" {
		// This is a missing value.
		return false
	}
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Trim(cell, ruleCharacters) != "" })
}

// isData reports whether a row stands below the header and is not blank, a rule, a
// comment, or the header again where files were joined.
func (l *Layout) isData(r row) bool {
	if r.line <= l.HeaderLine || r.width == 0 || r.isRule() {
		return false
	}

	// A row that fills the table is data even if it starts with "#".
	columns := len(l.Header)
	if len(r.cells) < columns || columns == 1 || r.width == 1 {
		return (l.isMarkdown || !isComment(r.cells[0])) && !slices.Equal(r.cells, l.Header)
	}
	return !slices.Equal(r.cells[:columns], l.Header)
}

// SecondTable is the fault of a file whose rows go on under another heading.
const SecondTable = "a second table starts here; give each table a file of its own"

// isProse reports whether a row is the text of a document, below its table.
func (l *Layout) isProse(r row) bool { return l.isMarkdown && len(r.cells) == 1 }

// isComment tells a comment from a spreadsheet's error value, such as "#DIV/0!".
func isComment(cell string) bool {
	isErrorValue := strings.HasSuffix(cell, "!") || cell == "#N/A"
	return strings.HasPrefix(cell, "#") && !isErrorValue
}

// fits reports whether a row has a cell for each heading, and no filled cell beyond them.
func (l *Layout) fits(r row) bool {
	columns := len(l.Header)
	return len(r.cells) >= columns && (r.width <= columns || l.allowsExtraCells)
}

func (l *Layout) whyUnfit(r row) string {
	last := r.cells[len(r.cells)-1]
	if len(r.cells) < len(l.Header) && strings.Contains(last, "\n") {
		return "a quote is not closed, and takes in the rows after it"
	}
	return fmt.Sprintf("the row has %d fields, and the header %d", len(r.cells), len(l.Header))
}

var errLongRow = errors.New("row too long")

// A rowLimiter fails once too much has been read for one row, which csv.Reader would hold whatever its size.
type rowLimiter struct {
	source io.Reader
	limit  int64
	read   int64

	// total counts all the bytes so far, of which lastByte is the last.
	total    int64
	lastByte byte
}

// endsWithoutBreak reports whether the row that ends at an offset has no line end, as only a file's last can.
func (l *rowLimiter) endsWithoutBreak(offset int64) bool {
	return offset == l.total && l.lastByte != '\n'
}

func (l *rowLimiter) startRow() { l.read = 0 }

func (l *rowLimiter) Read(buf []byte) (int, error) {
	// The csv.Reader reads ahead, so up to one buffer may belong to later rows.
	if l.read > l.limit+int64(len(buf)) {
		return 0, errLongRow
	}

	n, err := l.source.Read(buf)
	l.read += int64(n)
	l.total += int64(n)
	if n > 0 {
		l.lastByte = buf[n-1]
	}
	return n, err
}
