package report

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// valuesOf chooses how to spell the diffs of one metric, in the unit of the first.
func (v *bestView) valuesOf(own []*record.Diff) diffValues {
	values := newDiffValues(lists.Filter(own, func(diff *record.Diff) bool { return diff.Unit == own[0].Unit }))

	// Only the ranked metric stands beside a change, and limits are on the means.
	values.geometric = values.geometric && own[0].Metric == v.metric
	return values
}

// valueOf returns a side's value of a metric, in the unit of its column, and its CV. Either may be nil.
func (v *bestView) valueOf(side *dataset.Candidate, metric string) (value, cv *float64) {
	diff := side.Diff(metric)
	if diff == nil {
		return nil, nil
	}

	values := v.values[metric]
	value, cv = values.ofCase(diff), diff.CV
	if side.IsLeader {
		value, cv = values.ofBase(diff), diff.BaseCV
	}

	converted, ok := unit.Convert(*value, diff.Unit, values.from)
	if !ok {
		return nil, nil
	}
	return &converted, cv
}

func (v *bestView) valueCell(side *dataset.Candidate, metric string) document.Cell {
	return v.values[metric].cell(v.valueOf(side, metric))
}

func (v *bestView) metricHeading(metric string) string {
	values, known := v.values[metric]
	if !known {
		return metric
	}
	return values.heading()
}

// winnersTable has a row for each contest, with its leader and the next.
func (v *bestView) winnersTable() *document.Table {
	labels := labelsIfAny(v.configs.Labels)
	table := labels.newTable().Text("best " + v.sides.heading()).Numbers(v.metricHeading(v.metric))
	table.Text("next").Numbers("change").Text("lead").KeepTogether()

	for _, contest := range v.contests {
		cells := labels.cells(v.configs.index(contest.First))
		if contest.Outcome() == record.OutcomeNone {
			table.Add(append(cells, document.Cell{Text: "none can win"})...)
			continue
		}

		cells = append(cells, document.Cell{Text: v.sides.of(contest.Leader.Name), Strong: !isTied(contest)})
		cells = append(cells, v.valueCell(contest.Leader, v.metric))
		table.Add(append(cells, document.Cells(v.leadTexts(contest)...)...)...)
	}
	return table
}

// leadTexts gives the next side, its change, and how sure the lead is. Where no lead is tested, the finding says so.
func (v *bestView) leadTexts(contest *dataset.Contest) []string {
	rivals := contenders(contest)
	if len(rivals) == 0 {
		return []string{absent}
	}

	texts := []string{absent, absent}
	if ranked := rivals[0].Ranked(); ranked != nil {
		texts = []string{v.sides.of(rivals[0].Name), optional(ranked.Change, phrase.Signed)}
	}

	tied := contest.With(record.StandingTied)
	switch {
	case contest.Outcome() == record.OutcomeSole:
		return append(texts, "beyond the noise")
	case len(tied) == 1 && tied[0] == rivals[0]:
		return append(texts, record.StandingTied)
	case len(tied) > 0:
		return append(texts, "tied with "+v.list(tied))
	case v.hasSingleRuns():
		return texts
	}
	return append(texts, untested)
}

// limitedMetrics returns the metrics of the limits, but for the one that ranks the sides.
func (v *bestView) limitedMetrics() []string {
	metrics := distinctNames(v.limits, func(limit record.Limit) string { return limit.Metric })
	return lists.Filter(metrics, func(metric string) bool { return metric != v.metric })
}

// newSidesTable starts a table that has a row for each side of each contest.
func (v *bestView) newSidesTable() *document.Table {
	return labelsIfAny(v.configs.Labels).newTable().Labels(v.sides.heading())
}

// sideCells starts a row of such a table.
func (v *bestView) sideCells(contest *dataset.Contest, side *dataset.Candidate) []document.Cell {
	wins := hasRivals(contest) && side.IsLeader && side.Obstacle == ""
	name := document.Cell{Text: v.sides.of(side.Name), Strong: wins}
	return append(labelsIfAny(v.configs.Labels).cells(v.configs.index(contest.First)), name)
}

// standingsTable gives each side's value, its change from the leader, what the limits are on, and its standing.
func (v *bestView) standingsTable() *document.Table {
	limited := v.limitedMetrics()
	table := v.newSidesTable()
	table.Numbers(v.metricHeading(v.metric))
	table.Columns = append(table.Columns, document.Column{Name: "change", Numeric: v.hasSingleRuns(), Attached: true})
	table.Numbers(lists.Map(limited, v.metricHeading)...).Text("standing")
	table.Columns[len(table.Columns)-1].Attached = true

	for _, contest := range v.contests {
		for _, side := range contest.Candidates {
			cells := append(v.sideCells(contest, side), v.valueCell(side, v.metric), gapCell(side))
			for _, metric := range limited {
				cells = append(cells, v.valueCell(side, metric))
			}
			table.Add(append(cells, v.standingCell(contest, side))...)
		}
	}
	return table
}

func gapCell(side *dataset.Candidate) document.Cell {
	ranked := side.Ranked()
	if side.IsLeader || ranked == nil || !dataset.HasBothSides(ranked) {
		return document.Cell{}
	}
	return document.Cell{Text: changeText(ranked)}
}

func (v *bestView) standingCell(contest *dataset.Contest, side *dataset.Candidate) document.Cell {
	broken := lists.Filter(side.Limits, record.Limit.Broken)
	switch {
	case len(broken) > 0 && len(v.limits) == 1:
		return document.Cell{Text: "past the limit", Tone: record.Worse}
	case len(broken) > 0:
		metrics := distinctNames(broken, func(limit record.Limit) string { return limit.Metric })
		return document.Cell{Text: "past the limit on " + phrase.List(metrics, maxNamesListed), Tone: record.Worse}
	case side.Obstacle != "":
		return document.Cell{Text: "cannot win", Tone: record.Worse}
	case !hasRivals(contest):
		return document.Cell{}
	case side.IsLeader && contest.Outcome() == record.OutcomeSole:
		return document.Cell{Text: "best", Strong: true, Tone: record.Better}
	case side.IsLeader:
		return document.Cell{Text: "leads", Strong: true}
	case side.Standing == record.StandingUntested && v.hasSingleRuns():
		return document.Cell{}
	}
	return document.Cell{Text: side.Standing}
}

// addOtherMetrics shows what each side costs in the metrics that neither rank nor limit it.
func (v *bestView) addOtherMetrics(doc *document.Document) {
	shown := append(v.limitedMetrics(), v.metric)
	rest := lists.Filter(v.metrics, func(same []*record.Diff) bool { return !slices.Contains(shown, same[0].Metric) })
	if len(rest) == 0 {
		return
	}

	others := lists.Map(lists.Filter(rest, varies), func(same []*record.Diff) string { return same[0].Metric })
	doc.Heading(2, "Other metrics")
	if len(others) > 0 {
		v.addMetricTables(doc, others)
	}
	doc.Paragraph(unvaryingLine(rest))
}

// addMetricTables shows some metrics across, with a row for each side of each contest.
func (v *bestView) addMetricTables(doc *document.Document, metrics []string) {
	var sides []*dataset.Candidate
	var labels [][]document.Cell
	rowsWith := map[string][]int{}
	for _, contest := range v.contests {
		for _, side := range contest.Candidates {
			for _, metric := range side.Metrics() {
				rowsWith[metric] = append(rowsWith[metric], len(sides))
			}
			sides = append(sides, side)
			labels = append(labels, v.sideCells(contest, side))
		}
	}

	rowsOf := func(metric string) []int { return rowsWith[metric] }
	for _, part := range tableParts(len(sides), metrics, rowsOf) {
		table := v.newSidesTable().Numbers(lists.Map(part.columns, v.metricHeading)...)
		for _, row := range part.rows {
			valueOf := func(metric string) document.Cell { return v.valueCell(sides[row], metric) }
			table.Add(slices.Concat(labels[row], lists.Map(part.columns, valueOf))...)
		}
		doc.FitTable(table)
	}
}
