package report

import (
	"math"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// maxGroupValues is how many values are listed for one metric of a group.
const maxGroupValues = 10

// groupSection shows groups that have not been graded, with the values of each metric.
func groupSection(set *dataset.Set, _ Options) *Section {
	groups := set.Groups
	if len(groups) == 0 {
		return nil
	}

	counts := lists.Map(groups, func(group *record.Group) int { return group.N })
	section := &Section{
		Title: "Groups",
		Finding: document.Say("%s, with %s. To grade them, pipe through `bx-cv` first.",
			phrase.Count(len(groups), "configuration"), runsEach(counts)),
	}

	var flags []record.Flag
	for _, group := range groups {
		flags = append(flags, group.Flags...)
	}
	addAttention(&section.Summary, flagLines(flags))

	configs := lists.Map(groups, func(group *record.Group) record.Fields { return group.Config })
	roles := settings.MergeRoles(groups, func(group *record.Group) record.Roles { return group.Roles })
	labels := settings.Label(configs, roles)
	section.Details.Paragraph(settingsLine("All share", labels.Shared))
	section.Details.Table(groupTable(groups, configLabels(labels)))
	return section
}

// groupTable has a row for each metric of each group.
func groupTable(groups []*record.Group, labels rowLabels) *document.Table {
	table := labels.newTable()
	table.Text("metric")
	table.Numbers("runs")
	table.Text("values")

	for i, group := range groups {
		for _, metric := range group.Values {
			// NaN stands for a run that lacks the metric.
			values := lists.Filter(metric.Value, func(x float64) bool { return !math.IsNaN(x) })
			listed := listValues(values, group.Units.Get(metric.Key))

			figures := document.Cells(metric.Key, strconv.Itoa(len(values)), listed)
			table.Add(append(labels.cells(i), figures...)...)
		}
	}
	return table
}

// listValues shows the first values, all in one unit.
func listValues(values []float64, unitName string) string {
	displayUnit := unit.ForDisplay(unitName, stats.Median(values))
	shown := values[:min(len(values), maxGroupValues)]

	texts := lists.Map(shown, func(x float64) string { return quantity(x, unitName, displayUnit) })
	if len(shown) < len(values) {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}
