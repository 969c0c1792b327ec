package report

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// runsToSeeSpikes is how many runs it takes to be 95% sure of seeing a spike that comes in one run of ten.
const runsToSeeSpikes = 29

// certainty says how far the grades can be believed, and what more runs would
// buy. It says so once for the whole report, and not for each result.
func (v *statView) certainty() []document.Line {
	judged := lists.Filter(v.stats, func(stat *record.Stat) bool {
		return isGraded(stat) && stat.CVCI != nil && stat.RunsNeeded != nil
	})

	line := sentences(openGrades(judged), quietCaveat(judged))
	if len(line) == 0 {
		return nil
	}
	return []document.Line{line}
}

// openGrades tells how many grades more runs could change. It is empty if there are none.
func openGrades(judged []*record.Stat) document.Line {
	unsettled := lists.Filter(judged, moreRunsMayRegrade)
	if len(unsettled) == 0 {
		return nil
	}

	title := fmt.Sprintf("More runs could change %d of the %d grades.", len(unsettled), len(judged))
	if len(judged) == 1 {
		title = "More runs could change the grade."
	}
	return sentences(document.Bold(title), typicalDoubt(unsettled))
}

// quietCaveat warns if some kind grade rests on too few runs to have met a rare spike.
func quietCaveat(judged []*record.Stat) document.Line {
	mayHideSpikes := func(stat *record.Stat) bool {
		return stat.Grade != record.Poor && !stat.Exact && stat.N < runsToSeeSpikes
	}
	if !slices.ContainsFunc(judged, mayHideSpikes) {
		return nil
	}
	return document.Say("A few runs can show that a benchmark is noisy, but not that it is quiet.")
}

// moreRunsMayRegrade leaves out a grade that is unsettled only because its interval is
// unreliable, as after one spike among hundreds of runs. More runs would not mend that.
func moreRunsMayRegrade(stat *record.Stat) bool {
	hasPattern := slices.ContainsFunc(stat.Flags, func(flag record.Flag) bool { return kindOf(flag).isPattern })
	hasOneGrade := len(stat.GradeRange) > 0 && allEqual(stat.GradeRange)
	return !stat.Settled && !hasOneGrade && !hasPattern
}

// typicalDoubt explains one of the grades that more runs might change.
func typicalDoubt(unsettled []*record.Stat) document.Line {
	reliable := lists.Filter(unsettled, func(stat *record.Stat) bool { return !stat.Unreliable })
	if len(reliable) == 0 {
		return document.Say("An outlier or a very wide spread makes the CV hard to estimate.")
	}

	typical := medianByRunsNeeded(reliable)
	line := document.Say("With %d runs, a CV of %s in %s may really be %s.",
		typical.N, phrase.Percent(*typical.CV), typical.Metric, cv.Range(cv.Plausible(typical)))

	needed := typical.RunsNeeded
	if needed.Safe > typical.N && needed.Likely <= maxAdvisedRuns {
		line = line.Then(" Knowing that mean to ±%g%% likely takes %d runs in all, and safely %d.",
			needed.Precision, max(needed.Likely, typical.N), needed.Safe)
	}
	return line
}

// medianByRunsNeeded returns the stat in the middle, by the runs that it likely needs.
func medianByRunsNeeded(all []*record.Stat) *record.Stat {
	// Sorting the numbers alone is far quicker than sorting the stats.
	needed := lists.Map(all, func(stat *record.Stat) int { return stat.RunsNeeded.Likely })
	sorted := slices.Sorted(slices.Values(needed))
	middle := len(sorted) / 2
	median := sorted[middle]

	// Those that need as many runs keep their order.
	tied := lists.Filter(lists.Indexes(all), func(i int) bool { return needed[i] == median })
	return all[tied[middle-slices.Index(sorted, median)]]
}
