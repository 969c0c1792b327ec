package plot

import (
	"fmt"
	"math"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const (
	// maxLinearChange is the largest change, in percent, that leaves small ones visible on a linear axis.
	maxLinearChange = 60
	// linearRange is how far from zero, in percent, a compressed axis stays about linear.
	linearRange = 5
	// maxIntervalReach is how many times the largest change an interval may reach, and still fit on the axis.
	maxIntervalReach = 3
	// minSideShare is the least that the axis reaches to each side, as a share of the largest change.
	minSideShare = 0.05
)

// compressedTicks are the changes, in percent, that a compressed axis names.
var compressedTicks = []float64{-1e4, -1000, -100, -20, -5, 0, 5, 20, 100, 1000, 1e4}

// A changeScale places changes on an axis. It is linear, unless one large change
// would squeeze the small ones. Then it is linear near zero and logarithmic beyond.
type changeScale struct {
	// largest is the size of the largest change, in percent, or the margin if that is larger.
	largest float64
	// reach holds the positions that the axis of every panel covers.
	reach []float64
}

func newChangeScale(changes []dataset.Change, margin float64) changeScale {
	largest := margin
	for _, change := range changes {
		largest = max(largest, math.Abs(*change.Change))
	}

	// Some room on each side of zero keeps the line of no change off the edge.
	s := changeScale{largest: largest}
	s.reach = []float64{-s.position(largest) * minSideShare, s.position(largest) * minSideShare}
	for _, change := range changes {
		s.reach = append(s.reach, s.position(*change.Change))
		if change.ChangeCI != nil && !s.runsOff(change.ChangeCI) {
			s.reach = append(s.reach, s.position(change.ChangeCI.Low), s.position(change.ChangeCI.High))
		}
	}
	return s
}

func (s changeScale) isLinear() bool {
	return s.largest <= maxLinearChange
}

// position returns where on the axis a change lies.
func (s changeScale) position(percent float64) float64 {
	if s.isLinear() {
		return percent
	}
	return math.Asinh(percent / linearRange)
}

func (s changeScale) point(percent, row float64) chart.Point {
	return chart.Point{X: s.position(percent), Y: row}
}

// runsOff reports whether an interval is so wide that making room for it would squeeze all the others.
func (s changeScale) runsOff(interval *record.Interval) bool {
	return max(-interval.Low, interval.High) > maxIntervalReach*s.largest
}

func (s changeScale) axis() chart.Axis {
	if s.isLinear() {
		return chart.Axis{Label: "change, %", Reach: s.reach}
	}

	return chart.Axis{
		Label: "change, % (compressed away from zero)",
		Reach: s.reach,
		Ticks: lists.Map(compressedTicks, s.position),
		Names: lists.Map(compressedTicks, func(tick float64) string { return fmt.Sprint(tick) }),
	}
}
