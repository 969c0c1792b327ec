package dataset

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// restatingTolerance is the share by which two changes may differ and still be one, as producers round their figures.
const restatingTolerance = 0.05

// WithoutRestating leaves out each diff that tells the same change as an earlier one
// of its configuration and case, as a throughput does that is the inverse of a time.
func WithoutRestating(diffs []*record.Diff) []*record.Diff {
	type place struct{ config, side, gate string }
	told := map[place]toldLosses{}

	return lists.Filter(diffs, func(diff *record.Diff) bool {
		at := place{config: settings.Key(diff.Config), side: diff.Case.String(), gate: diff.Gate}
		if told[at].restatedBy(diff) {
			return false
		}

		if told[at] == nil {
			told[at] = toldLosses{}
		}
		told[at].add(diff)
		return true
	})
}

// toldLosses holds the [Loss] of some diffs, in ascending order for each kind of metric.
type toldLosses map[metricKind][]float64

// A metricKind is what decides whether one metric may be another in different terms.
type metricKind struct {
	better   string
	ungraded bool
}

func (t toldLosses) add(diff *record.Diff) {
	kind := metricKind{better: diff.Better, ungraded: diff.Ungraded}
	loss := Loss(diff)
	i, _ := slices.BinarySearch(t[kind], loss)
	t[kind] = slices.Insert(t[kind], i, loss)
}

func (t toldLosses) restatedBy(diff *record.Diff) bool {
	loss := Loss(diff)
	isAsLarge := func(told float64) bool {
		return !math.IsInf(told, 0) && math.Abs(loss-told) < restatingTolerance*math.Abs(told)
	}

	for kind, losses := range t {
		mayRestate := diff.Ungraded || kind.ungraded || diff.Better != kind.better
		if !mayRestate {
			continue
		}

		// If any is close enough, then so is the nearest on its side.
		i, _ := slices.BinarySearch(losses, loss)
		nearest := losses[max(i-1, 0):min(i+1, len(losses))]
		if slices.ContainsFunc(nearest, isAsLarge) {
			return true
		}
	}
	return false
}
