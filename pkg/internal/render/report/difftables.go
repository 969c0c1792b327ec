package report

import (
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// A diffColumn is one column of a table of diffs.
type diffColumn struct {
	heading string
	numeric bool
	cell    func(*record.Diff) document.Cell
}

// diffTable shows changes that all have the same verdict.
func diffTable(changes []dataset.Change, labels settings.Labels) *document.Table {
	rowLabels := noLabels()
	if len(labels.Keys) > 0 {
		rowLabels = configLabels(labels)
	}

	table := rowLabels.newTable()
	columns := diffColumns(changes)
	for _, column := range columns {
		table.Columns = append(table.Columns, document.Column{Name: column.heading, Numeric: column.numeric})
	}

	for _, change := range changes {
		cells := rowLabels.cells(change.Index)
		for _, column := range columns {
			cells = append(cells, column.cell(change.Diff))
		}
		table.Add(cells...)
	}
	return table
}

// diffColumns chooses the columns that say something about changes of one verdict.
func diffColumns(changes []dataset.Change) []diffColumn {
	columns := []diffColumn{
		{heading: "Metric", cell: metricCell},
		{heading: "Base", numeric: true, cell: baseMeanCell},
		{heading: "Case", numeric: true, cell: caseMeanCell},
	}

	verdict := changes[0].Verdict
	if verdict == record.Missing {
		columns = append(columns, diffColumn{heading: "Why", cell: reasonCell})
	} else {
		columns = append(columns,
			diffColumn{heading: "Change", numeric: true, cell: changeCell},
			diffColumn{heading: "95% interval", numeric: true, cell: intervalCell},
			diffColumn{heading: "p", numeric: true, cell: pValueCell},
			diffColumn{heading: "Runs", numeric: true, cell: bothRunCountsCell},
		)
	}
	if verdict == record.Unsure {
		columns = append(columns, diffColumn{heading: "Runs to decide", numeric: true, cell: runsNeededCell})
	}

	if slices.ContainsFunc(changes, dataset.Change.CountsFailures) {
		columns = append(columns, diffColumn{heading: "Failures", cell: failuresCell})
	}

	isGated := slices.ContainsFunc(changes, func(change dataset.Change) bool { return change.Gate != "" })
	if isGated {
		columns = append(columns, diffColumn{heading: "Gate", cell: gateCell})
	}
	return columns
}

func metricCell(diff *record.Diff) document.Cell {
	return document.Cell{Text: diff.Metric}
}

func baseMeanCell(diff *record.Diff) document.Cell {
	return meanCell(diff, diff.BaseMean)
}

func caseMeanCell(diff *record.Diff) document.Cell {
	return meanCell(diff, diff.Mean)
}

// meanCell shows the mean of either side in the unit that suits the base, so that the two can be compared.
func meanCell(diff *record.Diff, mean *float64) document.Cell {
	if mean == nil {
		return document.Cell{Text: absent}
	}

	displayUnit := diff.Unit
	if diff.BaseMean != nil {
		displayUnit = unit.ForDisplay(diff.Unit, *diff.BaseMean)
	}
	return document.Cell{Text: quantity(*mean, diff.Unit, displayUnit)}
}

func reasonCell(diff *record.Diff) document.Cell {
	return document.Cell{Text: diff.Reason}
}

func failuresCell(diff *record.Diff) document.Cell {
	if !diff.CountsFailures() {
		return document.Cell{}
	}
	return reasonCell(diff)
}

func changeCell(diff *record.Diff) document.Cell {
	return document.Cell{
		Text:   optional(diff.Change, phrase.Signed),
		Tone:   diff.Verdict,
		Strong: diff.Verdict == record.Worse && !diff.CountsFailures(),
	}
}

func intervalCell(diff *record.Diff) document.Cell {
	return document.Cell{Text: changeInterval(diff)}
}

// changeInterval words the 95% interval of a change. It has no width if neither side varies.
func changeInterval(diff *record.Diff) string {
	interval := diff.ChangeCI
	switch {
	case interval == nil:
		return absent
	case interval.Low == interval.High:
		return "constant"
	}
	return phrase.Signed(interval.Low) + " to " + phrase.Signed(interval.High)
}

func pValueCell(diff *record.Diff) document.Cell {
	return document.Cell{Text: optional(diff.PAdjusted, pValue)}
}

// pValue gives three decimals, and never "0.000", which would claim certainty.
func pValue(p float64) string {
	const smallestShown = 0.001
	if p < smallestShown {
		return fmt.Sprintf("under %g", smallestShown)
	}
	return fmt.Sprintf("%.3f", p)
}

func bothRunCountsCell(diff *record.Diff) document.Cell {
	return document.Cell{Text: fmt.Sprintf("%d, %d", diff.BaseN, diff.N)}
}

func runsNeededCell(diff *record.Diff) document.Cell {
	if diff.RunsNeeded > maxAdvisedRuns {
		return document.Cell{Text: fmt.Sprintf("over %d", maxAdvisedRuns)}
	}
	return document.Cell{Text: strconv.Itoa(diff.RunsNeeded)}
}

func gateCell(diff *record.Diff) document.Cell {
	return document.Cell{Text: diff.Gate, Strong: diff.Gate == record.GateFail}
}

// addGeomeans shows the change of each case and metric over all configurations, where the diffs state one.
func addGeomeans(doc *document.Document, diffs []*record.Diff) {
	type caseAndMetric struct{ caseName, metric string }
	parts := lists.Partition(diffs, func(diff *record.Diff) caseAndMetric {
		return caseAndMetric{caseName: diff.Case.String(), metric: diff.Metric}
	})

	table := new(document.Table)
	table.Text("Case", "Metric")
	table.Numbers("Change", "Configurations")
	for _, same := range parts {
		first := same[0]
		if first.Geomean == nil {
			continue
		}

		compared := lists.Filter(same, func(diff *record.Diff) bool { return diff.Change != nil })
		change := phrase.Signed(*first.Geomean)
		table.Add(document.Cells(first.Case.String(), first.Metric, change, strconv.Itoa(len(compared)))...)
	}

	if len(table.Rows) > 0 {
		doc.Heading(2, "Geometric mean over configurations")
		doc.Table(table)
	}
}
