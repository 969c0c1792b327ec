package generic

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
)

// A table is one CSV file being read.
type table struct {
	in        *scan.Input
	converter *converter
	layout    *sheet.Layout
	mark      sheet.Mark
	// awaitsMark says that all the numbers so far are whole, so that a later row must show the mark.
	awaitsMark bool
	columns    []column
	// first is the index of the first column that is not the empty border of a Markdown table.
	first int
	// perRequest says that each row is a request.
	perRequest bool
	// runColumns is set if the table has a column for each run.
	runColumns []runColumn

	summaries *summaryFinder
	// shortcut is nil if the table does not suit one.
	shortcut *rowShortcut
	// rows counts the rows so far.
	rows int
	// cells is reused from row to row.
	cells []plain.Cell
}

// A column is a heading, and what the first rows show of its values.
type column struct {
	// heading is tidied and in lower case. key adds the unit if there is one, as in "latency (ms)".
	heading string
	key     string
	unit    string
	// unitInCells says that the unit stands in the cells, and not in the heading.
	unitInCells bool
	part        part

	// numeric says that the column has at least as many numbers as words.
	numeric bool
	// filled counts its cells that are not empty, numbers its numbers, and words its different words.
	filled  int
	numbers int
	words   int
	// hasHadNumber also covers the rows that have been read since.
	hasHadNumber bool
	// largestFraction is the size of its largest number with a decimal mark. It is 0 if there is none to go by.
	largestFraction float64
}

// A part says to which of a row's runs a column belongs. Mostly a row is one run.
type part int

const (
	ofEveryRun part = iota
	ofOneRun
	ofFirstRun
	ofNoRun
)

// name returns the key without its unit.
func (c column) name() string {
	name, _ := plain.SplitUnit(c.key)
	return name
}

func readTable(in *scan.Input, options Options) error {
	layout, text, err := sheet.Open(in.Content, in.File.Limits)
	if err != nil {
		return err
	}
	if layout == nil {
		const message = "the table has no header row to name its columns; a heading cannot be a bare number, " +
			"so write run1 or threads_4"
		return &source.LineError{Line: 1, Message: message}
	}

	t := &table{in: in, converter: newConverter(in, options), layout: layout, perRequest: options.PerRequest}
	if err := t.chooseMark(options.Decimal); err != nil {
		return err
	}
	t.describeColumns()
	texts := lists.Filter(t.columns, func(c column) bool { return !c.numeric })
	if err := in.File.Limits.CheckKeys(len(texts)); err != nil {
		return &source.LineError{Line: layout.HeaderLine, Message: err.Error()}
	}

	t.noteUnknownColumns(options.Configs)
	if !t.perRequest {
		t.findRunColumns()
	}
	t.previewRows()
	if err := t.checkHoldsRuns(); err != nil {
		return err
	}

	t.cells = make([]plain.Cell, len(t.columns))
	t.summaries = newSummaryFinder(t)
	t.summaries.names = namesOfBenchmarks(t)
	layout.RefuseCutRow(t.mark)
	eachRow := layout.Rows

	// An anonymous table is the only file, so the other cores are free to read ahead in it.
	switch {
	case t.suitsShortcut():
		t.shortcut = &rowShortcut{table: t}
		layout.TakeShortcut(t.shortcut, in.Anonymous)
	case in.Anonymous:
		eachRow = layout.RowsAhead
	}
	err = eachRow(text, in.File.Limits, t.readRow, in.BadLine)

	t.summaries.note()
	t.converter.noteDoubts(in)
	return err
}

func (t *table) describeColumns() {
	hasFirstCell := func(row []string) bool { return row[0] != "" }
	isBordered := t.layout.IsDrawn() && t.layout.Header[0] == "" && !slices.ContainsFunc(t.layout.Sample, hasFirstCell)
	if isBordered {
		t.first = 1
	}

	taken := map[string]bool{}
	for i, heading := range t.layout.Header {
		name, unit := splitHeading(heading)
		if name == "" && i == t.first && t.hasRowNames() {
			name = "name"
		}
		name = uniqueName(name, i-t.first, taken)
		taken[name] = true

		c := t.sampleColumn(i)
		c.heading = name
		c.key = name
		if unit != "" {
			c.unit = unit
			c.unitInCells = false
		}
		if c.numeric {
			c.key = keyWithUnit(name, c.unit)
		}
		t.columns = append(t.columns, c)
	}
}

// hasRowNames reports whether the first column holds the names of benchmarks, where
// pandas and R mostly write the numbers or dates of runs.
func (t *table) hasRowNames() bool {
	namesRun := func(row []string) bool {
		cell := row[t.first]
		_, isRun := parseRunHeading(strings.ToLower(cell))
		return isRun || cell == "" || unicode.IsDigit(rune(cell[0]))
	}
	return t.layout.Column("name") < 0 && !slices.ContainsFunc(t.layout.Sample, namesRun)
}

// keyWithUnit adds a unit to a name, unless that gives one already, as latency_ms does.
func keyWithUnit(name, unit string) string {
	_, unitInName := plain.SplitUnit(name)
	if unit == "" || unitInName != "" {
		return name
	}
	return name + " (" + unit + ")"
}

// splitHeading tidies a heading, and parts its name from its unit. Only the unit
// keeps its case, since MB and Mb differ.
func splitHeading(heading string) (name, unit string) {
	words := strings.Fields(strings.TrimLeft(heading, "# "))
	name, unit = plain.SplitUnit(strings.Join(words, " "))
	return strings.ToLower(name), unit
}

// uniqueName names a column whose heading is empty or taken, by its index.
func uniqueName(name string, index int, taken map[string]bool) string {
	numbered := "column_" + strconv.Itoa(index+1)
	switch {
	case name == "" && index == 0:
		// pandas and R write their row numbers so.
		return "index"
	case name == "":
		return numbered
	case taken[name]:
		return strings.TrimPrefix(name+"_"+numbered, "_")
	}
	return name
}

// isMetric reports whether a column holds measurements, as opposed to settings or the numbers of runs.
func (t *table) isMetric(c column) bool {
	return c.numeric && t.converter.Measures(c.key)
}

// isUsuallySet reports whether a column holds a setting or a run's number in most of the first rows.
func (t *table) isUsuallySet(c column) bool {
	return !t.isMetric(c) && 2*c.filled > len(t.layout.Sample)
}

// noteUnknownColumns tells the user of each name given with --config that the table lacks.
func (t *table) noteUnknownColumns(names []string) {
	for _, name := range names {
		hasName := func(c column) bool { return strings.EqualFold(c.name(), name) }
		if !slices.ContainsFunc(t.columns, hasName) {
			t.in.Sink.Note(fmt.Sprintf("%s: --config %s names no column", t.in.File.Name, name))
		}
	}
}
