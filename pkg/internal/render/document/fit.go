package document

import (
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// PageWidth is the most terminal columns that a fitted table takes in Markdown.
const PageWidth = 120

// Absent stands in a cell whose value is missing.
const Absent = "–"

const (
	// maxLabelsWidth is how much of the page the labels of a table that is too wide should take.
	maxLabelsWidth = 76
	// minSqueezedWidth is how far they are shortened to keep a table in one piece.
	minSqueezedWidth = 56
	// minLabelsWidth is how much they keep, however wide the values are.
	minLabelsWidth = 48
	// shortLabelWidth is the width up to which a label is only shortened if nothing else helps.
	shortLabelWidth = 28
	// cellMargin is the bar and the two spaces that each cell takes besides its text.
	cellMargin = 3
	// closingBar ends each row.
	closingBar = 1
)

// FitTable adds a table so that it fits the page. It leaves out the columns that
// are empty, shortens labels that are too long, and spreads the other columns over
// as few tables as hold them. Each of those repeats the labels. It leaves t as it is.
func (d *Document) FitTable(t *Table) {
	t = t.pick(t.filledColumns())
	if len(t.Columns) == 0 {
		return
	}
	if t.Fits() {
		d.Table(t)
		return
	}

	notes := t.dropSharedStarts()
	t = t.squeezedIfEnough()

	// Measuring a column reads all its cells, so the values are measured once.
	sets := t.valueSets()
	widths := lists.Map(sets, t.widthOf)
	t.narrowLabels(widths)
	widths = t.narrowValues(sets, widths)
	for _, part := range t.split(sets, widths) {
		d.Table(part)
	}
	d.Paragraph(notes)
}

// FitTableByLabels adds a table whose values must be read together and in full, so that only its labels give way.
// If even that is not enough, it is [Document.FitTable].
func (d *Document) FitTableByLabels(t *Table) {
	narrowed := t.pick(t.filledColumns())
	var notes Line
	if !narrowed.Fits() {
		notes = narrowed.dropSharedStarts()
		narrowed.narrow(narrowed.labelColumns(), narrowed.roomForLabels(), 2*minNarrowedWidth)
	}

	if !narrowed.Fits() {
		d.FitTable(t)
		return
	}
	d.FitTable(narrowed)
	d.Paragraph(notes)
}

// Fits reports whether the table fits the page once its empty columns are left out.
func (t *Table) Fits() bool {
	return t.fitWithin(t.filledColumns(), PageWidth-closingBar)
}

// fitWithin reports whether some columns take at most the room. It measures no more of them than it must.
func (t *Table) fitWithin(columns []int, room int) bool {
	for _, column := range columns {
		room -= t.columnWidth(column) + cellMargin
		if room < 0 {
			return false
		}
	}
	return true
}

// Without returns a copy of the table that lacks the columns with the given names.
func (t *Table) Without(names ...string) *Table {
	isKept := func(column int) bool { return !slices.Contains(names, t.Columns[column].Name) }
	return t.pick(lists.Filter(lists.Indexes(t.Columns), isKept))
}

// WithoutConstantLabels takes out those of the named labels that are the same in each of several rows.
// It returns them as settings.
func (t *Table) WithoutConstantLabels(names []string) (*Table, record.Fields) {
	var kept []int
	var constant record.Fields
	for i, column := range t.Columns {
		if column.Label && slices.Contains(names, column.Name) && t.isConstant(i) {
			constant.Set(column.Name, record.Text(t.Rows[0][i].Text))
		} else {
			kept = append(kept, i)
		}
	}

	if len(constant) == 0 {
		return t, nil
	}
	return t.pick(kept), constant
}

func (t *Table) isConstant(column int) bool {
	if len(t.Rows) < 2 || t.Rows[0][column].isBlank() {
		return false
	}
	return !slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[column].Text != t.Rows[0][column].Text })
}

func (t *Table) filledColumns() []int {
	return lists.Filter(lists.Indexes(t.Columns), t.saysSomething)
}

func (c Cell) isBlank() bool {
	return c.Text == "" || c.Text == Absent
}

func (t *Table) saysSomething(column int) bool {
	return slices.ContainsFunc(t.Rows, func(row []Cell) bool { return !row[column].isBlank() })
}

// pick returns a copy of the table that has only the given columns.
func (t *Table) pick(columns []int) *Table {
	picked := &Table{Columns: lists.Map(columns, func(i int) Column { return t.Columns[i] })}
	for _, row := range t.Rows {
		picked.Rows = append(picked.Rows, lists.Map(columns, func(i int) Cell { return row[i] }))
	}
	return picked
}

// columnWidth is the width of a column's widest text in Markdown.
func (t *Table) columnWidth(column int) int {
	width := max(minColumnWidth, Width(escape(t.Columns[column].Name)))
	for _, row := range t.Rows {
		width = max(width, Width(row[column].markdown()))
	}
	return width
}

// widthOf is the room that some columns take, with their margins.
func (t *Table) widthOf(columns []int) int {
	width := 0
	for _, column := range columns {
		width += t.columnWidth(column) + cellMargin
	}
	return width
}

func (t *Table) labelColumns() []int {
	return lists.Filter(lists.Indexes(t.Columns), func(i int) bool { return t.Columns[i].Label })
}

func (t *Table) valueColumns() []int {
	return lists.Filter(lists.Indexes(t.Columns), func(i int) bool { return !t.Columns[i].Label })
}

// valueSets returns the columns that are no labels, in the sets that must stay in one table.
func (t *Table) valueSets() [][]int {
	var sets [][]int
	for _, column := range t.valueColumns() {
		if t.Columns[column].Attached && len(sets) > 0 {
			last := len(sets) - 1
			sets[last] = append(sets[last], column)
		} else {
			sets = append(sets, []int{column})
		}
	}
	return sets
}

// roomForValues is what the labels leave of the page.
func (t *Table) roomForValues() int {
	return PageWidth - closingBar - t.widthOf(t.labelColumns())
}

// roomForLabels is what all the values together leave of the page.
func (t *Table) roomForLabels() int {
	return PageWidth - closingBar - t.widthOf(t.valueColumns())
}

// squeezedIfEnough returns the table with slightly shorter labels, if it then need not be split.
func (t *Table) squeezedIfEnough() *Table {
	if !t.fitWithin(t.valueColumns(), PageWidth-closingBar-minSqueezedWidth) {
		return t
	}

	squeezed := t.pick(lists.Indexes(t.Columns))
	squeezed.narrow(t.labelColumns(), t.roomForLabels(), shortLabelWidth)
	if !squeezed.Fits() {
		return t
	}
	return squeezed
}

// narrowLabels leaves the values at least a fair part of the page. The widths are those of the sets of values.
func (t *Table) narrowLabels(widths []int) {
	all, widest := 0, 0
	for _, width := range widths {
		all += width
		widest = max(widest, width)
	}
	t.narrow(t.labelColumns(), max(maxLabelsWidth, PageWidth-closingBar-all), shortLabelWidth)

	// Columns that must stay together may need more than that.
	t.narrow(t.labelColumns(), max(minLabelsWidth, PageWidth-closingBar-widest), minNarrowedWidth)
}

// narrowValues shortens the text that would not fit even if it stood alone beside the labels.
// It takes the width of each set of values, and returns their new widths.
func (t *Table) narrowValues(sets [][]int, widths []int) []int {
	room := t.roomForValues()
	narrowed := slices.Clone(widths)
	for i, set := range sets {
		if widths[i] > room {
			t.narrow(set, room, minNarrowedWidth)
			narrowed[i] = t.widthOf(set)
		}
	}
	return narrowed
}

// split spreads the values evenly over the fewest tables that fit the page.
func (t *Table) split(sets [][]int, widths []int) []*Table {
	room := t.roomForValues()

	labels := t.labelColumns()
	part := func(values []int) *Table { return t.part(labels, values) }

	full := lists.Map(pack(sets, widths, room), part)
	if len(full) <= 1 {
		return []*Table{t}
	}

	// Without this, the last table might be left with a single column.
	for room > 0 && len(pack(sets, widths, room-1)) == len(full) {
		room--
	}
	even := lists.Map(pack(sets, widths, room), part)

	// A full column among sparse ones brings back the rows that those could do without.
	if countRows(even) > countRows(full) {
		return full
	}
	return even
}

func countRows(tables []*Table) int {
	rows := 0
	for _, table := range tables {
		rows += len(table.Rows)
	}
	return rows
}

// pack fills one table after another with sets of columns, and returns the columns of each table.
func pack(sets [][]int, widths []int, room int) [][]int {
	var tables [][]int
	used := 0
	for i, set := range sets {
		if len(tables) == 0 || used+widths[i] > room {
			tables = append(tables, nil)
			used = 0
		}

		last := len(tables) - 1
		tables[last] = append(tables[last], set...)
		used += widths[i]
	}
	return tables
}

// part returns the labels and some other columns, without the rows that have nothing in those.
func (t *Table) part(labels, values []int) *Table {
	rows := lists.Filter(t.Rows, func(row []Cell) bool {
		return slices.ContainsFunc(values, func(column int) bool { return !row[column].isBlank() })
	})

	kept := &Table{Columns: t.Columns, Rows: rows}
	filledLabels := lists.Filter(labels, kept.saysSomething)
	return kept.pick(slices.Concat(filledLabels, values))
}
