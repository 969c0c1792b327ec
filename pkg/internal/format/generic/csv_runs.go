package generic

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/plain"
)

// This file reads tables that have a column for each run, as "name,run1,run2,run3" has.

// runWord matches the words that count runs.
const runWord = `(?:run|trial|rep(?:eat|etition|licate)?|iter(?:ation)?|attempt|round|sample|seed|try|measurement)`

// runHeading matches "run1", "Trial #2", "3rd run", "time_run1" and "run1_ms". Its
// groups are what stands before the run, the run's number in either form, and what stands after.
var runHeading = regexp.MustCompile(
	`^(?:(.+?)[_ .-])?(?:` + runWord + `[_ .#-]*(\d+)|(\d+)(?:st|nd|rd|th)[_ ]` + runWord + `)(?:[_ .:-]+(.+))?$`)

// unnamedMetric is the metric of a table whose headings only number the runs.
const unnamedMetric = "value"

// A runColumn is a column that holds one metric of one run.
type runColumn struct {
	index  int
	number int
	// metric is the heading without the run.
	metric string
}

// findRunColumns finds the columns of runs, and says what the other columns are beside them.
func (t *table) findRunColumns() {
	var found []runColumn
	for i, c := range t.columns {
		if column, isRun := parseRunHeading(c.name()); isRun && c.numeric {
			column.index = i
			found = append(found, column)
		}
	}

	// One such column alone, as "sample_10" is, shows no repeats.
	for _, ofMetric := range lists.Partition(found, func(c runColumn) string { return c.metric }) {
		if len(ofMetric) > 1 {
			t.runColumns = append(t.runColumns, ofMetric...)
		}
	}
	if len(t.runColumns) == 0 {
		return
	}

	for _, run := range t.runColumns {
		c := &t.columns[run.index]
		c.part = ofOneRun
		c.key = keyWithUnit(run.metric, c.unit)
	}
	t.placeOtherColumns()
}

func parseRunHeading(name string) (runColumn, bool) {
	parts := runHeading.FindStringSubmatch(name)
	if parts == nil {
		return runColumn{}, false
	}

	number, err := strconv.Atoi(parts[2] + parts[3])
	metric := strings.Trim(parts[1]+"_"+parts[4], "_")
	if _, unitName := plain.SplitUnit("_" + metric); unitName == metric && metric != "" {
		metric = unnamedMetric + "_" + metric
	}
	return runColumn{number: number, metric: cmp.Or(metric, unnamedMetric)}, err == nil
}

// summaryHeading matches the name of a column that sums up the runs.
var summaryHeading = regexp.MustCompile(
	`(?:\b|_)(?:mean|avg|average|median|min|max|best|worst|std|stdev|stddev|sd|variance|cv|total|sum)(?:\b|_)`)

// placeOtherColumns keeps a number from counting once for each run. Those before the
// runs say what was run. Those after them sum them up, or else were measured once.
func (t *table) placeOtherColumns() {
	var leftOut []string
	for i := range t.columns {
		c := &t.columns[i]
		switch {
		case c.part == ofOneRun || !t.isMetric(*c):
			continue
		case i < t.runColumns[0].index && !meanName.MatchString(c.name()) && !deviationName.MatchString(c.name()):
			t.converter.Settings = append(slices.Clip(t.converter.Settings), c.name())
		case summaryHeading.MatchString(c.name()):
			c.part = ofNoRun
			leftOut = append(leftOut, c.name())
		default:
			c.part = ofFirstRun
		}
	}

	// The converter has judged these names already, so a new one must judge them as settings.
	t.converter = newConverter(Options{Configs: t.converter.Settings})
	if len(leftOut) > 0 {
		const message = "%s: the columns that sum up its runs are left out: %s"
		t.in.Sink.Note(fmt.Sprintf(message, t.in.File.Name, strings.Join(leftOut, ", ")))
	}
}

// emitRuns emits a run for each number in the headings, from the cells of a whole row.
func (t *table) emitRuns(cells []plain.Cell, line int) {
	byNumber := lists.Partition(t.runColumns, func(c runColumn) int { return c.number })
	emitted := 0
	for _, columns := range byNumber {
		own := lists.Map(columns, func(c runColumn) plain.Cell { return cells[c.index] })
		if !slices.ContainsFunc(own, func(cell plain.Cell) bool { return cell.IsNumber }) {
			continue
		}

		for i, c := range t.columns {
			if c.part == ofEveryRun || (c.part == ofFirstRun && emitted == 0) {
				own = append(own, cells[i])
			}
		}
		number := columns[0].number
		own = append(own, plain.Cell{Key: "run", Text: strconv.Itoa(number), IsNumber: true, Number: float64(number)})
		t.emit(own)
		emitted++
	}

	if emitted == 0 {
		t.in.Problem(line, "the row has no number for any of its %s", phrase.Count(len(byNumber), "run"))
	}
}
