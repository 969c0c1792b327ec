package generic

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// maxWordsInMetric is how many different words a table's only metric may hold.
const maxWordsInMetric = 3

// readAnyway ends the reason for a guess that the user's choice overrules.
const readAnyway = "; name the file to read it anyway"

// checkHoldsRuns turns away a table that holds no runs.
func (t *table) checkHoldsRuns() error {
	if len(t.layout.Sample) == 0 && t.layout.Ragged == 0 {
		return errors.New("the table has a header and no rows")
	}

	isChosen := t.in.File.Named || t.in.Forced
	if t.isOwnOutput() {
		if !isChosen {
			return scan.Repeat("bx-render wrote it, from runs that are read elsewhere" + readAnyway)
		}
		t.in.Sink.Note(t.in.File.Name + ": bx-render seems to have written this table; its rows are read as new runs")
	}
	if t.hasStatisticsAsRows() {
		return t.skipStatistics("the table's rows are statistics such as mean and std, not runs")
	}

	metrics := lists.Filter(t.columns, t.isMetric)
	timesRequests := t.perRequest && t.hasStartAndEnd()
	switch {
	case len(metrics) == 0 && !timesRequests:
		return t.explainNoMetric()
	case isChosen:
		return nil
	case len(metrics) == 1 && metrics[0].words > maxWordsInMetric:
		return scan.NotResult("the table's column " + metrics[0].key + " mixes numbers and words" + readAnyway)
	case len(t.runColumns) == 0 && namesStatistics(t.layout.Header):
		return t.skipStatistics("the table holds statistics, not runs" + readAnyway)
	}
	return nil
}

func (t *table) hasStartAndEnd() bool {
	names := lists.Map(t.columns, column.name)
	return slices.ContainsFunc(names, startName().MatchString) && slices.ContainsFunc(names, endName().MatchString)
}

// withSpread matches a cell such as "12.3 ± 0.4" or "12.3 ms +/- 0.4 ms".
var withSpread = parse.NewPattern(`^[-+]?\d[\d.,]* ?[a-zµ/%]* ?\(?(?:±|\+/?-) ?\d`)

// measurementName matches the names that show a table to be a result, even if its cells cannot be read.
var measurementName = parse.NewPattern(`latency|throughput|elapsed|runtime|wall|rss|peak|_[nµum]s$`)

// explainNoMetric tells a table that is no result from one whose measurements cannot be read.
func (t *table) explainNoMetric() error {
	for _, row := range t.layout.Sample {
		if i := slices.IndexFunc(row, withSpread().MatchString); i >= 0 {
			return t.skipStatistics(fmt.Sprintf("cells such as %.40q are statistics; give a row for each run", row[i]))
		}
	}

	for i, c := range t.columns {
		if !measurementName().MatchString(c.name()) || len(t.layout.Sample) == 0 {
			continue
		}

		cell := t.layout.Sample[0][i]
		if cell != "" && (unicode.IsDigit(rune(cell[0])) || isNoNumber(cell)) {
			const message = "%s is %.40q, and no column holds plain numbers; a unit belongs in the heading"
			return &record.Problem{Source: t.in.File.Name, Message: fmt.Sprintf(message, c.name(), cell), Skipped: true}
		}
	}
	return scan.NotResult("the table has no numeric column")
}

var (
	meanName      = parse.NewPattern(`(?i)^(?:mean|avg|average)$`)
	deviationName = parse.NewPattern(`(?i)^(?:sample_)?(?:std|stdev|stddev|std_dev|sd)$`)
	// summaryFileName matches the names of files that sum up others.
	summaryFileName = parse.NewPattern(`summar|stats|statistics|aggregate|overview|report|expected|describe`)
)

// namesStatistics reports whether there is both a mean and a deviation among the names.
func namesStatistics(names []string) bool {
	return slices.ContainsFunc(names, meanName().MatchString) && slices.ContainsFunc(names, deviationName().MatchString)
}

// hasStatisticsAsRows finds what pandas' describe gives.
func (t *table) hasStatisticsAsRows() bool {
	labels := lists.Map(t.layout.Sample, func(row []string) string { return row[t.first] })
	return namesStatistics(labels) && slices.Contains(labels, "count") && slices.Contains(labels, "50%")
}

// skipStatistics passes over a table of statistics. Unless it is named as the
// summary of other files, its results are then missing, which the report must say.
func (t *table) skipStatistics(why string) error {
	if !t.in.File.Named && summaryFileName().MatchString(t.in.File.PlainBase()) {
		return scan.NotResult(why)
	}
	return &record.Problem{Source: t.in.File.Name, Message: why, Skipped: true}
}

// ownHeadings holds, for each kind of record, headings that bx-render writes and that people do not.
var ownHeadings = [][]string{
	{"metric", "n", "cv", "cv_ci_low", "mean_ci_low", "settled"},
	{"by", "base", "case", "base_mean", "change_ci_low", "p_adjusted"},
	{"x", "x_unit", "y", "y_unit", "residual_std", "flags"},
	{"jobs", "skipped_rows", "hours_observed", "suggested_flags"},
}

// runID matches the identity that bx gives to a run.
var runID = parse.NewPattern(`^[0-9a-f]{16}$`)

// isOwnOutput reports whether bx-render wrote the table.
func (t *table) isOwnOutput() bool {
	header := t.layout.Header
	hasAll := func(headings []string) bool {
		return !slices.ContainsFunc(headings, func(heading string) bool { return !slices.Contains(header, heading) })
	}

	switch {
	case slices.ContainsFunc(ownHeadings, hasAll) || isOwnWideHeader(header):
		return true
	case hasAll([]string{"source", "run", "timestamp"}):
		run := slices.Index(header, "run")
		return slices.ContainsFunc(t.layout.Sample, func(row []string) bool { return runID().MatchString(row[run]) })
	}
	return slices.Equal(header, []string{"source", "line", "reason"})
}

// isOwnWideHeader finds the header of bx-render's --wide: n, and then a mean and a deviation for each metric.
func isOwnWideHeader(header []string) bool {
	rest := header
	for len(rest) >= 2 {
		metric, isMean := strings.CutSuffix(rest[len(rest)-2], "_mean")
		if !isMean || rest[len(rest)-1] != metric+"_std" {
			break
		}
		rest = rest[:len(rest)-2]
	}
	if len(rest) == len(header) || !slices.Contains(rest, "n") {
		return false
	}

	// The columns of failed runs and of problems stand after n, in a table that starts with the kind of each row.
	return rest[len(rest)-1] == "n" || rest[0] == "kind"
}
