package generic

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// This file reads tables that have a column for each run, as "name,run1,run2,run3" has.

// runWord matches the words that count runs.
const runWord = `(?:run|trial|rep(?:eat|etition|licate)?|iter(?:ation)?|attempt|round|sample|seed|try|measurement)`

// runHeading matches "run1", "Trial #2", "3rd run", "time_run1" and "run1_ms". Its
// groups are what stands before the run, the run's number in either form, and what stands after.
var runHeading = parse.NewPattern(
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
	found := t.shortRunColumns()
	for i, c := range t.columns {
		if column, isRun := parseRunHeading(c.name()); isRun {
			column.index = i
			found = append(found, column)
		}
	}

	var statuses []runColumn
	for _, ofMetric := range lists.Partition(found, func(c runColumn) string { return c.metric }) {
		switch {
		case len(ofMetric) == 1:
			// One such column alone, as "sample_10" is, shows no repeats.
		case plain.IsOutcome(ofMetric[0].metric) && !slices.ContainsFunc(ofMetric, t.holdsResults):
			statuses = append(statuses, ofMetric...)
		case slices.ContainsFunc(ofMetric, t.holdsResults):
			t.runColumns = append(t.runColumns, ofMetric...)
		}
	}
	if len(t.runColumns) == 0 {
		return
	}

	// A run that failed in every row leaves a column without a number.
	for _, run := range t.runColumns {
		t.columns[run.index].numeric = true
	}

	t.runColumns = append(t.runColumns, statuses...)
	for _, run := range t.runColumns {
		c := &t.columns[run.index]
		c.part = ofOneRun
		c.key = keyWithUnit(run.metric, c.unit)
	}
	t.placeOtherColumns()
}

// holdsResults reports whether a column holds numbers, or nothing but the failures that stand in their place.
func (t *table) holdsResults(run runColumn) bool {
	if t.columns[run.index].numeric {
		return true
	}

	isOtherWord := func(row []string) bool { return t.isWord(row[run.index]) && !plain.IsFailure(row[run.index]) }
	return !plain.IsOutcome(run.metric) && !slices.ContainsFunc(t.layout.Sample, isOtherWord)
}

// tellsOfFailedRun reports whether a cell holds a word such as "FAIL" in place of a run's number.
func (c column) tellsOfFailedRun(text string) bool {
	return c.part == ofOneRun && c.numeric && plain.IsFailure(text)
}

// shortRunHeading matches "r1" and "#1". Its groups are the sign and the number.
var shortRunHeading = parse.NewPattern(`(?i)^(r|#)[_ ]?(\d+)$`)

// shortRunColumns finds headings such as "r1,r2,r3". They must count up from 0 or 1, and an
// "r" must come three times, since "r1,r2" and "r1,r5,r10" are scores such as ROUGE and recall.
func (t *table) shortRunColumns() []runColumn {
	const minLettered = 3

	var found []runColumn
	isLettered := false
	for i, heading := range t.layout.Header {
		name, _ := plain.SplitUnit(strings.TrimSpace(heading))
		parts := shortRunHeading().FindStringSubmatch(name)
		if parts == nil {
			continue
		}

		number, err := strconv.Atoi(parts[2])
		if err != nil || (len(found) > 0 && number != found[0].number+len(found)) {
			return nil
		}
		isLettered = parts[1] != "#"
		found = append(found, runColumn{index: i, number: number, metric: unnamedMetric})
	}

	if len(found) == 0 || found[0].number > 1 || (isLettered && len(found) < minLettered) {
		return nil
	}
	return found
}

func parseRunHeading(name string) (runColumn, bool) {
	parts := runHeading().FindStringSubmatch(name)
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
var summaryHeading = parse.NewPattern(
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
		case i < t.runColumns[0].index && !meanName().MatchString(c.name()) && !deviationName().MatchString(c.name()):
			t.converter.Settings = append(slices.Clip(t.converter.Settings), c.name())
		case summaryHeading().MatchString(c.name()):
			c.part = ofNoRun
			leftOut = append(leftOut, c.name())
		default:
			c.part = ofFirstRun
		}
	}

	// The converter has judged these names already, so a new one must judge them as settings.
	t.converter = newConverter(t.in, Options{Configs: t.converter.Settings})
	if len(leftOut) > 0 {
		const message = "%s: the columns that sum up its runs are left out: %s"
		t.in.Sink.Note(fmt.Sprintf(message, t.in.File.Name, strings.Join(leftOut, ", ")))
	}
}

// emitRuns emits a run for each number in the headings, from the cells of a whole row.
func (t *table) emitRuns(cells []plain.Cell, line int) {
	byNumber := lists.Partition(t.runColumns, func(c runColumn) int { return c.number })
	hasRun := false
	hasResult := false
	for _, columns := range byNumber {
		own, failure := t.cellsOfRun(columns, cells)
		isMeasured := slices.ContainsFunc(own, func(cell plain.Cell) bool { return cell.IsNumber })
		if !isMeasured && failure == "" {
			continue
		}

		isFirstResult := !hasResult && failure == ""
		for i, c := range t.columns {
			if c.part == ofEveryRun || (c.part == ofFirstRun && isFirstResult) {
				own = append(own, cells[i])
			}
		}
		number := columns[0].number
		own = append(own, plain.Cell{Key: "run", Text: strconv.Itoa(number), IsNumber: true, Number: float64(number)})

		hasRun = true
		if failure != "" {
			t.emitFailed(own, failure)
			continue
		}
		t.emit(own)
		hasResult = true
	}

	if !hasRun {
		t.in.Problem(line, "the row has no number for any of its %s", phrase.Count(len(byNumber), "run"))
	}
}

// cellsOfRun picks one run's cells from a row. If one says that the run failed, it returns the reason too.
func (t *table) cellsOfRun(columns []runColumn, row []plain.Cell) (own []plain.Cell, failure string) {
	for _, run := range columns {
		cell := row[run.index]
		if !cell.IsNumber && plain.IsFailure(cell.Text) {
			failure = fmt.Sprintf("its %s is %s", t.layout.Header[run.index], phrase.OneLine(cell.Text))
			continue
		}
		own = append(own, cell)
	}
	return own, failure
}

func (t *table) emitFailed(cells []plain.Cell, reason string) {
	var run record.Run
	_ = t.converter.Row(cells, &run) // a failed run needs no metric
	scan.Fail(&run, "%s", reason)
	t.in.Emit(&run)
}
