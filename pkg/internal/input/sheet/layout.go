// Package sheet reads CSV and its relatives as spreadsheets and people save
// them: with any delimiter, a title above the header, blank rows and padding.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/input/source"
)

// A Layout is what the start of a file shows of its table.
type Layout struct {
	Delimiter rune
	// Header holds the trimmed headings, which stand on line HeaderLine.
	Header     []string
	HeaderLine int
	// Sample holds the first rows that have the header's width; Ragged counts the others.
	Sample [][]string
	Ragged int
	// open lets rows go on beyond the header.
	open bool
}

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 20

// Sniff finds the table in the head of a file. It returns nil if there is no header.
func Sniff(head []byte) *Layout {
	if len(head) == source.HeadSize {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}
	var best *Layout
	score := func(l *Layout) int {
		if len(l.Header) == 1 {
			return 0
		}
		return (1+len(l.Sample))*1000 + len(l.Header)
	}
	for _, delimiter := range ",;\t|" {
		if best != nil && !bytes.ContainsRune(head, delimiter) {
			continue
		}
		if layout := sniffWith(head, delimiter); layout != nil && (best == nil || score(layout) > score(best)) {
			best = layout
		}
	}
	return best
}

func newReader(r io.Reader, delimiter rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = delimiter, -1, true
	reader.TrimLeadingSpace = delimiter != '\t'
	return reader
}

// tidy trims the cells, and returns how many there are up to the last that is filled.
func tidy(cells []string) (width int) {
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(strings.TrimPrefix(source.ToUTF8(cell), source.BOM)); cells[i] != "" {
			width = i + 1
		}
	}
	return width
}

func sniffWith(head []byte, delimiter rune) *Layout {
	type row struct {
		cells       []string
		width, line int
	}
	var rows []row
	counts, usual := map[int]int{}, 0
	for reader := newReader(bytes.NewReader(head), delimiter); ; {
		cells, err := reader.Read()
		if err != nil {
			break
		}
		line, _ := reader.FieldPos(0)
		if width := tidy(cells); width > 0 {
			rows = append(rows, row{cells, width, line})
			if counts[len(cells)]++; counts[len(cells)] > counts[usual] || counts[len(cells)] == counts[usual] && len(cells) > usual {
				usual = len(cells)
			}
		}
	}
	var layout *Layout
	filled := 0
	for _, r := range rows[:min(len(rows), maxTitleRows)] {
		names := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
		numeric := slices.ContainsFunc(names, LooksNumeric)
		if numeric && layout != nil && filled*2 > usual {
			break
		}
		// A title may be padded to the table's width, but fills less of it than the header.
		if !numeric && len(r.cells) >= usual-1 && r.width <= usual && (len(names) > filled || usual == 1) {
			layout, filled = &Layout{Delimiter: delimiter, Header: r.cells[:r.width], HeaderLine: r.line}, len(names)
		}
	}
	if layout == nil {
		return nil
	}
	for _, r := range rows {
		switch {
		case r.line <= layout.HeaderLine || layout.passesOver(r.cells):
		case len(r.cells) >= len(layout.Header) && r.width <= len(layout.Header):
			layout.Sample = append(layout.Sample, r.cells[:len(layout.Header)])
		default:
			layout.Ragged++
		}
	}
	return layout
}

// passesOver reports whether a row is a comment, or the header again where files were joined.
func (l *Layout) passesOver(cells []string) bool {
	if len(cells) < len(l.Header) || len(l.Header) == 1 || tidy(cells) == 1 {
		return strings.HasPrefix(cells[0], "#") && !strings.HasSuffix(cells[0], "!") && cells[0] != "#N/A" || slices.Equal(cells, l.Header)
	}
	return slices.Equal(cells[:len(l.Header)], l.Header)
}

// Column is [Find] in the header.
func (l *Layout) Column(names ...string) int { return Find(l.Header, names...) }

var wordBreaks = strings.NewReplacer(" ", "", "_", "")

// Find returns the index of the first of the names that is a heading, however its words are cased and parted, or -1.
func Find(headings []string, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(headings, func(heading string) bool {
			return strings.EqualFold(wordBreaks.Replace(heading), wordBreaks.Replace(name))
		}); i >= 0 {
			return i
		}
	}
	return -1
}

// Rows reads the file from its start. It calls visit with each row below the
// header, which is valid until visit returns, and bad for each of another width.
func (l *Layout) Rows(r io.Reader, limits source.Limits, visit func(cells []string, line int) error, bad func(line int, cause string)) error {
	bounded := &rowLimit{source: r, limit: limits.Value}
	reader := newReader(bounded, l.Delimiter)
	reader.ReuseRecord = true
	for line := 0; ; {
		cells, err := reader.Read()
		if errors.Is(err, errLongRow) {
			return &source.LineError{Line: line + 1, Message: fmt.Sprintf("the row is longer than %d bytes; raise --max-value if that is right", limits.Value)}
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		bounded.read = 0
		line, _ = reader.FieldPos(0)
		switch width := tidy(cells); {
		case line <= l.HeaderLine || width == 0 || l.passesOver(cells):
		case len(cells) < len(l.Header) && strings.Contains(cells[len(cells)-1], "\n"):
			bad(line, "a quote is not closed, and takes in the rows after it")
		case len(cells) < len(l.Header) || width > len(l.Header) && !l.open:
			bad(line, fmt.Sprintf("the row has %d fields, and the header %d", len(cells), len(l.Header)))
		default:
			if err := visit(cells[:len(l.Header)], line); err != nil {
				return err
			}
		}
	}
}

var errLongRow = errors.New("row too long")

type rowLimit struct {
	source      io.Reader
	read, limit int64
}

func (r *rowLimit) Read(buf []byte) (int, error) {
	if r.read > r.limit+int64(len(buf)) {
		return 0, errLongRow
	}
	n, err := r.source.Read(buf)
	r.read += int64(n)
	return n, err
}

// Headless gives names to the columns of a file that has no header. Its first
// row, at start, says how many there are, and those beyond the names have none.
func Headless(head []byte, start int, names []string) *Layout {
	layout := &Layout{Delimiter: ',', HeaderLine: bytes.Count(head[:start], []byte{'\n'})}
	head = head[start:]
	if i := bytes.IndexAny(head, ",;\t"); i >= 0 {
		layout.Delimiter = rune(head[i])
	}
	first, _ := newReader(bytes.NewReader(head), layout.Delimiter).Read() // Rows reports what is wrong
	layout.Header, layout.open = names[:max(1, min(len(first), len(names)))], true
	return layout
}
