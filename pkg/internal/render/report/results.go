package report

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// This file decides which stats share a table under "Results", and which way
// round each table stands. stattables.go fills the tables in.

// addTables shows every stat. If there is a key to compare, each metric gets a
// table with that key across. Otherwise each sweep gets a table, and so does each
// family of the configurations that are in no sweep.
func (v *statView) addTables(doc *document.Document, columns string) {
	key := cmp.Or(columns, dataset.DefaultColumns(v.setups))
	if key != "" {
		v.addComparisons(doc, key)
		return
	}

	v.addSweeps(doc)
	v.addSingles(doc)
}

// addComparisons gives each metric a table, with the values of the key across and all else down.
func (v *statView) addComparisons(doc *document.Document, key string) {
	format := newStatFormat(v.stats)
	for _, metric := range dataset.Metrics(v.stats) {
		measured := lists.Filter(v.points, func(point *dataset.Point) bool { return point.Stat(metric) != nil })

		doc.Heading(3, metric+" by "+key)
		addKeyAcross(doc, dataset.NewPivot(measured, key), metric, format)
	}
}

// addSweeps shows the setups that have several points, the most repeatable first.
func (v *statView) addSweeps(doc *document.Document) {
	for _, i := range v.ranked {
		setup := v.setups[i]
		if len(setup.Points) == 1 {
			continue
		}

		if len(v.setups) > 1 {
			doc.Heading(3, sweepHeading(setup))
		}
		// With so many keys, the setup's name does not give them all.
		if len(v.labels.Keys) > maxLabelColumns {
			doc.Paragraph(settingsLine("Settings", v.labels.Short[i]))
		}
		addSweep(doc, setup)
	}
}

func sweepHeading(setup *dataset.Setup) string {
	if setup.Overall == nil {
		return setup.Name
	}
	return setup.Name + " (" + setup.Overall.Letter + ")"
}

// addSweep puts a short sweep across the page. A long one goes down, and so do
// peers, among which a slow one is easier to spot in a column.
func addSweep(doc *document.Document, setup *dataset.Setup) {
	pivot := dataset.NewPivot(setup.Points, "")
	headings := lists.Map(setup.Points, wording.PointHeading)

	if len(setup.Points) > maxPointsAcross || setup.HasPeers() {
		addMetricsAcross(doc, pivot, nameLabels(setup.Axis, headings))
	} else {
		addMetricsDown(doc, pivot, setup.Axis, headings)
	}
}

// addSingles shows the setups that have one point. Those with the same keys are a family, and share a table.
func (v *statView) addSingles(doc *document.Document) {
	singles := lists.Filter(v.setups, func(setup *dataset.Setup) bool { return len(setup.Points) == 1 })
	families := lists.Partition(singles, func(setup *dataset.Setup) string {
		return settings.Family(setup.Points[0].Config)
	})
	needsHeadings := len(families) > 1 || len(singles) < len(v.setups)

	for _, family := range families {
		pivot := dataset.NewPivot(dataset.Points(family), "")
		labels := pivot.Labels()
		if len(family) == 1 {
			// Nothing in the family sets it apart, so it keeps its name from the ranking.
			labels.Names[0] = family[0].Name
		}

		if needsHeadings {
			doc.Heading(3, familyHeading(pivot, labels))
		}
		doc.Paragraph(settingsLine("Settings", v.notYetStated(labels.Shared)))
		addFamily(doc, pivot, labels)
	}
}

// notYetStated leaves out the settings that all setups share, which stand under the ranking.
func (v *statView) notYetStated(fields record.Fields) record.Fields {
	return lists.Filter(fields, func(field record.Entry[record.Value]) bool {
		return v.labels.Shared.Get(field.Key).Absent()
	})
}

// A family's heading gives this many values, each at most this wide.
const (
	maxHeadingValues     = 2
	maxHeadingValueWidth = 48
)

// familyHeading names a family by the values of its first key.
func familyHeading(family *dataset.Pivot, labels settings.Labels) string {
	first := family.Rows[0].Config
	if len(family.Rows) == 1 || len(first) == 0 {
		return labels.Names[0]
	}

	key := first[0].Key
	values := distinctNames(family.Rows, func(row dataset.Row) string {
		return phrase.Shorten(row.Config.Get(key).String(), maxHeadingValueWidth)
	})
	return key + " " + phrase.List(values, maxHeadingValues)
}

// Configurations fit side by side if there are at most this many, with names at most this long.
const (
	maxSideBySide     = 5
	maxSideBySideName = 28
)

// addFamily gives each configuration a row. A few configurations with many metrics read better side by side.
func addFamily(doc *document.Document, family *dataset.Pivot, labels settings.Labels) {
	headings := labels.Names
	if len(headings) == 1 {
		headings = []string{"Mean (±CV)"}
	}

	manyMetrics := len(family.Metrics()) > maxMetricsAcross
	longHeadings := slices.ContainsFunc(headings, func(name string) bool { return len(name) > maxSideBySideName })
	if manyMetrics && len(headings) <= maxSideBySide && !longHeadings {
		addMetricsDown(doc, family, "Metric", headings)
	} else {
		addMetricsAcross(doc, family, configLabels(labels))
	}
}
