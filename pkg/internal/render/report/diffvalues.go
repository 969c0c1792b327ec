package report

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// diffValues spells the values of the diffs of one metric, so that they agree with the changes beside them.
type diffValues struct {
	scale
	metric string
	// geometric says that the geometric means are shown, because the means would contradict a change.
	geometric bool
}

func newDiffValues(diffs []*record.Diff) diffValues {
	values := diffValues{metric: diffs[0].Metric}
	values.geometric = slices.ContainsFunc(diffs, func(diff *record.Diff) bool {
		return diff.GeometricMean != nil && dataset.MeansPart(diff)
	})

	pairs := lists.Map(diffs, func(diff *record.Diff) []figure {
		return append(figureOf(values.ofBase(diff), diff.BaseCV), figureOf(values.ofCase(diff), diff.CV)...)
	})
	values.scale = newScale(values.metric, diffs[0].Unit, pairs...)
	return values
}

// figureOf returns one figure, or none for a missing value.
func figureOf(value, cv *float64) []figure {
	switch {
	case value == nil:
		return nil
	case cv == nil:
		return []figure{{value: *value}}
	}
	return []figure{{value: *value, noise: max(*value, -*value) * *cv / 100}}
}

func (d diffValues) ofBase(diff *record.Diff) *float64 {
	if d.geometric && diff.BaseGeometricMean != nil {
		return diff.BaseGeometricMean
	}
	return diff.BaseMean
}

func (d diffValues) ofCase(diff *record.Diff) *float64 {
	if d.geometric && diff.GeometricMean != nil {
		return diff.GeometricMean
	}
	return diff.Mean
}

func (d diffValues) heading(remarks ...string) string {
	if d.geometric {
		remarks = append(remarks, "geometric means")
	}
	return d.scale.heading(d.metric, remarks...)
}

func (d diffValues) baseCell(diff *record.Diff) document.Cell {
	return d.cell(d.ofBase(diff), diff.BaseCV)
}

func (d diffValues) caseCell(diff *record.Diff) document.Cell {
	return d.cell(d.ofCase(diff), diff.CV)
}

func (d diffValues) cell(value, cv *float64) document.Cell {
	text := optional(value, d.number)
	if isAboveZero(cv) {
		text += " ±" + phrase.Percent(*cv)
	}
	return document.Cell{Text: text}
}

// geomeanCells gives the last row of a metric's table, or nil if no case has a geometric mean.
// The values are shown only if all cases cover the same rows, since the base has just one.
func (d diffValues) geomeanCells(cases [][]*record.Diff) []document.Cell {
	covered := lists.Map(cases, dataset.InGeomean)
	if !slices.ContainsFunc(covered, func(same []*record.Diff) bool { return len(same) > 1 }) {
		return nil
	}

	rows := len(dataset.Rows(slices.Concat(covered...)))
	areAlike := !slices.ContainsFunc(covered, func(same []*record.Diff) bool { return len(same) != rows })
	geomean := func(diffs []*record.Diff, valueOf func(*record.Diff) *float64) string {
		if !areAlike {
			return ""
		}
		values := lists.Map(diffs, func(diff *record.Diff) float64 { return *valueOf(diff) })

		// The geometric mean of counts is no count.
		fractional := d.scale
		fractional.isWhole = false
		return fractional.number(dataset.Geomean(values))
	}

	texts := []string{geomean(covered[0], d.ofBase)}
	for _, same := range covered {
		texts = append(texts, geomean(same, d.ofCase), optional(dataset.GeomeanChange(same), phrase.Signed))
	}
	return document.Cells(texts...)
}
