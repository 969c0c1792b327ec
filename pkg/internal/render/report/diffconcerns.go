package report

import (
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// diffConcerns words what casts doubt on some diffs, with one line for each cause.
func diffConcerns(diffs []*record.Diff, subject func(*record.Diff) string) []document.Line {
	flags := diffFlags(diffs)
	var lines []document.Line

	parting := lists.Filter(diffs, dataset.MeansPart)
	if len(parting) > 0 {
		lines = append(lines, partingLine(largestFirst(parting), subject))
	}

	outliers := lists.Filter(flags, isOutlier)
	if len(distinctNames(outliers, messageOf)) > 1 {
		flags = slices.DeleteFunc(flags, isOutlier)
		lines = append(lines, document.Bold("Outliers").Then(": several may hide a change, and `bx-cv` names them. "+
			"For example, %s", phrase.Sentence(outliers[0].Message)))
	}

	// Each case has a note of its own on what else differs.
	notes := distinctNames(lists.Filter(flags, isNoteOnKeys), messageOf)
	keys := lists.Distinct(slices.Concat(lists.Map(diffs, func(diff *record.Diff) []string { return diff.Differs })...))
	if len(notes) > 1 && len(keys) > 0 {
		flags = slices.DeleteFunc(flags, isNoteOnKeys)
		lines = append(lines, document.Bold("Note").Then(
			": the sides also differ in %s, which any change may be due to.",
			phrase.List(keys, maxDifferingKeys)))
	}
	return append(flagLines(flags), lines...)
}

const maxDifferingKeys = 8

func messageOf(flag record.Flag) string { return flag.Message }

func isOutlier(flag record.Flag) bool { return flag.Type == record.FlagOutlier }

func isNoteOnKeys(flag record.Flag) bool {
	return flag.Type == record.FlagNote && flag.Basis == record.BasisKeys
}

// partingLine tells of the diffs whose means tell another story than their geometric means.
func partingLine(parting []*record.Diff, subject func(*record.Diff) string) document.Line {
	diff := parting[0]
	means := exactScale(diff.Metric, diff.Unit, []float64{*diff.BaseMean, *diff.Mean})

	line := document.Bold("Uneven runs").Then(": the mean %s goes from %s to %s, but its geometric mean changes by %s.",
		subject(diff), means.quantity(*diff.BaseMean), means.quantity(*diff.Mean), phrase.Signed(*diff.Change))
	if len(parting) > 1 {
		line = line.Then(" The two part in %s too.", phrase.Count(len(parting)-1, "other result"))
	}
	return line.Then(" A few runs far from the rest move the mean more.")
}

// diffFlags returns the flags that are worth telling, with at most one in a row of each type for a file.
func diffFlags(diffs []*record.Diff) []record.Flag {
	var flags []record.Flag
	for _, diff := range diffs {
		for _, flag := range diff.Flags {
			// An outlier or failed requests matter where they may have hidden a change.
			if !isCauseOfNoise(flag) || diff.Verdict == record.Unsure {
				flags = append(flags, flag)
			}
		}
	}

	slices.SortStableFunc(flags, func(a, b record.Flag) int { return strings.Compare(a.Source, b.Source) })
	return slices.CompactFunc(flags, func(a, b record.Flag) bool {
		return a.Source != "" && a.Source == b.Source && a.Type == b.Type
	})
}

// trustLine warns of the flags that put all of a comparison in doubt. It is empty if there are none.
func trustLine(diffs []*record.Diff) document.Line {
	var line document.Line
	if anyHasFlag(diffs, record.FlagMixed) {
		line = document.Bold("Some runs may not be repeats, so distrust these numbers until that is mended.")
	}
	if anyHasFlag(diffs, record.FlagIncomplete) {
		line = sentences(line, document.Bold(flagKinds[record.FlagIncomplete].headline))
	}
	return line
}

func anyHasFlag(diffs []*record.Diff, flagType string) bool {
	return slices.ContainsFunc(diffs, func(diff *record.Diff) bool { return dataset.HasFlag(diff.Flags, flagType) })
}
