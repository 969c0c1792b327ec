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

// rankingEnds is how many rows a long ranking keeps at each end.
const rankingEnds = 10

// addRanking lists the graded setups from the most repeatable to the least. One alone makes no ranking.
func (v *statView) addRanking(doc *document.Document) {
	graded := lists.Filter(v.setups, func(setup *dataset.Setup) bool { return setup.Overall != nil })
	if len(graded) < 2 {
		return
	}

	// Unlike benchmarks have unlike keys, which would make columns that are mostly empty.
	labels := nameLabels("Setup", lists.Map(graded, func(setup *dataset.Setup) string { return setup.Name }))
	keys := distinctNames(graded, func(setup *dataset.Setup) string { return settings.Family(setup.Config) })
	if len(keys) == 1 && len(graded) == len(v.pointsIn) {
		labels = configLabels(conciseLabels(graded))
	}

	doc.Heading(2, "Ranking, steadiest first")
	doc.FitTable(rankingTable(graded, labels))
}

func rankingTable(setups []*dataset.Setup, labels rowLabels) *document.Table {
	table := new(document.Table).Labels("#").Labels(labels.headings...)
	table.Columns[0].Numeric = true
	table.Numbers("Runs", "Avg CV", "Median CV", "Max CV")
	table.Text("Grade")
	table.KeepTogether()

	runsDiffer := !allEqual(dataset.RunCounts(dataset.Points(setups)))
	cvsDiffer := slices.ContainsFunc(setups, func(setup *dataset.Setup) bool {
		return setup.Overall.AvgCV != setup.Overall.MaxCV
	})

	// Hiding a single row would save nothing, since a row must say that it is hidden.
	hidden := len(setups) - 2*rankingEnds
	hidesMiddle := hidden > 1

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
