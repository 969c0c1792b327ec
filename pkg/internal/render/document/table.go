package document

import "slices"

// A Table has a heading for each column, and as many cells in each row. All columns are added before the first row.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// A Column holds text, or numbers, which stand to the right.
type Column struct {
	Name    string
	Numeric bool
	// Label marks a column that says what each row is about. [Document.FitTable] repeats it in each part of a table.
	Label bool
	// Attached keeps the column in the same part as the one before it, as a change stays beside its value.
	Attached bool
}

// A Cell is a value in a table.
type Cell struct {
	Text   string
	Strong bool
	// Tone is the grade or verdict by which the cell is coloured, in a form that has colours.
	Tone string
}

// Text adds columns of text, and returns the table.
func (t *Table) Text(names ...string) *Table {
	for _, name := range names {
		t.Columns = append(t.Columns, Column{Name: name})
	}
	return t
}

// Labels adds columns of text that say what each row is about, and returns the table.
func (t *Table) Labels(names ...string) *Table {
	for _, name := range names {
		t.Columns = append(t.Columns, Column{Name: name, Label: true})
	}
	return t
}

// Numbers adds columns of numbers, and returns the table.
func (t *Table) Numbers(names ...string) *Table {
	for _, name := range names {
		t.Columns = append(t.Columns, Column{Name: name, Numeric: true})
	}
	return t
}

// KeepTogether makes [Document.FitTable] shorten the table's text where it would otherwise split the table.
func (t *Table) KeepTogether() {
	for i := range t.Columns {
		t.Columns[i].Attached = true
	}
}

// Add adds a row, which is filled up with empty cells. It panics if there are more cells than columns.
func (t *Table) Add(cells ...Cell) {
	empty := make([]Cell, len(t.Columns)-len(cells))
	row := append(slices.Clip(cells), empty...)
	t.Rows = append(t.Rows, row)
}

// Cells makes plain cells.
func Cells(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}
