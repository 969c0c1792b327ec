package document

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
)

// This file shortens the text of a table that is too wide, and keeps different texts different.

const (
	ellipsis = "…"
	// wordEnds are the characters after which a shared start may be cut off.
	wordEnds = " ./_-:,"
	// minSharedStart is the length from which a shared start is worth a note below the table.
	minSharedStart = 10
	// minRestLength is how much the longest label keeps when a shared start is cut off.
	minRestLength = 4
	// minNarrowedWidth is the least width that still leaves something to read.
	minNarrowedWidth = 8
)

// dropSharedStarts takes off the words with which all the labels of a column start. The line says what they were.
func (t *Table) dropSharedStarts() Line {
	var note Line
	for _, column := range t.labelColumns() {
		texts := t.texts(column)
		start := dispensableStart(texts)
		if len(texts) < 2 || len(start) < minSharedStart {
			continue
		}

		for _, row := range t.Rows {
			row[column].Text = ellipsis + strings.TrimPrefix(row[column].Text, start)
		}
		note = note.Then("Each %s starts with ", t.Columns[column].Name)
		note = append(note, Span{Text: start, Style: Code}).Then(". ")
	}
	return note
}

// texts returns the different texts of a column.
func (t *Table) texts(column int) []string {
	return lists.Distinct(lists.Map(t.Rows, func(row []Cell) string { return row[column].Text }))
}

// sharedStart returns the whole words with which all the texts start.
func sharedStart(texts []string) string {
	prefix := settings.CommonPrefix(texts)
	return prefix[:strings.LastIndexAny(prefix, wordEnds)+1]
}

// dispensableStart is the shared start, less the words that keep the rest readable: "chat-1b" says more than "1b".
func dispensableStart(texts []string) string {
	longest := 0
	for _, text := range texts {
		longest = max(longest, len(text))
	}

	start := sharedStart(texts)
	for start != "" && longest-len(start) < minRestLength {
		start = sharedStart([]string{start[:len(start)-1]})
	}
	return start
}

// narrow makes some columns fit the room together. The widest give way first, down to the least width.
func (t *Table) narrow(columns []int, room, leastWidth int) {
	widths := lists.Map(columns, t.columnWidth)
	widthAt := func(limit int) int {
		total := 0
		for _, width := range widths {
			total += min(width, limit) + cellMargin
		}
		return total
	}

	limit := max(room, leastWidth)
	for limit > leastWidth && widthAt(limit) > room {
		limit--
	}

	names := lists.Map(columns, func(column int) string { return t.Columns[column].Name })
	shortNames := shortenApart(lists.Distinct(names), limit)
	for i, column := range columns {
		if widths[i] > limit {
			t.Columns[column].Name = shortNames[names[i]]
			t.narrowColumn(column, limit)
		}
	}
}

func (t *Table) narrowColumn(column, width int) {
	const asterisks = len("****")
	if slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[column].Strong }) {
		width -= asterisks
	}

	short := shortenApart(t.texts(column), width)
	for _, row := range t.Rows {
		row[column].Text = short[row[column].Text]
	}
}

// shortenApart gives each of some different texts a form that fits the width, and that no other has.
func shortenApart(texts []string, width int) map[string]string {
	short := map[string]string{}
	for _, text := range texts {
		short[text] = cutToWidth(text, width)
	}
	shortForm := func(text string) string { return short[text] }

	// Texts that differ only in the middle keep that, in place of the start that they share.
	for _, alike := range lists.Partition(texts, shortForm) {
		start := sharedStart(alike)
		if len(alike) == 1 || start == "" {
			continue
		}
		for _, text := range alike {
			short[text] = cutToWidth(ellipsis+strings.TrimPrefix(text, start), width)
		}
	}

	// Whatever still looks alike is numbered.
	number := 0
	for _, alike := range lists.Partition(texts, shortForm) {
		if len(alike) == 1 {
			continue
		}
		for _, text := range alike {
			number++
			suffix := fmt.Sprintf(" (%d)", number)
			short[text] = cutToWidth(text, width-len(suffix)) + suffix
		}
	}
	return short
}

// cutToWidth cuts the middle out of text that is wider in Markdown than the width.
func cutToWidth(text string, width int) string {
	short := text
	for length := width; length > 0 && Width(escape(short)) > width; length-- {
		short = phrase.Shorten(text, length)
	}
	return short
}
