package history

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// A series that creeps has no one step that stands out, so it may double without a firm change. The partition still
// follows it, in many small steps. This file finds those.

const (
	// A drift is at least so many steps in one direction that are no firm changes.
	minDriftSteps = 3
	// Without the largest, they must add up to this ratio. Otherwise it is one change with some noise around it.
	minDriftRatio = 1.05
)

// A slope is neighbouring segments, each of which lies beyond the one before in the same direction.
type slope []segment

// slopesOf parts the segments wherever the direction turns. The segment at a turn is in both slopes.
func slopesOf(segments []segment) []slope {
	risesTo := func(i int) bool { return segments[i].mean > segments[i-1].mean }

	var slopes []slope
	first := 0
	for i := 1; i < len(segments); i++ {
		if i == len(segments)-1 || risesTo(i) != risesTo(i+1) {
			slopes = append(slopes, segments[first:i+1])
			first = i
		}
	}
	return slopes
}

// creep returns how far a slope moves in the steps that no firm change tells of. It is 0 if that is no drift.
func (p slope) creep(changes []record.Change) float64 {
	var steps []float64
	total := 0.0
	for i := 1; i < len(p); i++ {
		isTold := slices.ContainsFunc(changes, func(c record.Change) bool { return c.Firm && c.Index == p[i].start })
		if !isTold {
			step := math.Abs(p[i].mean - p[i-1].mean)
			steps = append(steps, step)
			total += step
		}
	}

	if len(steps) < minDriftSteps || total-slices.Max(steps) < math.Log(minDriftRatio) {
		return 0
	}
	return total
}

// isFirm holds the two halves of a slope to the test of a firm change.
func (p slope) isFirm(values []float64, seriesCount int) bool {
	own := values[p[0].start:p[len(p)-1].end]
	return isFirm(own[:len(own)/2], own[len(own)/2:], seriesCount)
}

// flagDrift tells of the series' largest drift, if it has one. The changes must have been found.
func (s *series) flagDrift(values []float64, own scale, found detection, seriesCount int) {
	var largest slope
	most := 0.0
	for _, p := range slopesOf(found.unconfirmed) {
		if creep := p.creep(s.Changes); creep > most && p.isFirm(values, seriesCount) {
			largest, most = p, creep
		}
	}
	if largest == nil {
		return
	}

	first, last := largest[0], largest[len(largest)-1]
	before, after := own.levelOf(values, first), own.levelOf(values, last)
	size := ""
	if percent := percentChange(before, after); percent != nil {
		size = " (" + phrase.Signed(*percent) + ")"
	}

	message := fmt.Sprintf("it went from %s to %s%s step by step, between %s and %s",
		unit.Show(before, s.Unit), unit.Show(after, s.Unit), size,
		dataset.PointName(s.Points[first.start].At), dataset.PointName(s.Points[last.end-1].At))
	s.Flags = append(s.Flags, record.Flag{Type: record.FlagDrift, Message: message})
}
