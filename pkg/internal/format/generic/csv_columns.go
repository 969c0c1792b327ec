package generic

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	columns   []column
	// perRequest says that each row is a request.
	perRequest bool
	// cells is reused from row to row.
	cells []plain.Cell
}

// A column is a heading, and what the first rows show of its values.
type column struct {
	// key is the heading in lower case, with the unit if there is one, as in "latency (ms)".
	key  string
	unit string
	// numeric says that the column has at least as many numbers as other values.
	numeric bool
	// words counts its different values that are not numbers.
	words int
}

// name returns the key without its unit.
func (c column) name() string {
	name, _ := plain.SplitUnit(c.key)
	return name
}

func readTable(in *scan.Input, options Options) error {
	layout := sheet.Sniff(in.Content.Head())
	if layout == nil {
		return &source.LineError{Line: 1, Message: "the table has no header row to name its columns"}
	}

	t := &table{in: in, converter: newConverter(options), layout: layout, perRequest: options.PerRequest}
	if err := t.chooseMark(options.Decimal); err != nil {
		return err
	}
	t.describeColumns()
	t.noteUnknownColumns(options.Configs)
	if err := t.checkHoldsRuns(); err != nil {
		return err
	}

	defer t.converter.noteUnreadTime(in)
	return layout.Rows(in.Content, in.File.Limits, t.readRow, in.BadLine)
}

// chooseMark takes the decimal mark that the user gave, or else infers it.
func (t *table) chooseMark(given string) error {
	switch given {
	case "point":
		t.mark = '.'
		return nil
	case "comma":
		t.mark = ','
		return nil
	}

	mark, doubt, err := t.layout.Decimal()
	if doubt != "" {
		t.in.Sink.Note(t.in.File.Name + ": " + doubt)
	}
	t.mark = mark
	return err
}

func (t *table) describeColumns() {
	taken := map[string]bool{}
	for i, heading := range t.layout.Header {
		name, unit := splitHeading(heading)
		name = uniqueName(name, i, taken)
		taken[name] = true

		c := t.sampleColumn(i)
		c.key = name
		if unit != "" {
			c.unit = unit
		}

		// A name such as latency_ms gives its unit already.
		_, unitInName := plain.SplitUnit(name)
		if c.numeric && c.unit != "" && unitInName == "" {
			c.key += " (" + c.unit + ")"
		}
		t.columns = append(t.columns, c)
	}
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

// sampleColumn describes a column by its first rows. Its unit is the first that a cell carries.
func (t *table) sampleColumn(index int) column {
	var c column
	var words []string
	numbers := 0
	for _, row := range t.layout.Sample {
		_, unit, isNumber := t.mark.Quantity(row[index])
		switch {
		case isNumber:
			numbers++
			c.unit = cmp.Or(c.unit, unit)
		case !plain.IsMissing(row[index]):
			words = append(words, row[index])
		}
	}

	c.numeric = numbers >= len(words)
	c.words = len(lists.Distinct(words))
	return c
}

// isMetric reports whether a column holds measurements, as opposed to settings or the numbers of runs.
func (t *table) isMetric(c column) bool {
	return c.numeric && t.converter.Measures(c.key)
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

// maxWordsInMetric is how many different words, such as "timeout", a table's only metric may hold.
const maxWordsInMetric = 3

// A table that has both of these headings holds statistics.
var (
	meanHeading      = regexp.MustCompile(`(?i)^(?:mean|avg|average)$`)
	deviationHeading = regexp.MustCompile(`(?i)^(?:sample_)?(?:std|stdev|stddev|std_dev|sd)$`)
)

// checkHoldsRuns turns away a table that holds no runs.
func (t *table) checkHoldsRuns() error {
	if len(t.layout.Sample) == 0 && t.layout.Ragged == 0 {
		return errors.New("the table has a header and no rows")
	}
	metrics := lists.Filter(t.columns, t.isMetric)
	if len(metrics) == 0 {
		return scan.NotResult("the table has no numeric column")
	}

	// The other checks are guesses, which the user's choice overrules.
	if t.in.File.Named || t.in.Forced {
		return nil
	}

	const remedy = "; name the file to read it anyway"
	if len(metrics) == 1 && metrics[0].words > maxWordsInMetric {
		return scan.NotResult("the table's column " + metrics[0].key + " mixes numbers and words" + remedy)
	}
	hasMean := slices.ContainsFunc(t.layout.Header, meanHeading.MatchString)
	hasDeviation := slices.ContainsFunc(t.layout.Header, deviationHeading.MatchString)
	if hasMean && hasDeviation {
		return scan.NotResult("the table holds statistics, not runs" + remedy)
	}
	return nil
}
