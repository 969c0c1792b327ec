package report

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

var verdictHeadings = map[string]string{
	record.Worse:   "Regressions",
	record.Changed: "Changed, for better or worse",
	record.Better:  "Improvements",
	record.Unsure:  "Too close or too noisy to call",
	record.Missing: "On one side only",
	record.Same:    "Unchanged",
}

const diffLegend = "A change is that of the geometric mean, with its 95%% interval. " +
	"Better and worse are significant at 5%% after correcting p for the number of comparisons. " +
	"Unchanged results are not, and their interval lies within ±%g%%. " +
	"Any other may hide a change; more runs would tell."

// diffSection tells what changed between the base and the other cases, in a table for each verdict.
func diffSection(set *dataset.Set, _ Options) *Section {
	if len(set.Diffs) == 0 {
		return nil
	}

	changes, labels := dataset.Changes(set.Diffs)
	section := &Section{
		Title:   "Comparison",
		Finding: diffFinding(set, changes, labels),
		Legend:  document.Say(diffLegend, max(0, changes[0].Margin)),
	}

	byVerdict := lists.Partition(changes, func(change dataset.Change) string { return change.Verdict })
	for i, same := range byVerdict {
		verdict := same[0].Verdict

		// The gravest table supports the finding, unless it only shows that nothing changed.
		doc := &section.Details
		if i == 0 && verdict != record.Same {
			doc = &section.Summary
		}
		doc.Heading(2, cmp.Or(verdictHeadings[verdict], verdict))
		doc.Table(diffTable(same, labels))
	}

	addAttention(&section.Summary, flagLines(diffFlags(changes)))
	addGeomeans(&section.Details, set.Diffs)
	section.Details.Paragraph(settingsLine("All share", labels.Shared))
	return section
}

// diffFlags returns the flags that are worth telling, with at most one in a row of each type for a file.
func diffFlags(changes []dataset.Change) []record.Flag {
	var flags []record.Flag
	for _, change := range changes {
		for _, flag := range change.Flags {
			// An outlier or failed requests matter where they may have hidden a change.
			if !isCauseOfNoise(flag) || change.Verdict == record.Unsure {
				flags = append(flags, flag)
			}
		}
	}

	slices.SortStableFunc(flags, func(a, b record.Flag) int { return strings.Compare(a.Source, b.Source) })
	return slices.CompactFunc(flags, func(a, b record.Flag) bool {
		return a.Source != "" && a.Source == b.Source && a.Type == b.Type
	})
}
