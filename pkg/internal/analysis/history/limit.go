package history

import (
	"math"

	"bx/pkg/record"
	"bx/pkg/stats"
)

// This file works out the limit that the newest points are held to.

const (
	// judgedPoints are set aside, so that they cannot move their own limit.
	judgedPoints  = 2
	minGatePoints = 13

	// Of the points before those, so many are searched for the last change, give the noise, and give the reference.
	searchWindow    = 100
	noiseWindow     = 30
	referenceWindow = 20

	// medianVariance is the variance of a median in normal noise, as a multiple of that of a mean.
	medianVariance  = 1.57
	limitDeviations = 3
)

// checkOf compares the two last values with the others. It needs minGatePoints, and a direction.
func checkOf(values []float64, better string, margin float64) *record.HistoryCheck {
	earlier := last(values[:len(values)-judgedPoints], searchWindow)
	own := scaleOf(earlier)
	y := own.apply(earlier)

	segments := detect(y).segments
	reference := last(y[segments[len(segments)-1].start:], referenceWindow)
	level := stats.Median(reference)

	// A new point differs from the reference by its own noise, and by that of the reference.
	noise := noiseOf(last(y, noiseWindow))
	deviation := noise * math.Sqrt(1+medianVariance/float64(len(reference)))
	if level == 0 && !own.isLog() && noise == minNoise {
		// A count that stays at 0 has no noise, and the least noise is a share of nothing.
		deviation = 0
	}

	// The margin is a share of the reference in either direction, as it is in bx-diff.
	typical := own.undo(level)
	allowed := math.Abs(typical) * (margin / 100)
	limit := max(own.undo(level+limitDeviations*deviation), typical+allowed)
	if better == record.Higher {
		limit = min(own.undo(level-limitDeviations*deviation), typical-allowed)
	}

	check := &record.HistoryCheck{
		Reference: typical,
		Limit:     finite(limit),
		Margin:    margin,
		Previous:  values[len(values)-2],
		Newest:    values[len(values)-1],
	}
	check.Allowed = percentChange(check.Reference, check.Limit)
	return check
}

// isPast reports whether a value is worse than the limit.
func isPast(value float64, check *record.HistoryCheck, better string) bool {
	// A value right at the margin must not fail for the rounding of a logarithm.
	slack := 1e-12 * math.Abs(check.Limit)
	if better == record.Higher {
		return value < check.Limit-slack
	}
	return value > check.Limit+slack
}

// last returns at most count items from the end.
func last[T any](items []T, count int) []T { return items[max(0, len(items)-count):] }
