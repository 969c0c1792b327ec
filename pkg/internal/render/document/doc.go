// Package document is a document of headings, sentences, lists and tables, and its form in Markdown.
package document

import (
	"fmt"
	"regexp"
)

// A Style is how a span of text stands out.
type Style string

// The styles.
const (
	Plain  Style = ""
	Strong Style = "strong"
	Code   Style = "code"
)

// A Span is text, never markup.
type Span struct {
	Text  string
	Style Style
}

// A Line is a sentence or more.
type Line []Span

// A Block is one part of a document. Just one of its groups of fields is set.
type Block struct {
	Heading string
	Level   int

	Paragraph Line
	List      []Line
	Table     *Table
}

// A Table has a heading for each column, and as many cells in each row.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// A Column holds numbers, which stand to the right, or text.
type Column struct {
	Name    string
	Numeric bool
}

// A Cell is a value in a table.
type Cell struct {
	Text   string
	Strong bool
	// Tone is a grade or verdict, for a form that has colours.
	Tone string
}

// A Document is blocks in order.
type Document []Block

// Heading adds a heading; level 1 is the title.
func (d *Document) Heading(level int, text string) {
	*d = append(*d, Block{Heading: text, Level: level})
}

// Paragraph adds a paragraph.
func (d *Document) Paragraph(line Line) {
	if len(line) > 0 {
		*d = append(*d, Block{Paragraph: line})
	}
}

// List adds a list, unless it is empty.
func (d *Document) List(items []Line) {
	if len(items) > 0 {
		*d = append(*d, Block{List: items})
	}
}

// Table adds a table.
func (d *Document) Table(t *Table) { *d = append(*d, Block{Table: t}) }

// Text adds columns of text.
func (t *Table) Text(names ...string) *Table {
	for _, name := range names {
		t.Columns = append(t.Columns, Column{Name: name})
	}
	return t
}

// Numbers adds columns of numbers.
func (t *Table) Numbers(names ...string) *Table {
	for _, name := range names {
		t.Columns = append(t.Columns, Column{Name: name, Numeric: true})
	}
	return t
}

// Add adds a row, which is filled up with empty cells.
func (t *Table) Add(cells ...Cell) {
	t.Rows = append(t.Rows, append(cells[:len(cells):len(cells)], make([]Cell, len(t.Columns)-len(cells))...))
}

// Cells makes plain cells.
func Cells(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// Bold makes a line of strong text.
func Bold(text string) Line { return Line{{text, Strong}} }

var command = regexp.MustCompile("`((?:bx-|--)[^`]*)`")

// Say makes a line in which bx's commands and flags, between backquotes, are code.
func Say(format string, args ...any) Line { return Line(nil).Then(format, args...) }

// Then is Say at the end of a line.
func (l Line) Then(format string, args ...any) Line {
	text, done := fmt.Sprintf(format, args...), 0
	for _, match := range command.FindAllStringSubmatchIndex(text, -1) {
		l = append(l, Span{text[done:match[0]], Plain}, Span{text[match[2]:match[3]], Code})
		done = match[1]
	}
	return append(l, Span{text[done:], Plain})
}

// String returns the line's text alone.
func (l Line) String() (text string) {
	for _, span := range l {
		text += span.Text
	}
	return text
}
