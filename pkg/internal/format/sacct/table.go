package sacct

import (
	"bytes"
	"errors"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// wrongWidth is why a row is skipped that has more or fewer cells than the header.
const wrongWidth = "wrong number of fields"

var errNoHeader = errors.New("found no header with a Submit column; " +
	"run sacct with `--format=JobID,Submit,ElapsedRaw,NCPUS,NNodes` and without -n")

// readTable gives the log the header and the rows of sacct's output, in any of its layouts.
func readTable(content *source.Content, limits source.Limits, log *jobLog) error {
	if sheet.IsUnmarkedUTF16(content.Head()) {
		return sheet.ErrUnmarkedUTF16
	}
	header, err := findHeader(content.Head())
	if err != nil {
		return err
	}

	hasPipes := strings.Contains(header, "|")
	if !hasPipes && strings.ContainsAny(header, ",;\t") {
		return readCSV(content, limits, log)
	}

	table := &textTable{log: log, header: strings.TrimSpace(header), hasPipes: hasPipes}
	return source.ReadLines(content, limits, source.LineOptions{}, table.readLine)
}

var submitHeading = parse.NewPattern(`(?i)\b(?:submit|submission[_ ]time|time ?stamp)\b`)

// findHeader returns the line that names the columns. A title or a pasted command
// may name the submit column too, so the last such line before the data counts.
func findHeader(head []byte) (string, error) {
	var lines []string
	keep := func(line source.Line) error {
		lines = append(lines, line.Text)
		return nil
	}
	if err := source.ReadLines(bytes.NewReader(head), source.DefaultLimits(), source.LineOptions{}, keep); err != nil {
		return "", err
	}

	header := ""
	for _, line := range lines {
		if submitHeading().MatchString(line) {
			header = line
		} else if header != "" && strings.ContainsAny(line, "0123456789") {
			break // the data has begun
		}
	}
	if header == "" {
		return "", errNoHeader
	}
	return header, nil
}

// readCSV reads a log that has been through a spreadsheet or a script.
func readCSV(content *source.Content, limits source.Limits, log *jobLog) error {
	layout := sheet.Sniff(content.Head())
	if layout == nil {
		return errNoHeader
	}
	if err := log.readHeader(layout.Header, layout.WholeDecimal(), layout.HeaderLine); err != nil {
		return err
	}

	readRow := func(cells []string, line int) error {
		log.readRow(cells, line)
		return nil
	}
	skipRow := func(line int, _ string) { log.skip(line, wrongWidth) }
	return layout.Rows(content, limits, readRow, skipRow)
}

// A textTable reads sacct's own layouts: with pipes, which have no quoting, and in fixed widths.
type textTable struct {
	log      *jobLog
	header   string
	hasPipes bool

	// width is the number of columns. It is 0 until the header has been met.
	width int
	// spans are where the columns start and end, if a ruler of dashes has shown that.
	spans [][]int
}

var dashes = parse.NewPattern(`-+`)

func (t *textTable) readLine(line source.Line) error {
	trimmed := strings.TrimSpace(line.Text)
	if t.width == 0 {
		if trimmed != t.header {
			return nil
		}
		names := t.split(trimmed)
		t.width = len(names)
		return t.log.readHeader(names, '.', line.Number)
	}

	// The header comes again where logs were joined.
	isBlank := strings.Trim(trimmed, "| ") == ""
	if isBlank || trimmed == t.header {
		return nil
	}

	isRuler := strings.Trim(trimmed, "- ") == ""
	if isRuler {
		t.spans = dashes().FindAllStringIndex(line.Text, -1)
		return nil
	}

	cells := t.split(line.Text)
	if len(cells) == t.width {
		t.log.readRow(cells, line.Number)
	} else {
		t.log.skip(line.Number, wrongWidth)
	}
	return nil
}

func (t *textTable) split(text string) []string {
	switch {
	case t.spans != nil:
		return cutAtSpans(text, t.spans)
	case t.hasPipes:
		return strings.Split(text, "|")
	}
	return strings.Fields(text)
}
