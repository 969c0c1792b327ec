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

// A Change is a diff with the names that tell it from the others.
type Change struct {
	*record.Diff
	// Index is its place in the labels.
	Index int
}

// Changes puts regressions first, the largest at the top, and labels the configurations.
// Where there are several cases, the labels hold the case too.
func Changes(diffs []*record.Diff) ([]Change, settings.Labels) {
	several := slices.ContainsFunc(diffs, func(d *record.Diff) bool { return d.Case.String() != diffs[0].Case.String() })
	labels := settings.Label(lists.Map(diffs, func(d *record.Diff) record.Fields {
		if !several || d.Case.Absent() {
			return d.Config
		}
		return append(record.Fields{{Key: d.By, Value: d.Case}}, d.Config...)
	}), nil)
	changes := make([]Change, len(diffs))
	for i, d := range diffs {
		changes[i] = Change{d, i}
	}
	size := func(c Change) float64 {
		switch {
		case c.Verdict == record.Same || c.Verdict == record.Missing:
			return 0
		case c.Change == nil:
			return math.Inf(1)
		}
		return math.Abs(*c.Change)
	}
	rank := func(c Change) int {
		if c.Gate == record.GateFail {
			return -2
		}
		return slices.Index(Verdicts, c.Verdict)
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(size(b), size(a))) })
	return changes, labels
}

// Versus says what is compared with what.
func Versus(diffs []*record.Diff) string {
	d, others := diffs[0], "Each "+diffs[0].By
	if !slices.ContainsFunc(diffs, func(other *record.Diff) bool { return other.Case.String() != d.Case.String() }) {
		if others = cmp.Or(d.Case.String(), "none"); d.By != "input" {
			others = d.By + " " + others
		}
	}
	return others + " against " + cmp.Or(d.Base.String(), "none")
}
