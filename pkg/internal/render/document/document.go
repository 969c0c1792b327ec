// Package document takes a report's headings, sentences, lists and tables, and gives them as Markdown. A [Document]
// holds text and never markup, so that each form of it, of which HTML is the other, escapes users' names in one place.
//
// Start reading at [Document], and then at [Document.Markdown]. fit.go keeps tables within the page's width.
package document

// A Document is blocks in order.
type Document []Block

// A Block is one part of a document: a heading, a paragraph, a list or a table. Only the fields of one are set.
type Block struct {
	Heading string
	// Level is that of the heading: 1 for a title, 2 for a section within it, and so on.
	Level int

	Paragraph Line
	List      []Line
	Table     *Table
}

// Heading adds a heading; level 1 is the title.
func (d *Document) Heading(level int, text string) {
	*d = append(*d, Block{Heading: text, Level: level})
}

// Paragraph adds a paragraph, unless it is empty.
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

// Table adds a table as it is. [Document.FitTable] makes it fit the page.
func (d *Document) Table(t *Table) {
	*d = append(*d, Block{Table: t})
}
