package cv

import (
	"math"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// These constants were calibrated on real repeats of Go, pyperf and CI benchmarks. The upper reach is
// the longer, because a few runs usually miss the rare spikes that make up much of the true CV.
const (
	lowerReach = 2.2
	upperReach = 4.4
	// lowerShift is added to the number of runs, so that the lower end is not needlessly far at two or three.
	lowerShift = 3
)

// widened returns the range of a CV of n runs on real noise. It holds the interval that normal noise would give.
func widened(normal record.Interval, cv float64, n int) *record.Interval {
	low := cv * math.Exp(-lowerReach/math.Sqrt(float64(n+lowerShift)))
	high := cv * math.Exp(upperReach/math.Sqrt(float64(n-1)))
	return &record.Interval{Low: min(normal.Low, low), High: max(normal.High, high)}
}

// Plausible returns where a stat's true CV may lie, or nil if it has no CV.
// A stat that was saved without a range has only its interval.
func Plausible(stat *record.Stat) *record.Interval {
	if stat.CVRange != nil {
		return stat.CVRange
	}
	return stat.CVCI
}

// Range words an interval of percentages.
func Range(interval *record.Interval) string {
	low := phrase.Percent(interval.Low)
	if math.IsInf(interval.High, 0) {
		return low + " or more"
	}
	return low + " to " + phrase.Percent(interval.High)
}
