package history

import (
	"math"
	"slices"
)

// This file cuts a series into the segments with the least sum of squared errors and penalties.
//
// It is the optimal partitioning of Jackson and others (2005), which finds the best start for the last segment of
// every prefix. To try every start would take the square of the points. But which of two starts is better depends only
// on the level of that last segment, and no later point alters that. So a start is dropped once another beats it at
// every level, as in the functional pruning of Maidstone and others (2017). Few are left at any time.

// partition needs at least minSegment values. Of equally good starts, it takes the earliest.
func partition(y []float64, penalty float64) []segment {
	search := newPartitionSearch(y)
	lastStart := make([]int, len(y)+1)

	for end := minSegment; end <= len(y); end++ {
		// A segment can only start where there is no point before it, or room for a whole segment.
		if start := end - minSegment; start == 0 || start >= minSegment {
			search.admit(start)
		}

		best := math.Inf(1)
		for _, c := range search.candidates {
			if cost := search.costFrom(c.start, end); cost < best {
				best = cost
				lastStart[end] = c.start
			}
		}
		search.costs[end] = best + penalty
	}

	var segments []segment
	for end := len(y); end > 0; end = lastStart[end] {
		segments = append(segments, newSegment(y, lastStart[end], end))
	}
	slices.Reverse(segments)
	return segments
}

type partitionSearch struct {
	// sums and costs hold, for each count of points from the first, their sum and the cost of their best partition.
	sums, costs []float64
	// candidates has the earliest first.
	candidates []candidate
}

// A candidate is a point at which the last segment may start.
type candidate struct {
	start int
	// holds has the levels at which no later start is better, and beaten some at which an earlier one is.
	holds, beaten interval
}

func newPartitionSearch(y []float64) *partitionSearch {
	// Summing about the first value keeps the sums small, and so exact enough.
	sums := make([]float64, len(y)+1)
	for i, value := range y {
		sums[i+1] = sums[i] + (value - y[0])
	}
	return &partitionSearch{sums: sums, costs: make([]float64, len(y)+1)}
}

// costFrom returns the least cost of the points before end, if their last segment begins at start.
func (p *partitionSearch) costFrom(start, end int) float64 {
	// A segment's squared error is Σy² − (Σy)²/n. Every partition has the same Σy² in all, so that is left out.
	sum := p.sums[end] - p.sums[start]
	return p.costs[start] - sum*sum/float64(end-start)
}

// admit adds a candidate, and drops those that can no longer be the best.
func (p *partitionSearch) admit(start int) {
	added := candidate{start: start, holds: everyLevel, beaten: noLevel}

	kept := p.candidates[:0]
	for _, c := range p.candidates {
		wins := p.levelsFavouring(c.start, start)
		added.beaten = added.beaten.extendedBy(wins)

		c.holds = c.holds.intersection(wins)
		if !c.holds.isEmpty() && !c.beaten.contains(c.holds) {
			kept = append(kept, c)
		}
	}
	p.candidates = append(kept, added)
}

// levelsFavouring returns the levels of the last segment at which the earlier of two starts is no worse.
func (p *partitionSearch) levelsFavouring(earlier, later int) interval {
	lead := p.costs[later] - p.costFrom(earlier, later)
	if lead < 0 {
		return noLevel
	}

	// The n points between the two starts cost n·d² more at a level that is d from their mean.
	n := float64(later - earlier)
	mean := (p.sums[later] - p.sums[earlier]) / n
	reach := math.Sqrt(lead / n)
	return interval{low: mean - reach, high: mean + reach}
}

// An interval includes both of its ends.
type interval struct{ low, high float64 }

var (
	everyLevel = interval{low: math.Inf(-1), high: math.Inf(1)}
	noLevel    = interval{low: math.Inf(1), high: math.Inf(-1)}
)

func (a interval) isEmpty() bool { return a.low > a.high }

func (a interval) contains(b interval) bool { return a.low <= b.low && b.high <= a.high }

func (a interval) intersection(b interval) interval {
	return interval{low: max(a.low, b.low), high: min(a.high, b.high)}
}

// extendedBy returns the union of two intervals if they overlap, and otherwise the wider one.
func (a interval) extendedBy(b interval) interval {
	switch {
	case !a.intersection(b).isEmpty():
		return interval{low: min(a.low, b.low), high: max(a.high, b.high)}
	case b.high-b.low > a.high-a.low:
		return b
	}
	return a
}
