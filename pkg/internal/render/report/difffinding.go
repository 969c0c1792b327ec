package report

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// diffFinding says what was compared, how the gate stands, and whether anything got worse.
func diffFinding(set *dataset.Set, changes []dataset.Change, labels settings.Labels) document.Line {
	diffs := lists.Map(changes, func(change dataset.Change) *record.Diff { return change.Diff })
	line := document.Say("%s, in %s: %s. ",
		wording.Versus(diffs), phrase.Count(len(diffs), "comparison"), verdictCounts(diffs))

	lostResults := len(set.Problems) > 0 || len(outcome.Failed(set.Failed)) > 0
	line = append(line, gateSentences(diffs, lostResults)...)

	worst := changes[0]
	switch {
	case worst.CountsFailures():
		return append(line, failureRegression(worst, labels)...)
	case worst.Verdict == record.Worse || worst.Gate == record.GateFail:
		return append(line, largestRegression(worst, labels)...)
	case lostResults || slices.ContainsFunc(diffs, mayHideRegression):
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

// gateSentences say that the gate does not pass, with the first reason that no table shows.
// There are none if it passes, or if there is no gate.
func gateSentences(diffs []*record.Diff, lostResults bool) document.Line {
	gates := lists.Map(diffs, func(diff *record.Diff) string { return diff.Gate })
	isGate := slices.ContainsFunc(gates, func(gate string) bool { return gate != "" })
	withReason := slices.IndexFunc(diffs, func(diff *record.Diff) bool { return diff.GateReason != "" })

	switch {
	case slices.Contains(gates, record.GateFail):
		return document.Bold("The gate fails.").Then(" ")
	case withReason >= 0:
		return document.Bold("The gate is inconclusive").Then(": %s ", phrase.Sentence(diffs[withReason].GateReason))
	case slices.Contains(gates, record.GateInconclusive) || (isGate && lostResults):
		return document.Bold("The gate is inconclusive.").Then(" ")
	}
	return nil
}

func mayHideRegression(diff *record.Diff) bool {
	isIncomplete := slices.ContainsFunc(diff.Flags, func(flag record.Flag) bool {
		return flag.Type == record.FlagIncomplete
	})
	isDecided := diff.Verdict == record.Same || diff.Verdict == record.Better
	return !isDecided || isIncomplete || diff.GateReason != ""
}

func failureRegression(worst dataset.Change, labels settings.Labels) document.Line {
	line := document.Bold("More of the work fails")
	if len(labels.Short[worst.Index]) > 0 {
		line = line.Then(" in %s", labels.Names[worst.Index])
	}
	return line.Then(": %s. The other metrics cover only what succeeded.", worst.Reason)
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
