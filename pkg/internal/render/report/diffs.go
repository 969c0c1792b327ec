package report

import (
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// The section on diffs starts here. difffinding.go words its answer, diffsummary.go lists the regressions,
// and difftables.go lays the values out. diffbest.go takes over where the base was chosen as the best.

// diffSection tells what changed between the base and the other cases.
func diffSection(set *dataset.Set, _ Options) *Section {
	if len(set.Diffs) == 0 {
		return nil
	}
	lostResults := len(set.Problems) > 0 || len(outcome.Failed(set.Failed)) > 0

	var whole *Section
	short, path := withShortMetrics(set.Diffs)
	for _, diffs := range dataset.SplitComparisons(short) {
		if diffs[0].Best != nil {
			whole = joinSections(whole, newBestView(diffs).section())
		} else {
			whole = joinSections(whole, newDiffView(diffs, lostResults).section())
		}
	}

	if path != "" {
		whole.Details.Paragraph(document.Say("The full name of each metric starts with %q.", path))
	}
	return whole
}

// joinSections adds one more comparison to a section, which may be nil.
func joinSections(whole, next *Section) *Section {
	if whole == nil {
		return next
	}

	whole.Finding = whole.Finding.ThenApart(next.Finding)
	whole.Details.Heading(2, "Another comparison")
	whole.Details.Paragraph(next.Finding)
	whole.Details = slices.Concat(whole.Details, next.Summary, next.Details)
	if next.Legend.String() != whole.Legend.String() {
		whole.Legend = whole.Legend.ThenApart(next.Legend)
	}
	return whole
}

// A diffView is the diffs of one comparison, arranged in the ways that the parts of their section need.
type diffView struct {
	all []*record.Diff
	// metrics holds the diffs that have both sides, by their metric. The first few of those lead.
	metrics [][]*record.Diff
	leading int
	// compared holds the same diffs in one list, in that order.
	compared []*record.Diff
	// failures say that more of the work failed, and missing are on one side only.
	failures, missing []*record.Diff

	configs configNames
	sides   sideNames
	// severalCases says that a diff's case is worth naming.
	severalCases bool
	// allUntested says that there are changes, and that each has a side with one run.
	allUntested bool
	// lostResults says that some of the input failed or could not be read.
	lostResults bool
}

func newDiffView(diffs []*record.Diff, lostResults bool) *diffView {
	diffs = dataset.AlignCases(diffs)
	v := &diffView{
		all:          diffs,
		failures:     lists.Filter(diffs, (*record.Diff).CountsFailures),
		sides:        newSideNames(diffs),
		severalCases: dataset.HasSeveralCases(diffs),
		lostResults:  lostResults,
	}
	v.missing = lists.Filter(diffs, func(diff *record.Diff) bool {
		return !dataset.HasBothSides(diff) && !diff.CountsFailures()
	})

	v.metrics, v.leading = dataset.ByMetric(lists.Filter(diffs, dataset.HasBothSides))
	v.compared = slices.Concat(v.metrics...)
	v.allUntested = len(v.compared) > 0 && len(lists.Filter(v.compared, dataset.IsUntested)) == len(v.compared)
	v.configs = newConfigNames(v.compared)
	return v
}

func (v *diffView) section() *Section {
	section := &Section{Title: "Comparison", Finding: v.finding(), Legend: v.legend()}

	v.addRegressions(&section.Summary)
	v.addOverview(&section.Summary)
	addAttention(&section.Summary, slices.Concat(v.undecidedLines(), diffConcerns(v.all, v.subject)))

	v.addValues(&section.Details)
	v.addOneSided(&section.Details)
	section.Details.Paragraph(settingsLine("All share", v.configs.Shared))
	return section
}

// subject names a diff, as in "time of parse", with its case if there are several.
func (v *diffView) subject(diff *record.Diff) string {
	text := diff.Metric
	name := v.configs.of(diff)
	switch {
	case strings.Contains(name, "="):
		text += " at " + name
	case name != "":
		text += " of " + name
	}
	if v.severalCases {
		text += " with " + v.sides.inSentence(diff.Case)
	}
	return text
}

// legend explains only the marks that the tables have.
func (v *diffView) legend() document.Line {
	if len(v.compared) == 0 {
		return nil
	}
	if v.allUntested {
		return document.Say("Three runs on each side would let bx test these changes.")
	}

	line := document.Say("A value is a mean, ± its CV. "+
		"A change is that of the geometric mean, with its 95%% interval. "+
		"It is significant at 5%% after correcting for the number of comparisons, and bold if it is for the worse. "+
		"A result is the same if it is shown to be within ±%g%%.", max(0, v.all[0].Margin))
	if level := v.compared[0].GateLevel; level > 0 {
		line = line.Then(" The gate could have stopped at several points, so it tested at %s in place of 5%%.",
			phrase.Percent(100*level))
	}
	if slices.ContainsFunc(v.compared, isUnsure) {
		line = line.Then(" %s marks one that is unsure: the runs show neither a change nor its absence.", unsureMark)
	}
	if slices.ContainsFunc(v.compared, dataset.IsUntested) {
		line = line.Then(" A change is untested if a side has one run.")
	}
	return line
}

// isUnsure reports whether a diff was tested, and is open all the same.
func isUnsure(diff *record.Diff) bool {
	return diff.Verdict == record.Unsure && !dataset.IsUntested(diff)
}
