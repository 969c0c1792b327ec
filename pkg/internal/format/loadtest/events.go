package loadtest

import (
	"bytes"
	"errors"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// An eventReader turns the lines of one file into events, as soon as each arrives.
type eventReader struct {
	*layout
	// head is the start of the file, from which the layout was recognised.
	head   []byte
	limits source.Limits

	// visit takes each event, and bad each line that cannot be used.
	visit func(event)
	bad   func(line int, cause string)

	parse parser
	row   row
}

// read reads the content to its end.
func (r *eventReader) read(content *source.Content) error {
	r.parse = r.tool.newParser()
	if r.table == nil {
		return r.readJSON(content)
	}
	return r.readTable(content)
}

// parseRow passes on what the current row says.
func (r *eventReader) parseRow(line int) {
	r.row.err = nil
	e := r.parse(&r.row)

	switch {
	case r.row.err != nil:
		r.bad(line, r.row.err.Error())
	case e.hasOp || e.hasLevel:
		r.visit(e)
	}
}

// readJSON reads a series of objects, which may also be the elements of an array.
func (r *eventReader) readJSON(content *source.Content) error {
	decoder := jsondoc.NewDecoder(content)
	decoder.MaxValue = int(r.limits.Value)

	var object jsondoc.Node
	r.row.mark = '.'
	r.row.get = func(name string) string { return object.Get(name).Text() }

	readObject := func(line int, _ bool) (err error) {
		object, err = decoder.Value()
		if err == nil {
			r.parseRow(line)
		}
		return err
	}
	readObjects := func() error { return decoder.Each(true, readObject) }

	// With one object on each line, broken JSON costs only the line that it is on.
	if hasObjectPerLine(r.head) {
		return decoder.EachLine(readObjects, r.bad)
	}
	return readObjects()
}

// hasObjectPerLine tells JSON lines from an array, and from objects that are spread over several lines.
func hasObjectPerLine(head []byte) bool {
	first, _, isWholeLine := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	first = bytes.TrimSpace(first)

	if !bytes.HasPrefix(first, []byte("{")) {
		return false
	}
	return !isWholeLine || bytes.HasSuffix(first, []byte("}"))
}

// readTable reads the rows of a CSV file.
func (r *eventReader) readTable(content *source.Content) error {
	mark, err := r.decimalMark()
	if err != nil {
		return err
	}

	current := &tableRow{table: r.table, columns: map[string]int{}}
	r.row.mark = mark
	r.row.get = current.get

	readRow := func(cells []string, line int) error {
		current.cells = cells
		r.parseRow(line)
		return nil
	}
	return r.table.Rows(content, r.limits, readRow, r.bad)
}

// decimalMark finds out how the table writes numbers, since a spreadsheet may have saved it.
// If it assumes a decimal comma without proof, it reports that as a problem.
func (r *eventReader) decimalMark() (sheet.Mark, error) {
	if r.headless {
		return '.', nil
	}
	if r.tool.wholeNumbers {
		return r.table.WholeDecimal(), nil
	}

	mark, doubt, err := r.table.Decimal()
	if err != nil {
		return 0, errors.New("its numbers may have decimal commas or thousands separators; save it with decimal points")
	}
	if doubt != "" && mark == ',' {
		r.bad(r.table.HeaderLine,
			"numbers such as 1,500 are read with a decimal comma; save the file with decimal points to be sure")
	}
	return mark, nil
}

// A tableRow gives the cells of the current row by their headings.
type tableRow struct {
	table *sheet.Layout
	cells []string
	// columns caches the index of each heading, which is -1 if the table lacks it.
	columns map[string]int
}

func (t *tableRow) get(heading string) string {
	i, known := t.columns[heading]
	if !known {
		i = t.table.Column(heading)
		t.columns[heading] = i
	}

	if i < 0 {
		return ""
	}
	return t.cells[i]
}
