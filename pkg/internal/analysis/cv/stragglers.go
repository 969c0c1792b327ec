package cv

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A straggler is a peer that is worse than the median of all peers by both of these limits.
const (
	// stragglerFloor is a fraction of the median.
	stragglerFloor = 0.1
	// stragglerDistances is a multiple of the peers' median distance from the median.
	stragglerDistances = 5
)

// minPeers is the fewest peers among which one can stand out.
const minPeers = 3

// Stragglers returns, for each value that stands out in the worse direction, its
// offset from the median as a signed fraction. It returns 0 for each of the others.
func Stragglers(values []float64, better string) []float64 {
	offsets := make([]float64, len(values))
	if len(values) < minPeers || better == "" {
		return offsets
	}

	median := stats.Median(values)
	distances := lists.Map(values, func(x float64) float64 { return math.Abs(x - median) })
	limit := max(stragglerFloor*math.Abs(median), stragglerDistances*stats.Median(distances))

	for i, x := range values {
		isWorse := x < median
		if better == record.Lower {
			isWorse = x > median
		}
		if isWorse && distances[i] > limit {
			offsets[i] = (x - median) / math.Abs(median)
		}
	}
	return offsets
}

// flagStragglers compares the points of a setup's axis if they are peers. Along
// any other axis, such as a rising load, the points are meant to differ.
func flagStragglers(setup []*record.Stat) {
	axis := setup[0].Axis
	if setup[0].Roles.Get(axis) != record.RolePeer {
		return
	}
	if !areNumberedLikePeers(setup, axis) {
		declareSetting(setup, axis)
		return
	}

	graded := lists.Filter(setup, func(s *record.Stat) bool { return s.Mean != nil && !s.Ungraded })
	for _, peers := range lists.Partition(graded, func(s *record.Stat) string { return s.Metric }) {
		means := lists.Map(peers, func(s *record.Stat) float64 { return *s.Mean })

		for i, offset := range Stragglers(means, peers[0].Better) {
			if offset == 0 {
				continue
			}
			s := peers[i]
			message := fmt.Sprintf("%s %s is slow: its %s is %s the median %s's",
				axis, s.Config.Get(axis), s.Metric, describeOffset(offset), axis)
			s.Flags = append(s.Flags, record.Flag{Type: record.FlagStraggler, Message: message})
		}
	}
}

// areNumberedLikePeers reports whether the points of an axis count from 0, or run on with few gaps.
// A user's key may have the name of one for peers, and values such as 8, 16 and 32 that show it to be a setting.
func areNumberedLikePeers(setup []*record.Stat, axis string) bool {
	var numbers []float64
	for _, s := range setup {
		number, isNumber := s.Config.Get(axis).Float()
		if !isNumber {
			return true
		}
		numbers = append(numbers, number)
	}

	// At least two in three of the numbers from the lowest to the highest must be there.
	numbers = lists.Distinct(numbers)
	lowest := slices.Min(numbers)
	span := slices.Max(numbers) - lowest + 1
	return lowest == 0 || 3*float64(len(numbers)) >= 2*span
}

// declareSetting corrects the role of the axis, so that reports show a sweep.
func declareSetting(setup []*record.Stat, axis string) {
	for _, s := range setup {
		// The stats of one group share their roles.
		s.Roles = slices.Clone(s.Roles)
		s.Roles.Set(axis, record.RoleSetting)
	}
}
