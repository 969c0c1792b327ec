package report

import (
	"bytes"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/document"
)

// This file decides which of a family's stats share a table, and which way round each table stands.

// maxRowsRepeated is the most configurations that are listed again, to give the leading metrics their own table.
const maxRowsRepeated = 20

// addInFull shows the leading metrics first, each in a table of its own if a key goes across, and then the rest.
func (f *family) addInFull(doc *document.Document, level int) {
	apart := f.measures[:f.leading]
	if f.isChosen || len(f.measures) <= f.leading+1 {
		apart = f.measures
	}
	rest := f.measures[len(apart):]

	isShortList := len(f.points) > 1 && len(f.points) <= maxRowsRepeated
	switch {
	case f.pivot != nil:
		for _, b := range f.batches(apart) {
			*doc = append(*doc, b.eachApart(b.shown, level)...)
		}
	case isShortList && len(rest) > 0 && !f.metricsAcross(f.measures).Fits():
		doc.Heading(level, "Leading metrics")
		doc.FitTable(f.metricsAcross(apart))
	default:
		doc.Heading(level, "All metrics")
		f.addCompactly(doc, f.measures, level+1)
		return
	}

	if len(rest) > 0 {
		doc.Heading(level, "Other metrics")
		f.addCompactly(doc, rest, level+1)
	}
}

// eachApart gives each measure a heading and tables of its own, with the pivot's key across.
func (f *family) eachApart(measures []dataset.Measure, level int) document.Document {
	var doc document.Document
	for _, measure := range measures {
		doc.Heading(level, f.headingAcross(measure))
		doc = append(doc, f.fitAll(f.keyAcross(measure))...)
	}
	return doc
}

// fitAll fits tables to the page. A setting that is the same throughout one of them is stated below it.
func (f *family) fitAll(tables []*document.Table) document.Document {
	var doc document.Document
	for _, table := range tables {
		varying, constant := table.WithoutConstantLabels(f.labels.Keys)
		doc.FitTable(varying)
		doc.Paragraph(settingsLine("In this table", constant))
	}
	return doc
}

// headingAcross gives a heading such as "time (ms, lower is better) by engine".
func (f *family) headingAcross(measure dataset.Measure) string {
	remarks := directionRemarks(measure.Better)
	return f.scaleOf(measure).heading(measure.Metric, remarks...) + " by " + f.pivot.Key
}

// minPointsConstant is the number of configurations from which a metric that never varies leaves the tables.
const minPointsConstant = 3

// addCompactly shows some measures in whichever layout is the easiest to take in. Its headings have the level.
func (f *family) addCompactly(doc *document.Document, measures []dataset.Measure, level int) {
	var varying, constant []dataset.Measure
	for _, measure := range measures {
		if len(f.points) >= minPointsConstant && measure != f.measures[0] && measure.IsConstant(f.points) {
			constant = append(constant, measure)
		} else {
			varying = append(varying, measure)
		}
	}

	if len(varying) > 0 {
		for _, b := range f.batches(varying) {
			*doc = append(*doc, easiest(b.layouts(b.shown, level))...)
		}
	}
	if len(constant) > 0 {
		doc.Paragraph(document.Say("In every run, %s.", f.describeValues(f.points[0], constant, f.mean)))
	}
}

// layouts returns each way in which the measures could be shown.
func (f *family) layouts(measures []dataset.Measure, level int) []document.Document {
	var layouts []document.Document
	if f.pivot != nil {
		// A split would part the very values that stand side by side to be compared.
		stacked := f.stacked(measures)
		if f.isChosen || len(measures) > len(f.points) || !slices.ContainsFunc(stacked, needsSplitting) {
			layouts = append(layouts, f.fitAll(stacked))
		}
		layouts = append(layouts, f.eachApart(measures, level))
	}
	if f.isChosen {
		return layouts
	}

	axis := dataset.AxisAcross(f.points, f.labels.Keys)
	if f.pivot != nil && axis != "" && axis != f.pivot.Key {
		// Bold would mark the best load here, and something else in the tables above.
		alongAxis := f.across(axis)
		alongAxis.marksBest = false
		layouts = append(layouts, f.fitAll(alongAxis.stacked(measures)))
	}

	layouts = append(layouts, f.fitAll([]*document.Table{f.metricsAcross(measures)}))
	if len(f.points) > maxPointsAcross {
		return layouts
	}
	if tables := f.sideBySide(measures); tables != nil {
		layouts = append(layouts, f.fitAll(tables))
	}
	return layouts
}

func needsSplitting(table *document.Table) bool {
	var fitted document.Document
	fitted.FitTable(table)
	return len(lists.Filter(fitted, func(block document.Block) bool { return block.Table != nil })) > 1
}

// easiest returns the first of the layouts that take the least effort.
func easiest(layouts []document.Document) document.Document {
	if len(layouts) == 1 {
		return layouts[0]
	}

	efforts := lists.Map(layouts, effort)
	return layouts[slices.Index(efforts, slices.Min(efforts))]
}

// splitEffort is how many more lines are better than one more table or heading.
const splitEffort = 8

// effort is the length of some tables in lines, with an addition for each table that the reader must find.
func effort(tables document.Document) int {
	toFind := lists.Filter(tables, func(block document.Block) bool { return block.Paragraph == nil })
	return bytes.Count(tables.Markdown(), []byte("\n")) + splitEffort*len(toFind)
}
