package sacct

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// A table is sacct's output in any of its layouts.
type table struct {
	header func(names []string, mark sheet.Mark, line int) error
	row    func(cells []string, line int)
	bad    func(line int, cause string)
}

var (
	submitHeading = regexp.MustCompile(`(?i)\b(?:submit|submission[_ ]time|time ?stamp)\b`)
	dashes        = regexp.MustCompile(`-+`)
	errNoHeader   = errors.New("found no header with a Submit column; run sacct with `--format=JobID,Submit,ElapsedRaw,NCPUS,NNodes` and without -n")
)

func (t *table) read(content *source.Content, limits source.Limits) error {
	var heading []byte
	for line := range bytes.Lines(content.Head()) {
		// A title or a pasted command may name the column too, so the last such line before the data counts.
		if heading != nil && !submitHeading.Match(line) && bytes.ContainsAny(line, "0123456789") {
			break
		} else if submitHeading.Match(line) {
			heading = line
		}
	}
	switch {
	case heading == nil:
		return errNoHeader
	case bytes.ContainsAny(heading, ",;\t") && !bytes.Contains(heading, []byte("|")):
		return t.readDelimited(content, limits)
	}
	return t.readLines(content, limits, strings.TrimSpace(string(heading)))
}

func (t *table) readDelimited(content *source.Content, limits source.Limits) error {
	layout := sheet.Sniff(content.Head())
	if layout == nil {
		return errNoHeader
	}
	if err := t.header(layout.Header, layout.WholeDecimal(), layout.HeaderLine); err != nil {
		return err
	}
	return layout.Rows(content, limits, func(cells []string, line int) error {
		t.row(cells, line)
		return nil
	}, func(line int, _ string) { t.bad(line, wrongWidth) })
}

const wrongWidth = "wrong number of fields"

// readLines reads pipes, which have no quoting, and fixed widths.
func (t *table) readLines(content *source.Content, limits source.Limits, heading string) error {
	split := strings.Fields
	if strings.Contains(heading, "|") {
		split = func(text string) []string { return strings.Split(text, "|") }
	}
	var names []string
	return source.Lines(content, limits, func(raw []byte, line int) error {
		text := string(raw)
		switch trimmed := strings.TrimSpace(strings.TrimPrefix(text, source.BOM)); {
		case trimmed == heading && names == nil:
			names = split(trimmed)
			return t.header(names, '.', line)
		case names == nil || trimmed == heading || strings.Trim(trimmed, "| ") == "":
		case strings.Trim(trimmed, "- ") == "":
			spans := dashes.FindAllStringIndex(text, -1)
			split = func(text string) []string { return cut(text, spans) }
		default:
			if cells := split(text); len(cells) == len(names) {
				t.row(cells, line)
			} else {
				t.bad(line, wrongWidth)
			}
		}
		return nil
	})
}

// cut takes a row's cells from under the ruler. A number that is too long for its column pushes the rest along.
func cut(text string, spans [][]int) []string {
	cells, shift := make([]string, len(spans)), 0
	for i, span := range spans {
		start, end := span[0]+shift, span[1]+shift
		for end < len(text) && text[end] != ' ' {
			end, shift = end+1, shift+1
		}
		cells[i] = text[min(start, len(text)):min(end, len(text))]
	}
	return cells
}
