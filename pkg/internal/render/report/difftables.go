package report

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// These marks stand for a verdict in a column of changes.
const (
	sameMark   = "same"
	unsureMark = "?"
)

// addValues lays out every compared value. There is a table for each metric, unless each would have a single row.
func (v *diffView) addValues(doc *document.Document) {
	hasSeveralRows := func(same []*record.Diff) bool { return len(dataset.Rows(same)) > 1 }
	varying := lists.Filter(v.metrics, varies)

	switch {
	case len(varying) == 0:
	case v.configs.count() > 1 || slices.ContainsFunc(varying, hasSeveralRows):
		for _, same := range varying {
			values := newDiffValues(same)
			doc.Heading(2, values.heading(directionRemarks(same[0].Better)...))
			doc.FitTable(v.metricTable(same, values))
		}
	case v.severalCases:
		doc.Heading(2, "Every metric")
		doc.FitTable(v.rowForEachSide(varying))
	default:
		doc.Heading(2, "Every metric")
		doc.FitTable(v.rowForEach(v.compared))
	}
	doc.Paragraph(unvaryingLine(v.metrics))
}

// varies reports whether the diffs of one metric are worth a table: that is, unless several all have one value.
func varies(diffs []*record.Diff) bool {
	first := diffs[0]
	return len(diffs) == 1 || slices.ContainsFunc(diffs, func(diff *record.Diff) bool {
		if !dataset.HasBothSides(diff) || !dataset.HasBothSides(first) {
			return true
		}
		hasSpread := isAboveZero(diff.BaseCV) || isAboveZero(diff.CV)
		return hasSpread || *diff.BaseMean != *first.Mean || *diff.Mean != *first.Mean
	})
}

func isAboveZero(x *float64) bool { return x != nil && *x > 0 }

// unvaryingLine states once each of the metrics that have one value throughout.
func unvaryingLine(metrics [][]*record.Diff) document.Line {
	var parts []string
	for _, same := range metrics {
		if !varies(same) {
			parts = append(parts, same[0].Metric+" "+newDiffValues(same).quantity(*same[0].Mean))
		}
	}

	if len(parts) == 0 {
		return nil
	}
	return document.Say("The same throughout: %s.", strings.Join(parts, " · "))
}

func directionRemarks(better string) []string {
	switch better {
	case record.Higher:
		return []string{"higher is better"}
	case record.Lower:
		return []string{"lower is better"}
	}
	return nil
}

// metricTable has a row for each configuration, with the base and then each case beside its change.
func (v *diffView) metricTable(diffs []*record.Diff, values diffValues) *document.Table {
	rows := dataset.Rows(diffs)
	cases := dataset.ByCase(diffs)
	labels := configLabels(dataset.LabelConfigs(firstOfEach(rows)))

	table := labels.newTable().Numbers(v.sides.of(diffs[0].Base))
	for _, same := range cases {
		table.Numbers(v.sides.of(same[0].Case))
		v.addChangeColumn(table)
	}
	// The base stays beside the first case if the table is split.
	table.Columns[len(labels.headings)+1].Attached = true

	for i, row := range rows {
		cells := append(labels.cells(i), values.baseCell(row[0]))
		for _, same := range cases {
			cells = append(cells, v.caseCells(diffOfCase(row, same[0].Case), values)...)
		}
		table.Add(cells...)
	}

	if geomeans := values.geomeanCells(cases); geomeans != nil {
		label := make([]document.Cell, len(labels.headings))
		label[0].Text = "geomean"
		table.Add(append(label, geomeans...)...)
	}
	return table
}

// diffOfCase returns nil if none of the diffs is of the case.
func diffOfCase(diffs []*record.Diff, side record.Value) *record.Diff {
	index := slices.IndexFunc(diffs, func(diff *record.Diff) bool { return diff.Case.String() == side.String() })
	if index < 0 {
		return nil
	}
	return diffs[index]
}

// caseCells gives a case's value and its change. The diff may be nil.
func (v *diffView) caseCells(diff *record.Diff, values diffValues) []document.Cell {
	if diff == nil {
		return document.Cells(absent, "")
	}
	return []document.Cell{values.caseCell(diff), v.changeCell(diff)}
}

// rowForEach has a row for each of some diffs, whatever their metrics.
func (v *diffView) rowForEach(diffs []*record.Diff) *document.Table {
	labels := labelsIfAny(v.configs.Labels)
	table := labels.newTable()

	headings := []string{v.sides.of(diffs[0].Base), v.sides.of(diffs[0].Case)}
	if v.severalCases {
		table.Labels(v.sides.heading())
		headings = []string{"base", "case"}
	}
	table.Labels("Metric").Numbers(headings...)
	v.addChangeColumn(table)
	table.Text("gate").KeepTogether()

	for _, diff := range diffs {
		cells := labels.cells(v.configs.index(diff))
		if v.severalCases {
			cells = append(cells, document.Cell{Text: v.sides.of(diff.Case)})
		}

		values := newDiffValues([]*record.Diff{diff})
		cells = append(cells, document.Cell{Text: values.heading()}, values.baseCell(diff))
		cells = append(cells, v.caseCells(diff, values)...)
		table.Add(append(cells, document.Cell{Text: diff.Gate, Strong: failsGate(diff)})...)
	}
	return table
}

// rowForEachSide is for one configuration with several cases. It has each metric beside its change.
func (v *diffView) rowForEachSide(metrics [][]*record.Diff) *document.Table {
	values := lists.Map(metrics, newDiffValues)
	table := new(document.Table).Labels(v.sides.heading())

	base := document.Cells(v.sides.of(v.all[0].Base) + " (base)")
	for i, same := range metrics {
		table.Numbers(values[i].heading())
		v.addChangeColumn(table)
		base = append(base, values[i].baseCell(same[0]), document.Cell{})
	}
	table.Add(base...)

	sides := lists.Map(dataset.ByCase(v.compared), func(same []*record.Diff) record.Value { return same[0].Case })
	slices.SortStableFunc(sides, settings.CompareValues)
	for _, side := range sides {
		cells := document.Cells(v.sides.of(side))
		for i, same := range metrics {
			cells = append(cells, v.caseCells(diffOfCase(same, side), values[i])...)
		}
		table.Add(cells...)
	}
	return table
}

// addChangeColumn adds the column that stays beside a value. Bare percentages stand to the right.
func (v *diffView) addChangeColumn(table *document.Table) {
	table.Columns = append(table.Columns, document.Column{Name: "change", Numeric: v.allUntested, Attached: true})
}

// changeCell tells the verdict too. Where nothing is tested, the finding says so once.
func (v *diffView) changeCell(diff *record.Diff) document.Cell {
	cell := document.Cell{Text: changeText(diff), Tone: diff.Verdict}
	switch {
	case v.allUntested:
	case dataset.IsUntested(diff):
		cell.Text += " " + untested
	case diff.Verdict == record.Worse || failsGate(diff):
		cell.Strong = true
	case diff.Verdict == record.Same:
		cell.Text = sameMark
	case diff.Verdict == record.Unsure:
		cell.Text = unsureMark + " " + cell.Text
	}
	return cell
}

// changeText gives a change and any interval, as in "+9.40% (+7.10, +11.7)".
func changeText(diff *record.Diff) string {
	switch {
	case diff.Change == nil && dataset.LogChange(diff) == 0:
		return phrase.Signed(0)
	case diff.Change == nil:
		return "from 0"
	case diff.ChangeCI == nil || diff.ChangeCI.Low == diff.ChangeCI.High:
		return phrase.Signed(*diff.Change)
	}

	end := func(percent float64) string { return strings.TrimSuffix(phrase.Signed(percent), "%") }
	return fmt.Sprintf("%s (%s, %s)", phrase.Signed(*diff.Change), end(diff.ChangeCI.Low), end(diff.ChangeCI.High))
}
