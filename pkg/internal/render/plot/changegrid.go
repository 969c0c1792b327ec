package plot

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// baseKey heads the column that names the base of each row, where the rows have different ones.
const baseKey = "base"

// A changeGrid gives each change that is drawn a panel and a row.
type changeGrid struct {
	// changes are in the order of [dataset.Changes], with the regressions first.
	changes []dataset.Change
	panels  [][]dataset.Change
	rows    settings.Labels
	rowOf   map[*record.Diff]int
	// metricsAreRows says that there is one configuration, and so one panel.
	metricsAreRows bool
}

// newChangeGrid lays out the changes, whose configurations the labels name. Rows keep the order of
// the records. If there are too many, those with the regressions and the largest changes stay.
func newChangeGrid(d *Data, figure *chart.Figure, changes []dataset.Change, labels settings.Labels) changeGrid {
	grid := changeGrid{rowOf: map[*record.Diff]int{}, metricsAreRows: len(labels.Keys) == 0 || len(changes) == 0}

	rowName := func(change dataset.Change) string { return change.Metric }
	var metrics []string
	if !grid.metricsAreRows {
		rowName = func(change dataset.Change) string { return labels.Names[change.Index] }
		metrics = metricsOfChanges(d, figure, changes)
		changes = lists.Filter(changes, func(c dataset.Change) bool { return slices.Contains(metrics, c.Metric) })
	}

	rows := keepFirst(figure, lists.Partition(changes, rowName), maxRows, "rows, those with regressions first",
		chooseMetrics+" or "+chooseConfigs)
	slices.SortStableFunc(rows, func(a, b []dataset.Change) int { return firstIndex(a) - firstIndex(b) })
	for i, row := range rows {
		for _, change := range row {
			grid.rowOf[change.Diff] = i
		}
	}

	grid.changes = lists.Filter(changes, func(change dataset.Change) bool {
		_, hasRow := grid.rowOf[change.Diff]
		return hasRow
	})

	if grid.metricsAreRows {
		grid.rows.Names = lists.Map(rows, func(row []dataset.Change) string { return row[0].Metric })
		grid.panels = [][]dataset.Change{grid.changes}
		return grid
	}

	configs := lists.Map(rows, func(row []dataset.Change) record.Fields { return labels.Short[row[0].Index] })
	if hasSeveralBases(d.Diffs) {
		for i, row := range rows {
			configs[i] = slices.Clone(configs[i])
			configs[i].Set(baseKey, row[0].Base)
		}
	}

	roles := settings.MergeRoles(changes, func(change dataset.Change) record.Roles { return change.Roles })
	grid.rows = label(configs, roles, changes[0].By, baseKey)

	grid.panels = lists.Partition(grid.changes, func(change dataset.Change) string { return change.Metric })
	slices.SortFunc(grid.panels, func(a, b []dataset.Change) int {
		return slices.Index(metrics, a[0].Metric) - slices.Index(metrics, b[0].Metric)
	})
	return grid
}

// metricsOfChanges returns the metrics that get a panel. Those with limits are
// the most urgent, then the leading ones that regressed, and then any other that did.
func metricsOfChanges(d *Data, figure *chart.Figure, changes []dataset.Change) []string {
	var limited, regressed []string
	for _, change := range changes {
		if slices.ContainsFunc(change.Limits, func(l record.Limit) bool { return l.Metric == change.Metric }) {
			limited = append(limited, change.Metric)
		}
		if isRegression(change) {
			regressed = append(regressed, change.Metric)
		}
	}

	asRecorded := slices.SortedFunc(slices.Values(changes), func(a, b dataset.Change) int { return a.Index - b.Index })
	stats := lists.Map(asRecorded, func(c dataset.Change) *record.Stat { return standIn(c.Metric, c.Better) })
	leading := lists.Filter(dataset.Leading(stats), func(m string) bool { return slices.Contains(regressed, m) })
	return d.pickMetrics(figure, stats, slices.Concat(limited, leading, regressed), maxPanels)
}

// firstIndex returns the place among the records of the earliest of the changes.
func firstIndex(changes []dataset.Change) int {
	return slices.Min(lists.Map(changes, func(change dataset.Change) int { return change.Index }))
}
