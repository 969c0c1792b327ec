package history

import (
	"fmt"
	"math"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// maxPoints bounds the search, whose time may grow with the square of the points where the level keeps moving.
const maxPoints = 50_000

func (s *series) canBeSearched() bool {
	return len(s.Points) >= minPoints && len(s.Points) <= maxPoints
}

func (s *series) values() []float64 {
	return lists.Map(s.Points, func(p record.HistoryPoint) float64 { return p.Value })
}

// findChanges sets the level, the noise and the changes, or else the reason. searched counts all the series that are.
func (s *series) findChanges(searched int) {
	if !s.canBeSearched() {
		s.Reason = s.whyNotSearched()
		return
	}

	values := s.values()
	own := scaleOf(values)
	found := detect(own.apply(values))
	segments := found.segments

	s.Level = record.Finite(own.levelOf(values, segments[len(segments)-1]))
	s.Noise = record.Finite(100 * found.noise)
	for i := 1; i < len(segments); i++ {
		older, newer := segments[i-1], segments[i]
		change := record.Change{
			Index:    newer.start,
			At:       s.Points[newer.start].At,
			Time:     s.Points[newer.start].Time,
			Previous: s.Points[newer.start-1].At,
			Before:   own.levelOf(values, older),
			After:    own.levelOf(values, newer),
			Firm:     isFirm(values[older.start:older.end], values[newer.start:newer.end], searched),
			Differs:  s.differencesAt(newer.start),
		}
		change.Percent = percentChange(change.Before, change.After)
		change.Verdict = verdictOf(change, s.Better)
		s.Changes = append(s.Changes, change)
	}
	s.flagDrift(values, own, found, searched)
}

func (s *series) whyNotSearched() string {
	switch {
	case len(s.Points) == 0:
		return "none of its runs has a " + s.timeline.lackedByStrays()
	case len(s.Points) > maxPoints:
		return fmt.Sprintf("it has %d points, and at most %d can be searched; gather them with `--by KEY`",
			len(s.Points), maxPoints)
	}
	return fmt.Sprintf("it has %s, and %d are needed", phrase.Count(len(s.Points), "point"), minPoints)
}

// percentChange is nil if from is 0.
func percentChange(from, to float64) *float64 {
	return record.Finite(100 * ((to - from) / math.Abs(from)))
}

func verdictOf(change record.Change, better string) string {
	rose := change.After > change.Before
	switch {
	case better == "":
		return record.Changed
	case rose == (better == record.Higher):
		return record.Better
	}
	return record.Worse
}

// differencesAt returns the keys that took a new value at the start of a level, and so may be its cause. A key counts
// only if it is steady on both sides, since one that changes all the time explains nothing.
func (s *series) differencesAt(index int) record.Map[[]record.Value] {
	valueAt := func(index int, key string) record.Value { return s.atPoint[index][0].get(key) }
	first := s.atPoint[index][0]

	var differs record.Map[[]record.Value]
	for _, key := range settings.Keys([]record.Fields{first.config.Fields, first.meta.Fields}) {
		older, newer := valueAt(index-1, key), valueAt(index, key)
		if older.Absent() || older.String() == newer.String() || tellsOnlyWhichRun(key) {
			continue
		}

		isSteady := true
		for distance := 1; distance < minSegment; distance++ {
			isSteady = isSteady && valueAt(index-1-distance, key) == older && valueAt(index+distance, key) == newer
		}
		if isSteady {
			differs.Set(key, []record.Value{older, newer})
		}
	}
	return differs
}
