package report

import (
	"fmt"
	"math"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// maxGroupValues is how many values are listed for one metric of a group.
const maxGroupValues = 6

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
	section.Details.Heading(2, "Values")
	section.Details.FitTable(groupTable(groups, labelsIfAny(labels)))
	section.Details.Paragraph(sharedLine(len(groups), labels.Shared))
	return section
}

// groupTable has a row for each metric of each group.
func groupTable(groups []*record.Group, labels rowLabels) *document.Table {
	table := labels.newTable().Labels("metric").Text("values")
	for i, group := range groups {
		units := settings.Indexed(group.Units)
		for _, metric := range group.Values {
			// NaN stands for a run that lacks the metric.
			values := lists.Filter(metric.Value, func(x float64) bool { return !math.IsNaN(x) })
			s := exactScale(metric.Key, units.Get(metric.Key), values)

			figures := document.Cells(s.heading(metric.Key), listValues(values, s))
			table.Add(append(labels.cells(i), figures...)...)
		}
	}
	return table
}

// listValues shows the first values, and counts the rest.
func listValues(values []float64, s scale) string {
	if len(values) <= maxGroupValues {
		return strings.Join(lists.Map(values, s.number), ", ")
	}

	// The count takes the room of two values.
	shown := values[:maxGroupValues-2]
	return fmt.Sprintf("%s and %d more", strings.Join(lists.Map(shown, s.number), ", "), len(values)-len(shown))
}
