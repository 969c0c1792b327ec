package report

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// fewRuns is the most runs among which an outlier usually goes unnoticed.
const fewRuns = 3

// certainty says how far the grades can be believed, and what more runs would
// buy. It says so once for the whole report, and not for each result.
func (v *statView) certainty() []document.Line {
	var items []document.Line

	// If every configuration has one run, the finding has already said so.
	single := len(lists.Filter(v.points, func(point *dataset.Point) bool { return point.N == 1 }))
	if single > 0 && single < len(v.points) {
		items = append(items, document.Say("%s %s only one run, and so no grade.",
			phrase.Count(single, "configuration"), phrase.Verb(single, "has", "have")))
	}

	judged := lists.Filter(v.stats, func(stat *record.Stat) bool {
		return stat.CV != nil && stat.CVCI != nil && stat.RunsNeeded != nil
	})
	unsettled := lists.Filter(judged, func(stat *record.Stat) bool { return !stat.Settled })
	if len(unsettled) > 0 {
		items = append(items, unsettledLine(unsettled, len(judged)))
	}
	return items
}

// unsettledLine counts the grades that more runs might change, and explains a typical one.
func unsettledLine(unsettled []*record.Stat, judged int) document.Line {
	title := fmt.Sprintf("%d of %s %s not settled.",
		len(unsettled), phrase.Count(judged, "grade"), phrase.Verb(len(unsettled), "is", "are"))

	typical := medianByRunsNeeded(unsettled)
	line := document.Bold(title).Then(" With %d runs, a typical one's CV of %s means a true CV of %s.",
		typical.N, phrase.Percent(*typical.CV), cv.Range(typical.CVCI))

	needed := typical.RunsNeeded
	if needed.Safe > typical.N && needed.Likely <= maxAdvisedRuns {
		line = line.Then(" Knowing its mean to ±%g%% likely takes %d runs in all, and safely %d.",
			needed.Precision, max(needed.Likely, typical.N), needed.Safe)
	}
	if typical.N <= fewRuns {
		line = line.Then(" So few runs rarely reveal an outlier.")
	}
	return line
}

// medianByRunsNeeded returns the stat in the middle, by the runs that it likely needs.
func medianByRunsNeeded(all []*record.Stat) *record.Stat {
	sorted := slices.SortedStableFunc(slices.Values(all), func(a, b *record.Stat) int {
		return cmp.Compare(a.RunsNeeded.Likely, b.RunsNeeded.Likely)
	})
	return sorted[len(sorted)/2]
}
