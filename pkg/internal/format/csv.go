package format

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

var delimited = Format{
	Name:       "csv",
	About:      "CSV and TSV with a header, a row for each run",
	isStream:   isTable,
	readStream: readTable,
	companion:  tableCompanion,
}

func hasTableName(file *source.File) bool {
	ext := path.Ext(file.PlainBase())
	return ext == ".csv" || ext == ".tsv"
}

// isTable asks more of a file whose name does not say so, as prose and logs have commas too.
func isTable(in *input, head []byte) bool {
	if isJSON(head) || bytes.Count(head, []byte{0}) > 8 {
		return false
	}
	if hasTableName(in.File) {
		return true
	}
	if ext := path.Ext(in.File.PlainBase()); !in.File.Named && ext != "" && ext != ".txt" && ext != ".dat" && ext != ".tab" && ext != ".out" {
		return false
	}
	layout := sheet.Sniff(head)
	if layout == nil || len(layout.Sample) == 0 || layout.Ragged*4 > len(layout.Sample) {
		return false
	}
	return (in.File.Named || len(layout.Header) > 1 && layout.Delimiter != '|') && slices.ContainsFunc(layout.Sample[0], sheet.LooksNumeric)
}

var toolJSON = regexp.MustCompile(`"(?:benchmarks|model_id|jmhVersion|primaryMetric|request_latency|request_throughput|times|guidellm_version|total_output_tokens_retokenized)"\s*:`)

// tableCompanion finds the CSV that a benchmark tool wrote beside its JSON.
func tableCompanion(file *source.File) string {
	if !hasTableName(file) {
		return ""
	}
	twin := jsonTwin(file)
	if twin == nil {
		return ""
	}
	content, err := twin.Open()
	if err != nil {
		return ""
	}
	defer content.Close()
	if !toolJSON.Match(content.Head()) {
		return ""
	}
	return "it repeats " + twin.Base()
}

// A column is a heading, and what the first rows show of its values.
type column struct {
	key     string
	numeric bool
	// unit is the one that the cells carry, if they do.
	unit string
	// words are the different values that are not numbers.
	words map[string]bool
}

var (
	meanHeading      = regexp.MustCompile(`(?i)^(?:mean|avg|average)$`)
	deviationHeading = regexp.MustCompile(`(?i)^(?:sample_)?(?:std|stdev|stddev|std_dev|sd)$`)
	totalLabel       = regexp.MustCompile(`(?i)^(?:(?:grand |sub)?totals?|sum|average|avg|mean|median|std(?:dev)?):?$`)
)

type tableReader struct {
	in      *input
	layout  *sheet.Layout
	mark    sheet.Mark
	columns []column
	cells   []plain.Cell
}

func readTable(in *input) error {
	t := &tableReader{in: in, layout: sheet.Sniff(in.Content.Head())}
	if t.layout == nil {
		return &record.Problem{Source: in.File.Name, Line: 1, Message: "the table has no header row to name its columns"}
	}
	if err := t.chooseMark(); err != nil {
		return err
	}
	t.describeColumns()
	if err := t.check(); err != nil {
		return err
	}
	return t.layout.Rows(in.Content, in.File.Limits, t.row, func(line int, cause string) { in.Problem(line, "%s", cause) })
}

func (t *tableReader) chooseMark() (err error) {
	var doubt string
	switch t.in.Decimal {
	case "point":
		t.mark = '.'
	case "comma":
		t.mark = ','
	default:
		if t.mark, doubt, err = t.layout.Decimal(); doubt != "" {
			t.in.Sink.Note(t.in.File.Name + ": " + doubt)
		}
	}
	return err
}

func (t *tableReader) describeColumns() {
	taken := map[string]bool{}
	for i, heading := range t.layout.Header {
		// Units keep their case: MB and Mb differ.
		name, unitName := plain.SplitUnit(strings.Join(strings.Fields(strings.TrimLeft(heading, "# ")), " "))
		c := column{key: strings.ToLower(name), words: map[string]bool{}}
		if c.key == "" && i == 0 {
			c.key = "index"
		} else if c.key == "" || taken[c.key] {
			c.key = strings.TrimPrefix(fmt.Sprintf("%s_column_%d", c.key, i+1), "_")
		}
		taken[c.key] = true
		numbers, others := 0, 0
		for _, row := range t.layout.Sample {
			if _, cellUnit, ok := t.mark.Quantity(row[i]); ok {
				if numbers++; c.unit == "" {
					c.unit = cellUnit
				}
			} else if !plain.IsMissing(row[i]) {
				others++
				c.words[row[i]] = true
			}
		}
		if c.numeric = numbers >= others; unitName != "" {
			c.unit = unitName
		}
		if _, implied := plain.SplitUnit(c.key); implied == "" && c.unit != "" && c.numeric {
			c.key += " (" + c.unit + ")"
		}
		t.columns = append(t.columns, c)
	}
}

// check turns away tables that hold no runs.
func (t *tableReader) check() error {
	var metrics []column
	for _, c := range t.columns {
		if c.numeric && t.in.converter.Measures(c.key) {
			metrics = append(metrics, c)
		}
	}
	for _, name := range t.in.Configs {
		if !slices.ContainsFunc(t.columns, func(c column) bool { bare, _ := plain.SplitUnit(c.key); return strings.EqualFold(bare, name) }) {
			t.in.Sink.Note(fmt.Sprintf("%s: --config %s names no column", t.in.File.Name, name))
		}
	}
	chosen := t.in.File.Named || t.in.Options.Forced != ""
	switch {
	case len(t.layout.Sample)+t.layout.Ragged == 0:
		return errors.New("the table has a header and no rows")
	case len(metrics) == 0:
		return scan.NotResult("the table has no numeric column")
	case chosen:
	case len(metrics) == 1 && len(metrics[0].words) > 3:
		return scan.NotResult("the table's column " + metrics[0].key + " mixes numbers and words; name the file to read it anyway")
	case slices.ContainsFunc(t.layout.Header, meanHeading.MatchString) && slices.ContainsFunc(t.layout.Header, deviationHeading.MatchString):
		return scan.NotResult("the table holds statistics, not runs; name the file to read it anyway")
	}
	return nil
}

func (t *tableReader) row(cells []string, line int) error {
	if totalLabel.MatchString(cells[0]) && t.isSummary(cells) {
		t.in.Sink.Note(fmt.Sprintf("%s:%d: the row %q sums up others, and is left out", t.in.File.Name, line, cells[0]))
		return nil
	}
	t.cells = t.cells[:0]
	reported := false
	for i, c := range t.columns {
		cell := plain.Cell{Key: c.key, Text: cells[i]}
		if c.numeric && !plain.IsMissing(cell.Text) {
			var cellUnit string
			if cell.Number, cellUnit, cell.IsNumber = t.mark.Quantity(cell.Text); cell.IsNumber && cellUnit != "" {
				cell.Number, cell.IsNumber = unit.Convert(cell.Number, cellUnit, c.unit)
			}
			if _, isTime := parse.Time(cell.Text); !cell.IsNumber && !isTime && t.in.converter.Measures(c.key) {
				name, _ := plain.SplitUnit(c.key)
				t.in.Problem(line, "%s is %.60q, not a number; if the column is a setting, give --config %s", name, cell.Text, name)
				reported = true
				continue
			}
			if cell.IsNumber && (t.mark == ',' || cellUnit != "" || strings.Contains(cell.Text, ",")) {
				cell.Text = record.Number(cell.Number).String()
			}
		}
		t.cells = append(t.cells, cell)
	}
	var run record.Run
	if err := t.in.converter.Row(t.cells, &run); err == nil {
		t.in.Emit(&run)
	} else if !reported {
		t.in.Problem(line, "the row has no number to take as a metric")
	}
	return nil
}

// isSummary tells a spreadsheet's total from a benchmark that is named "sum".
func (t *tableReader) isSummary(cells []string) bool {
	for i, c := range t.columns {
		if i == 0 && c.numeric || i > 0 && cells[i] == "" && (!c.numeric || !t.in.converter.Measures(c.key)) {
			return true
		}
	}
	same := 0
	for _, row := range t.layout.Sample {
		if row[0] == cells[0] {
			same++
		}
	}
	return same <= 1 && strings.Contains(strings.ToLower(cells[0]), "total")
}
