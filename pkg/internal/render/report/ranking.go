package report

import (
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// rankingEnds is how many rows a long ranking keeps at each end.
const rankingEnds = 25

// addRanking lists the setups from the most repeatable to the least, and states what they share.
func (v *statView) addRanking(doc *document.Document) {
	// The ungraded rank last, so if the first has no grade there is nothing to rank by.
	anyGraded := v.setups[v.ranked[0]].Overall != nil
	if anyGraded || len(v.setups) == 1 {
		doc.Heading(2, "Ranking")
		doc.Table(v.rankingTable())
	}
	doc.Paragraph(sharedLine(len(v.setups), v.labels.Shared))
}

func (v *statView) rankingTable() *document.Table {
	labels := configLabels(v.labels)
	table := new(document.Table)
	table.Numbers("#")
	table.Text(labels.headings...)
	table.Numbers("Runs", "Avg CV", "Median CV", "Max CV")
	table.Text("Grade")

	// Hiding a single row would save nothing, since a row must say that it is hidden.
	hidden := len(v.ranked) - 2*rankingEnds
	hidesMiddle := hidden > 1

	for position, i := range v.ranked {
		inMiddle := position >= rankingEnds && position < rankingEnds+hidden
		switch {
		case !hidesMiddle || !inMiddle:
			table.Add(rankingRow(position+1, labels.cells(i), v.setups[i])...)
		case position == rankingEnds:
			table.Add(document.Cells("…", fmt.Sprintf("%d more", hidden))...)
		}
	}
	return table
}

// rankingRow makes the row of one setup. One without a grade gets no rank either.
func rankingRow(rank int, label []document.Cell, setup *dataset.Setup) []document.Cell {
	runs := wording.Span(dataset.RunCounts(setup.Points))
	overall := setup.Overall
	if overall == nil {
		figures := document.Cells(runs, absent, absent, absent, record.NoGrade)
		return slices.Concat(document.Cells(absent), label, figures)
	}

	figures := document.Cells(
		runs,
		phrase.Percent(overall.AvgCV),
		phrase.Percent(overall.MedianCV),
		phrase.Percent(overall.MaxCV),
		overall.Letter,
	)
	return slices.Concat(document.Cells(strconv.Itoa(rank)), label, figures)
}
