package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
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
		Finding: diffFinding(changes, labels),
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

// diffFinding says what was compared, how the gate stands, and whether anything got worse.
func diffFinding(changes []dataset.Change, labels settings.Labels) document.Line {
	diffs := lists.Map(changes, func(change dataset.Change) *record.Diff { return change.Diff })
	line := document.Say("%s, in %s: %s. ",
		wording.Versus(diffs), phrase.Count(len(diffs), "comparison"), verdictCounts(diffs))

	gate := gateSentence(diffs)
	if gate != "" {
		line = append(line, document.Bold(gate)...)
		line = line.Then(" ")
	}

	worst := changes[0]
	switch {
	case worst.Verdict == record.Worse || worst.Gate == record.GateFail:
		return append(line, largestRegression(worst, labels)...)
	case slices.ContainsFunc(diffs, mayHideRegression):
		return line.Then("No regression is shown, but not every result rules one out.")
	}
	return line.Then("Nothing is worse.")
}

// verdictCounts gives a phrase such as "1 worse, 2 better and 5 same".
func verdictCounts(diffs []*record.Diff) string {
	counts := map[string]int{}
	for _, diff := range diffs {
		counts[diff.Verdict]++
	}

	var parts []string
	for _, verdict := range dataset.Verdicts {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdict))
		}
	}
	return phrase.List(parts, len(parts))
}

// gateSentence is "" if the gate passes, or if there is none.
func gateSentence(diffs []*record.Diff) string {
	gates := lists.Map(diffs, func(diff *record.Diff) string { return diff.Gate })
	switch {
	case slices.Contains(gates, record.GateFail):
		return "The gate fails."
	case slices.Contains(gates, record.GateInconclusive):
		return "The gate is inconclusive."
	}
	return ""
}

func mayHideRegression(diff *record.Diff) bool {
	return diff.Verdict != record.Same && diff.Verdict != record.Better
}

func largestRegression(worst dataset.Change, labels settings.Labels) document.Line {
	subject := worst.Metric
	if len(labels.Keys) > 0 {
		subject += " of " + labels.Names[worst.Index]
	}

	line := append(document.Say("The largest regression is "), document.Bold(subject)...)
	if worst.Change != nil {
		line = line.Then(": %s (%s)", phrase.Signed(*worst.Change), changeInterval(worst.Diff))
	}
	return line.Then(".")
}
