package loadtest

import (
	"bytes"
	"slices"

	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
)

// Every file of a scan may be tried here, so only its first bytes are searched.
const (
	// lineWindow is enough to show what a line of operations holds.
	lineWindow = 1024
	// headerWindow is enough to reach a table's header, or the first keys of a report.
	headerWindow = 2048
)

// A layout says which tool wrote a file, and in which form.
type layout struct {
	tool *tool
	// table describes the columns of a CSV file. It is nil for JSON.
	table *sheet.Layout
	// headless says that the table has no header, and has its numbers as the tool wrote them.
	headless bool
}

// IsOperations reports whether a file starts like a load tool's list of operations, or of their totals.
func IsOperations(head []byte) bool {
	if recognise(head) != nil {
		return true
	}

	isJSON := bytes.HasPrefix(head, []byte("{"))
	return !isJSON && isLocustHistory(head)
}

// recognise returns the layout of a file that starts with head, or nil if no known tool wrote it.
func recognise(head []byte) *layout {
	start := bytes.TrimLeft(head, " \t\r\n[")
	if bytes.HasPrefix(start, []byte("{")) {
		return recogniseJSON(start)
	}

	if table := vegetaTable(head); table != nil {
		return &layout{tool: vegetaTool, table: table, headless: true}
	}
	return recogniseHeader(head)
}

// recogniseJSON searches for keys as text, since a first line can be too long to parse from the head.
func recogniseJSON(start []byte) *layout {
	start = firstBytes(start, lineWindow)
	for _, t := range tools {
		if t.isJSON != nil && t.isJSON(start) {
			return &layout{tool: t}
		}
	}
	return nil
}

// recogniseHeader finds the tool whose columns are all in the header of a table.
func recogniseHeader(head []byte) *layout {
	lower := bytes.ToLower(firstBytes(head, headerWindow))
	for _, t := range tools {
		if t.columns == nil || !hasAll(lower, t.headerHint) {
			continue
		}

		table := sheet.Sniff(head)
		if table != nil && hasColumns(table, t.columns) {
			return &layout{tool: t, table: table}
		}
	}
	return nil
}

// whyUnknown returns the error for a file that was not recognised.
// If the file is some other output of a known tool, the error says what to do.
func whyUnknown(head []byte) error {
	for _, t := range tools {
		if err := t.nearMiss(head); err != nil {
			return err
		}
	}
	if err := locustNearMiss(head); err != nil {
		return err
	}
	return scan.NotResult("it is no InterUSS report, nor the operations of k6, vegeta or JMeter, " +
		"nor Locust's history, nor lines with t0, t1, ok and load")
}

func hasColumns(table *sheet.Layout, names []string) bool {
	isMissing := func(name string) bool { return table.Column(name) < 0 }
	return !slices.ContainsFunc(names, isMissing)
}

// hasAll reports whether the text contains every one of the parts.
func hasAll(text []byte, parts ...string) bool {
	for _, part := range parts {
		if !bytes.Contains(text, []byte(part)) {
			return false
		}
	}
	return true
}

// hasQuoted reports whether the text contains every one of the words in double quotes.
func hasQuoted(text []byte, words ...string) bool {
	for _, word := range words {
		// JSON is full of quotes, so the search for the bare word is much the faster, and goes first.
		if !hasAll(text, word) || !hasAll(text, `"`+word+`"`) {
			return false
		}
	}
	return true
}

// firstBytes returns at most n bytes from the start of the text.
func firstBytes(text []byte, n int) []byte {
	return text[:min(len(text), n)]
}
