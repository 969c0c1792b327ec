package report

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// maxInferredNotes bounds the sentences about inferred keys. There are several only where streams were joined.
const maxInferredNotes = 3

func isInferred(flag record.Flag) bool { return flag.Type == record.FlagInferred }

// inferredNote says once, for the whole report, which keys were added to the configurations and how to undo that.
func inferredNote(set *dataset.Set) document.Line {
	flags := slices.Concat(
		lists.Map(set.Groups, func(group *record.Group) []record.Flag { return group.Flags }),
		lists.Map(set.Stats, func(stat *record.Stat) []record.Flag { return stat.Flags }),
		lists.Map(set.Diffs, func(diff *record.Diff) []record.Flag { return diff.Flags }),
		lists.Map(set.Fits, func(fit *record.Fit) []record.Flag { return fit.Flags }),
	)
	inferred := lists.Filter(slices.Concat(flags...), isInferred)
	messages := distinctNames(inferred, func(flag record.Flag) string { return flag.Message })
	if len(messages) == 0 {
		return nil
	}

	line := document.Bold("Settings found").Then(":")
	for _, message := range messages[:min(len(messages), maxInferredNotes)] {
		line = line.Then(" %s", phrase.Sentence(message))
	}
	return line
}
