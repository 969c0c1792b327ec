package plot

import (
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// This file names configurations by what tells them apart.

// label leaves out the keys that only restate others, but for those to keep. A key that follows from
// another may be the true cause of a difference, so it goes only when there are too many to show.
func label(configs []record.Fields, roles record.Roles, keep ...string) settings.Labels {
	labels, dependents := settings.Concise(configs, roles, keep...)
	if len(dependents) == 0 || len(labels.Keys)+len(dependents) > maxTableKeys {
		return labels
	}

	labels, _ = settings.Concise(configs, roles, slices.Concat(labels.Keys, dependentKeys(dependents))...)
	return labels
}

func dependentKeys(dependents []settings.Dependent) []string {
	return lists.Map(dependents, func(dependent settings.Dependent) string { return dependent.Key })
}

func labelSetups(setups []*dataset.Setup) settings.Labels {
	configs := lists.Map(setups, func(setup *dataset.Setup) record.Fields { return setup.Config })
	return label(configs, settings.MergeRoles(setups, (*dataset.Setup).Roles))
}

func labelRows(pivot *dataset.Pivot) settings.Labels {
	points := pivot.Points()
	configs := lists.Map(pivot.Rows, func(row dataset.Row) record.Fields { return row.Config })
	return label(configs, settings.MergeRoles(points, (*dataset.Point).Roles), points[0].Axis())
}

// Names lose their common start if one is longer than longName, and that start is at least minPrefixCut long.
const (
	longName     = 36
	minPrefixCut = 12
)

// shortenNames takes off what all the names start with, up to a separator, so that their ends stay in view.
func shortenNames(names []string) []string {
	if len(names) < 2 || longestLength(names) <= longName {
		return names
	}

	cut := strings.LastIndexAny(settings.CommonPrefix(names), "/.:") + 1
	if cut < minPrefixCut {
		return names
	}
	return lists.Map(names, func(name string) string { return "…" + name[cut:] })
}

func longestLength(names []string) int {
	longest := 0
	for _, name := range names {
		longest = max(longest, len(name))
	}
	return longest
}

// maxTableKeys is the most keys that get a column each beside the rows of a figure.
const maxTableKeys = 6

// rowTable has a column for each key that tells the rows apart. Rows of unlike
// benchmarks share few keys, so they get one column of whole names.
func rowTable(labels settings.Labels) chart.RowTable {
	isSparse := slices.ContainsFunc(labels.Short, func(own record.Fields) bool { return 2*len(own) < len(labels.Keys) })
	if len(labels.Keys) == 0 || len(labels.Keys) > maxTableKeys || isSparse {
		return chart.RowTable{{Cells: shortenNames(labels.Names)}}
	}

	return lists.Map(labels.Keys, func(key string) chart.RowColumn {
		cells := lists.Map(labels.Short, func(own record.Fields) string { return own.Get(key).String() })
		return chart.RowColumn{Heading: key, Cells: shortenNames(cells)}
	})
}

// layOutRows sizes a figure whose panels all have the labelled rows, and names those once, at the left.
func layOutRows(figure *chart.Figure, labels settings.Labels) {
	const (
		marginHeight = 1.2
		rowHeight    = 0.22
		minRows      = 3
		// The widths are those of a panel that is shown alone, with the names of its rows.
		dataWidth      = 4.5
		characterWidth = 0.06
	)

	figure.Rows = rowTable(labels)
	if len(figure.Panels) <= usualPanels {
		figure.Columns = len(figure.Panels)
	}
	figure.PanelHeight = marginHeight + rowHeight*float64(max(minRows, len(labels.Names)))
	figure.PanelWidth = dataWidth + min(dataWidth, characterWidth*float64(longestLength(labels.Names)))
}
