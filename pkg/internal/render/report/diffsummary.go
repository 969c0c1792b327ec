package report

import (
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// maxRegressionsListed keeps the list short. The tables further down have them all.
const maxRegressionsListed = 6

// addRegressions lists the gravest regressions, with their values.
func (v *diffView) addRegressions(doc *document.Document) {
	regressions := v.regressions()
	if len(regressions)+len(v.failures) == 0 || len(v.compared)+len(v.failures) == 1 {
		return
	}
	doc.Heading(2, "Regressions")

	if len(v.failures) > 1 || len(regressions) == 0 {
		doc.List(capped(lists.Map(v.failures, v.failureItem), maxRegressionsListed))
	}
	if len(regressions) == 0 {
		return
	}

	listed := regressions[:min(len(regressions), maxRegressionsListed)]
	doc.FitTable(v.rowForEach(listed))
	if len(listed) < len(regressions) {
		doc.Paragraph(document.Say("The tables of each metric have the other %d.", len(regressions)-len(listed)))
	}
}

func (v *diffView) failureItem(diff *record.Diff) document.Line {
	return document.Bold(v.subject(diff)).Then(": %s.", diff.Reason)
}

// untested is counted as a verdict of its own.
const untested = "untested"

var countedVerdicts = []string{record.Worse, record.Better, record.Changed, record.Same, record.Unsure, untested}

// addOverview sums up each metric over the configurations, if there are several.
func (v *diffView) addOverview(doc *document.Document) {
	if v.configs.count() < 2 {
		return
	}

	table := new(document.Table)
	if v.severalCases {
		table.Labels(v.sides.heading())
	}
	table.Labels("Metric").Numbers("geomean").Numbers(countedVerdicts...)

	for _, ofCase := range dataset.ByCase(slices.Concat(v.metricsInOverview()...)) {
		byMetric := lists.Partition(ofCase, func(diff *record.Diff) string { return diff.Metric + diff.Unit })
		for _, same := range byMetric {
			var cells []string
			if v.severalCases {
				cells = append(cells, v.sides.of(same[0].Case))
			}
			cells = append(cells, metricWithDirection(same[0]), optional(dataset.GeomeanChange(same), phrase.Signed))
			table.Add(document.Cells(append(cells, verdictCounts(same)...)...)...)
		}
	}

	if v.allUntested {
		table = table.Without(untested)
	}
	// The finding has the geometric mean of a single metric, and its table has the rest.
	if len(table.Rows) > 1 {
		doc.Heading(2, "Over all configurations")
		doc.FitTable(table)
	}
}

// metricsInOverview returns the leading metrics, and any other in which something is worse.
func (v *diffView) metricsInOverview() [][]*record.Diff {
	isWorse := func(diff *record.Diff) bool { return diff.Verdict == record.Worse }
	withWorse := lists.Filter(v.metrics[v.leading:], func(same []*record.Diff) bool {
		return slices.ContainsFunc(same, isWorse)
	})
	return slices.Concat(v.metrics[:v.leading], withWorse)
}

func metricWithDirection(diff *record.Diff) string {
	return scale{}.heading(diff.Metric, directionRemarks(diff.Better)...)
}

// verdictCounts has a count for each of countedVerdicts, or "" for none.
func verdictCounts(diffs []*record.Diff) []string {
	counts := map[string]int{}
	for _, diff := range diffs {
		if dataset.IsUntested(diff) {
			counts[untested]++
		} else {
			counts[diff.Verdict]++
		}
	}

	return lists.Map(countedVerdicts, func(verdict string) string {
		if counts[verdict] == 0 {
			return ""
		}
		return strconv.Itoa(counts[verdict])
	})
}

// undecidedLines name what more runs would decide: for a gate if there is one, and otherwise for a verdict.
func (v *diffView) undecidedLines() []document.Line {
	title := "Unsure"
	open := lists.Filter(v.compared, isUnsure)
	if slices.ContainsFunc(v.all, func(diff *record.Diff) bool { return diff.Gate != "" }) {
		title = "Undecided by the gate"
		open = lists.Filter(v.compared, func(diff *record.Diff) bool {
			return isUndecided(diff) && diff.GateReason == "" && !dataset.IsUntested(diff)
		})
	}
	if len(open) == 0 {
		return nil
	}

	open = largestFirst(dataset.WithoutRestating(open))
	what := v.subject(open[0])
	if len(open) > 1 {
		what = fmt.Sprintf("%d changes, of which the largest is that of %s", len(open), what)
	}
	line := document.Bold(title).Then(": %s.", what)

	runs := slices.Max(lists.Map(open, func(diff *record.Diff) int { return diff.RunsNeeded }))
	switch {
	case runs > maxAdvisedRuns:
		line = line.Then(" It would take over %d runs a side to decide %s.", maxAdvisedRuns, itOrAll(len(open)))
	case runs > 0:
		line = line.Then(" About %d runs a side would decide %s.", runs, itOrAll(len(open)))
	}
	return []document.Line{line}
}

func itOrAll(count int) string {
	return phrase.Verb(count, "it", "them all")
}
