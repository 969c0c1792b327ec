package dataset

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Verdicts lists the verdicts in the order in which they are shown.
var Verdicts = []string{record.Worse, record.Changed, record.Better, record.Unsure, record.Missing, record.Same}

// A Change is a diff that can find its label after it has been sorted.
type Change struct {
	*record.Diff
	// Index is the diff's place in the labels that [Changes] returns.
	Index int
}

// Changes orders diffs for showing: those of failures first, then those that fail a gate, then by
// verdict, and the largest first within each. It also labels their configurations.
func Changes(diffs []*record.Diff) ([]Change, settings.Labels) {
	changes := make([]Change, len(diffs))
	for i, diff := range diffs {
		changes[i] = Change{Diff: diff, Index: i}
	}

	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(
			cmp.Compare(a.priority(), b.priority()),
			cmp.Compare(b.size(), a.size()),
		)
	})
	return changes, labelDiffs(diffs)
}

// These priorities are below that of every verdict, even an unknown one, whose priority is -1.
const (
	failedWorkPriority  = -3
	gateFailurePriority = -2
)

// priority is lowest for the changes that are shown first.
func (c Change) priority() int {
	switch {
	case c.CountsFailures():
		return failedWorkPriority
	case c.Gate == record.GateFail:
		return gateFailurePriority
	}
	return slices.Index(Verdicts, c.Verdict)
}

// size is the change in percent, without its sign.
func (c Change) size() float64 {
	switch {
	case c.Verdict == record.Same || c.Verdict == record.Missing:
		// These keep the order in which they came.
		return 0
	case c.Change == nil:
		// A change from a base of 0 has no percentage, and exceeds any that has.
		return math.Inf(1)
	}
	return math.Abs(*c.Change)
}

// HasSeveralCases reports whether the diffs compare more than one case with the base.
func HasSeveralCases(diffs []*record.Diff) bool {
	return slices.ContainsFunc(diffs, func(diff *record.Diff) bool {
		return diff.Case.String() != diffs[0].Case.String()
	})
}

// labelDiffs names each diff's configuration. Where there are several cases, the names hold the case too.
func labelDiffs(diffs []*record.Diff) settings.Labels {
	severalCases := HasSeveralCases(diffs)
	configs := lists.Map(diffs, func(diff *record.Diff) record.Fields {
		if !severalCases || diff.Case.Absent() {
			return diff.Config
		}
		return append(record.Fields{{Key: diff.By, Value: diff.Case}}, diff.Config...)
	})

	roles := settings.MergeRoles(diffs, func(diff *record.Diff) record.Roles { return diff.Roles })
	return settings.Label(configs, roles)
}
