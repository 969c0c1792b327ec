package report

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// graveErrorShare is the share of failed requests from which the first paragraph tells of them.
const graveErrorShare = 0.05

func errorShare(run record.RunRef) float64 {
	if run.Errors == 0 {
		return 0
	}
	return float64(run.Errors) / float64(max(run.Requests, run.Errors))
}

// failedRequestsNote tells of the runs in which a grave share of the requests failed. However steady or
// fast their figures are, those cover only the requests that succeeded. It is nil if there is no such run.
func failedRequestsNote(set *dataset.Set) document.Line {
	grave := lists.Filter(runRefs(set), func(run record.RunRef) bool { return errorShare(run) >= graveErrorShare })

	// Each stat has its own copy of a run's meta, which would make one run count as several.
	for i := range grave {
		grave[i].Meta = nil
	}
	grave = lists.Distinct(grave)
	if len(grave) == 0 {
		return nil
	}

	worst := slices.Max(lists.Map(grave, errorShare))
	share := phrase.Percent(100 * worst)
	if len(grave) > 1 {
		share = "Up to " + share
	}
	return document.Bold(share+" of the requests failed").
		Then(" in %s; the figures cover the others only.", phrase.Count(len(grave), "run"))
}

// runRefs returns the runs behind the set's runs, groups and stats. The steps of a load test have their own verdicts.
func runRefs(set *dataset.Set) []record.RunRef {
	var refs []record.RunRef
	for _, run := range set.Measurements() {
		refs = append(refs, record.RunRef{Run: run.Run, Source: run.Source, Requests: run.Requests, Errors: run.Errors})
	}
	for _, group := range set.Groups {
		refs = append(refs, group.Runs...)
	}

	var last []record.RunRef
	for _, stat := range set.Stats {
		// Every stat of a configuration lists the same runs, and mostly they share that list.
		if !lists.AreOne(stat.Runs, last) {
			refs = append(refs, lists.Filter(stat.Runs, func(run record.RunRef) bool { return run.Errors > 0 })...)
		}
		last = stat.Runs
	}
	return refs
}
