package generic

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/plain"
	"bx/pkg/stats"
)

// This file finds the rows that sum up others. A benchmark may be named "sum"
// too, so the word alone is not enough: the row's place or its number must agree.

// A statistic gives the values that a summary row may have, from those of the rows above it.
type statistic func(values []float64) []float64

func sums(values []float64) []float64 { return []float64{stats.Mean(values) * float64(len(values))} }

func means(values []float64) []float64 { return []float64{stats.Mean(values)} }

func sumsOrMeans(values []float64) []float64 { return append(sums(values), means(values)...) }

func deviations(values []float64) []float64 {
	return []float64{stats.Std(values, 0), stats.Std(values, 1)}
}

func geometricMeans(values []float64) []float64 {
	logs, _ := stats.Logs(values)
	return []float64{math.Exp(stats.Mean(logs))}
}

// statisticNamed returns the statistic that a word in lower case names, or nil.
func statisticNamed(word string) statistic {
	switch word {
	case "sum":
		return sums
	case "total", "totals", "subtotal", "subtotals", "all", "overall", "aggregate", "aggregated", "summary",
		"summe", "gesamt", "合计":
		return sumsOrMeans
	case "mean", "avg", "average", "mittelwert", "moyenne", "promedio", "平均":
		return means
	case "geomean", "gmean":
		return geometricMeans
	case "std", "stdev", "stddev", "sd":
		return deviations
	case "median":
		return func(values []float64) []float64 { return []float64{stats.Median(values)} }
	case "min", "minimum":
		return func(values []float64) []float64 { return []float64{slices.Min(values)} }
	case "max", "maximum":
		return func(values []float64) []float64 { return []float64{slices.Max(values)} }
	}
	return nil
}

// A label is a cell that may mark a summary row.
type label struct {
	statistic statistic
	// word names the statistic. isWhole says that the cell holds no more, unlike "sort total".
	word    string
	isWhole bool
}

// labelIn reads a cell whose first or last word names a statistic.
func labelIn(cell string) (label, bool) {
	text := strings.TrimPrefix(strings.ToLower(strings.Trim(cell, "*:. ")), "grand ")
	first := text
	last := text
	if i := strings.IndexAny(text, " _."); i >= 0 {
		first = text[:i]
		last = text[strings.LastIndexAny(text, " _.")+1:]
	}

	for _, word := range [...]string{first, strings.Trim(last, "()")} {
		if found := statisticNamed(word); found != nil {
			return label{statistic: found, word: word, isWhole: word == text || last == "dev"}, true
		}
	}
	return label{}, false
}

// mayBeSetting finds the labels that are also a setting's value, as in "threads=max".
func (l label) mayBeSetting() bool {
	return !l.isWhole || slices.Contains([]string{"all", "min", "max", "minimum", "maximum"}, l.word)
}

// maxSummedRows bounds the rows that are kept to check a summary against.
const maxSummedRows = 1 << 16

// A summaryFinder follows the rows of one table.
type summaryFinder struct {
	table *table
	// metric is the index of the column whose numbers are checked, or -1.
	metric int
	// others are the indexes of the columns that hold no metric, and the first.
	others []int

	// values are those of the runs so far. The runs since the last summary start at blockStart.
	values     []float64
	blockStart int
	// afterSummary says that the last row was a summary.
	afterSummary bool
	// names holds cells that have proved to be no labels, such as the names of benchmarks.
	names map[string]bool

	// found counts the summaries, of which the first stands on firstLine and has firstLabel.
	found      int
	firstLine  int
	firstLabel string
}

func newSummaryFinder(t *table) *summaryFinder {
	f := &summaryFinder{table: t, metric: -1, names: map[string]bool{}}
	for i, c := range t.columns {
		// The last metric is checked, as the first numbers are often settings.
		if t.isMetric(c) && c.numbers > 0 && c.part != ofNoRun {
			f.metric = i
		}
		if !t.isMetric(c) || i == t.first {
			f.others = append(f.others, i)
		}
	}
	return f
}

// namesOfBenchmarks returns the labels that the first rows show to be ordinary names. A
// benchmark named "max" may equal the highest above it in one round, and will not in all.
func namesOfBenchmarks(t *table) map[string]bool {
	trial := newSummaryFinder(t)
	for _, row := range t.layout.Sample {
		trial.take(row, 0)
	}
	return trial.names
}

// take reports whether a row sums up others, and otherwise counts it among the runs.
func (f *summaryFinder) take(texts []string, line int) (isSummary bool) {
	text, isSummary := f.summaryLabel(texts)
	if isSummary {
		if f.found == 0 {
			f.firstLine = line
			f.firstLabel = strings.Clone(text)
		}
		f.found++
		f.afterSummary = true
		return true
	}

	if f.afterSummary {
		f.blockStart = len(f.values)
		f.afterSummary = false
	}
	if len(f.values) < maxSummedRows {
		f.count(f.value(texts))
	}
	return false
}

// count takes a run's number in the column that is checked, or NaN.
func (f *summaryFinder) count(x float64) {
	if len(f.values) < maxSummedRows && !math.IsNaN(x) {
		f.values = append(f.values, x)
	}
}

// value returns a row's number in the column that is checked, or NaN.
func (f *summaryFinder) value(texts []string) float64 {
	if f.metric < 0 {
		return math.NaN()
	}
	x, _, _ := f.table.mark.Quantity(texts[f.metric])
	return x
}

// summaryLabel returns the cell that marks a row as a summary.
func (f *summaryFinder) summaryLabel(texts []string) (string, bool) {
	for _, i := range f.others {
		if parse.HasNoWords(texts[i]) || f.names[texts[i]] {
			continue
		}
		found, isLabel := labelIn(texts[i])
		if !isLabel {
			f.noteName(texts[i])
			continue
		}

		if f.standsApart(texts, i, found) || f.agrees(texts, found.statistic) {
			return texts[i], true
		}
		if !f.table.columns[i].numeric {
			f.names[strings.Clone(texts[i])] = true
			f.noteUnchecked(texts[i], found)
		}
	}

	// A spreadsheet's total may have no label at all.
	isFilled := func(i int) bool { return texts[i] != "" }
	isUnlabelled := len(f.others) > 0 && !slices.ContainsFunc(f.others, isFilled)
	return "", isUnlabelled && f.leavesBlank(texts) && f.agrees(texts, sumsOrMeans)
}

// noteUnchecked tells the user of a label that comes after more rows than are kept to check it against.
func (f *summaryFinder) noteUnchecked(text string, found label) {
	if len(f.values) < maxSummedRows || found.mayBeSetting() {
		return
	}
	const message = "%s: %q is read as a setting, as the table is too long to check whether " +
		"that row sums up the others; if it does, remove it"
	in := f.table.in
	in.Sink.Note(fmt.Sprintf(message, in.File.Name, text))
}

// noteName remembers a cell that is no label, since looking it up is quicker than reading it again.
func (f *summaryFinder) noteName(text string) {
	const maxNames = 4096
	if len(f.names) < maxNames {
		f.names[strings.Clone(text)] = true
	}
}

// standsApart reports whether a row with a label in a column cannot be a run.
func (f *summaryFinder) standsApart(texts []string, index int, found label) bool {
	c := f.table.columns[index]
	switch {
	case c.numeric && c.numbers > 0:
		// No run has a word in place of its number.
		return !found.mayBeSetting() || plain.IsPerRun(c.name()) || f.afterSummary
	case found.mayBeSetting():
		return false
	case f.leavesBlank(texts):
		return true
	}

	// A benchmark that is named "total" would be repeated.
	uses := lists.Filter(f.table.layout.Sample, func(row []string) bool { return row[index] == texts[index] })
	return index == f.table.first && len(uses) <= 1 && strings.Contains(found.word, "total")
}

// leavesBlank reports whether a row lacks a setting or a run's number that most rows have.
func (f *summaryFinder) leavesBlank(texts []string) bool {
	isLacking := func(i int) bool { return texts[i] == "" && f.table.isUsuallySet(f.table.columns[i]) }
	return slices.ContainsFunc(f.others, isLacking)
}

// agrees reports whether a row's number is the statistic of the runs since the last summary, or of all, as rounded.
func (f *summaryFinder) agrees(texts []string, compute statistic) bool {
	x := f.value(texts)
	if math.IsNaN(x) || len(f.values) == maxSummedRows {
		return false
	}

	// A whole number may be rounded too, but a small one would then agree by chance.
	written := newFigure(strings.ReplaceAll(texts[f.metric], string(rune(f.table.mark)), "."))
	written.value = math.Abs(x)
	if written.tolerance == 0 && written.isTelling() {
		written.tolerance = 0.5
	}
	agreesWith := func(expected float64) bool { return written.standsFor(math.Abs(expected)) }

	for _, values := range [][]float64{f.values[f.blockStart:], f.values} {
		if len(values) >= 2 && slices.ContainsFunc(compute(values), agreesWith) {
			return true
		}
	}
	return false
}

// note tells the user, once for the table, of the rows that were left out.
func (f *summaryFinder) note() {
	if f.found == 0 {
		return
	}

	in := f.table.in
	row := "the row without a name"
	if f.firstLabel != "" {
		row = fmt.Sprintf("the row %q", f.firstLabel)
	}

	message := fmt.Sprintf("%s:%d: %s sums up others, and is left out", in.File.Name, f.firstLine, row)
	if f.found > 1 {
		message += ", with " + phrase.Count(f.found-1, "more such row")
	}
	in.Sink.Note(message)
}
