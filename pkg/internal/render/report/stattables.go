package report

import (
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// This file holds the three ways in which a pivot becomes a table.

// addMetricsAcross shows a pivot without a key, with a column for each metric.
// Many metrics are spread over several tables.
func addMetricsAcross(doc *document.Document, pivot *dataset.Pivot, labels rowLabels) {
	format := newStatFormat(pivot.Stats())
	for _, metrics := range evenChunks(pivot.Metrics(), maxMetricsAcross) {
		table := labels.newTable()
		table.Numbers("runs")
		table.Numbers(metrics...)

		for i, row := range pivot.Rows {
			stats := lists.Map(metrics, row.Stat)
			hasAny := slices.ContainsFunc(stats, func(stat *record.Stat) bool { return stat != nil })
			if !hasAny {
				continue
			}

			cells := append(labels.cells(i), runCountCell(row))
			cells = append(cells, lists.Map(stats, format.cell)...)
			table.Add(cells...)
		}
		doc.Table(table)
	}
}

// addMetricsDown shows a pivot without a key on its side: each metric is a row,
// and each of the pivot's rows is a column under one of the headings.
func addMetricsDown(doc *document.Document, pivot *dataset.Pivot, corner string, headings []string) {
	table := new(document.Table)
	table.Text(corner)
	table.Numbers(headings...)

	format := newStatFormat(pivot.Stats())
	for _, metric := range pivot.Metrics() {
		cells := document.Cells(metric)
		for _, row := range pivot.Rows {
			cells = append(cells, format.cell(row.Stat(metric)))
		}
		table.Add(cells...)
	}

	runs := append(document.Cells("runs"), lists.Map(pivot.Rows, runCountCell)...)
	table.Add(runs...)
	doc.Table(table)
}

// addKeyAcross shows one metric of a pivot that has a key. Many columns are spread over several tables.
func addKeyAcross(doc *document.Document, pivot *dataset.Pivot, metric string, format statFormat) {
	labels := configLabels(pivot.Labels())
	for _, columns := range evenChunks(pivot.Columns, maxPointsAcross) {
		table := labels.newTable()
		for _, column := range columns {
			table.Numbers(wording.ColumnHeading(pivot, column))
		}

		for _, row := range pivot.RowsIn(columns) {
			cells := labels.cells(row)
			for _, column := range columns {
				cells = append(cells, format.cell(column.Stat(row, metric)))
			}
			table.Add(cells...)
		}
		doc.Table(table)
	}
}

func runCountCell(row dataset.Row) document.Cell {
	return document.Cell{Text: strconv.Itoa(row.Runs())}
}

// A statFormat makes the cells of stats that are shown together.
type statFormat struct {
	// units holds one unit for each metric, so that its cells can be compared at a glance.
	units map[string]string
	// anyGraded says that some stat has a CV, so that those without one must say so.
	anyGraded bool
}

func newStatFormat(all []*record.Stat) statFormat {
	units := map[string]string{}
	for _, same := range lists.Partition(all, func(stat *record.Stat) string { return stat.Metric }) {
		units[same[0].Metric] = dataset.DisplayUnit(same)
	}
	return statFormat{units: units, anyGraded: slices.ContainsFunc(all, hasCV)}
}

// cell shows a stat's mean and CV, as in "12.0 ms (±1.50%)". The stat may be nil.
func (f statFormat) cell(stat *record.Stat) document.Cell {
	if stat == nil || stat.Mean == nil {
		return document.Cell{Text: absent}
	}

	text := quantity(*stat.Mean, stat.Unit, f.units[stat.Metric])
	if hasCV(stat) {
		text += " (±" + phrase.Percent(*stat.CV) + ")"
	} else if f.anyGraded {
		text += " (N/A)"
	}

	cell := document.Cell{Text: text, Tone: stat.Grade, Strong: stat.Grade == record.Poor}
	if dataset.HasFlag(stat.Flags, record.FlagStraggler) {
		return markedSlow(cell)
	}
	return cell
}
