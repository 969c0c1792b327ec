package report

import (
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
)

// A ranking with more than maxRanked rows keeps only so many at each end.
const (
	maxRanked   = 20
	rankingEnds = 5
)

const medianHeading = "Median CV"

// addRanking lists the graded setups from the most repeatable to the least. One alone makes no ranking.
func (v *statView) addRanking(doc *document.Document) {
	graded := v.gradedSetups()
	if len(graded) < 2 {
		return
	}

	// Unlike benchmarks have unlike keys, which would make columns that are mostly empty.
	labels := nameLabels("Setup", lists.Map(graded, func(setup *dataset.Setup) string { return setup.Name }))
	keys := distinctNames(graded, func(setup *dataset.Setup) string { return settings.Family(setup.Config) })
	if len(keys) == 1 && len(graded) == len(v.pointsIn) {
		labels = configLabels(v.labelsOf(graded))
	}

	// Whole names are worth more than the median.
	table := rankingTable(graded, labels)
	if !table.Fits() {
		table = table.Without(medianHeading)
	}

	doc.Heading(2, "Ranking, steadiest first")
	doc.FitTable(table)
}

// labelsOf labels some of the setups that are not mixed. Mostly those are all, which have been labelled already.
func (v *statView) labelsOf(setups []*dataset.Setup) settings.Labels {
	if len(v.mixed) == 0 && len(setups) == len(v.setups) {
		return v.labels
	}
	return conciseLabels(setups)
}

func (v *statView) gradedSetups() []*dataset.Setup {
	return lists.Filter(v.setups, func(setup *dataset.Setup) bool { return setup.Overall != nil })
}

func rankingTable(setups []*dataset.Setup, labels rowLabels) *document.Table {
	table := new(document.Table).Labels("#").Labels(labels.headings...)
	table.Columns[0].Numeric = true
	table.Numbers("Runs", "Avg CV", medianHeading, "Max CV")
	table.Text("Grade")
	table.KeepTogether()

	runsDiffer := !allEqual(dataset.RunCounts(dataset.Points(setups)))
	cvsDiffer := slices.ContainsFunc(setups, func(setup *dataset.Setup) bool {
		return setup.Overall.AvgCV != setup.Overall.MaxCV
	})

	hidden := len(setups) - 2*rankingEnds
	hidesMiddle := len(setups) > maxRanked

	for position, i := range dataset.Ranked(setups) {
		inMiddle := position >= rankingEnds && position < rankingEnds+hidden
		switch {
		case !hidesMiddle || !inMiddle:
			rank := document.Cells(strconv.Itoa(position + 1))
			table.Add(slices.Concat(rank, labels.cells(i), rankingFigures(setups[i], runsDiffer, cvsDiffer))...)
		case position == rankingEnds:
			table.Add(document.Cells("…", fmt.Sprintf("%d more", hidden))...)
		}
	}
	return table
}

// rankingFigures leaves the cells empty that would say nothing, and so their columns are left out.
func rankingFigures(setup *dataset.Setup, runsDiffer, cvsDiffer bool) []document.Cell {
	overall := setup.Overall

	var runs, median, highest string
	if runsDiffer {
		runs = wording.Span(dataset.RunCounts(setup.Points))
	}
	if cvsDiffer {
		median = phrase.Percent(overall.MedianCV)
		highest = phrase.Percent(overall.MaxCV)
	}
	return document.Cells(runs, phrase.Percent(overall.AvgCV), median, highest, overall.Letter)
}
