package fit

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// excludeIncomplete notes a configuration in which no run has both an x and a y.
func excludeIncomplete(f *record.Fit, y []float64) {
	present := lists.Filter(y, func(value float64) bool { return !math.IsNaN(value) })
	f.Excluded = append(f.Excluded, record.ExcludedPoint{
		Y:      record.Finite(stats.Mean(present)),
		Reason: "it has no number for " + f.X + " or " + f.Y,
	})
}

// excludeFailed notes a failed run of a curve, if it has a place on the x axis. The metrics are the run's.
func excludeFailed(f *record.Fit, run *record.Run, metrics settings.IndexedMap[float64]) {
	x, hasX := run.Config.Get(f.X).Float()
	if !hasX {
		x, hasX = metrics.Lookup(f.X)
	}
	if !hasX {
		return
	}

	point := record.ExcludedPoint{X: &x, Reason: run.Reason}
	if y, hasY := metrics.Lookup(f.Y); hasY {
		point.Y = &y
	}
	if run.Step != nil {
		point.Verdict = run.Step.Verdict
		point.Reason = run.Step.Criterion
	}
	f.Excluded = append(f.Excluded, point)
}

// maxListedPoints is how many excluded points a flag names.
const maxListedPoints = 4

// flagExcluded tells of the points that the curve does not go through.
func flagExcluded(f *record.Fit) {
	if len(f.Excluded) == 0 {
		return
	}

	descriptions := lists.Map(f.Excluded, func(point record.ExcludedPoint) string { return describeExcluded(f, point) })
	list := phrase.List(slices.Compact(descriptions), maxListedPoints)
	if len(f.Excluded) == 1 {
		raise(f, record.FlagExcluded, "1 point is not fitted: %s", list)
	} else {
		raise(f, record.FlagExcluded, "%d points are not fitted: %s", len(f.Excluded), list)
	}
}

func describeExcluded(f *record.Fit, point record.ExcludedPoint) string {
	switch {
	case point.X == nil:
		return "one without a number for " + f.X + " or " + f.Y
	case point.Verdict == record.StepCompleted:
		// A step that completed is left out only if no criterion accounts for that verdict.
		return fmt.Sprintf("%s %g (unexplained)", f.X, *point.X)
	case point.Verdict != "":
		return fmt.Sprintf("%s %g (%s: %s)", f.X, *point.X, point.Verdict, point.Reason)
	}
	return fmt.Sprintf("%s %g (failed)", f.X, *point.X)
}
