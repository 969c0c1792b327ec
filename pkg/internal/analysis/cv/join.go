package cv

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Joined is a group, and the stats that it was made of.
type Joined struct {
	Group *record.Group
	Stats []*record.Stat
	// rowOf gives the index of each value's run in the group.
	rowOf map[valueName]int
}

// A valueName is equal for the values that several metrics have of one run.
type valueName struct {
	run, source string
	// occurrence counts the earlier values that have the same run and source.
	occurrence int
}

// Join undoes [Split]. Where streams were concatenated, a configuration gives several groups.
func Join(stats []*record.Stat) []*Joined {
	var all []*Joined
	latest := map[string]*Joined{}
	for _, s := range stats {
		key := settings.Key(s.Config)
		joined := latest[key]
		if joined == nil || !joined.continuesWith(s) {
			joined = newJoined(s)
			latest[key] = joined
			all = append(all, joined)
		}
		joined.add(s)
	}

	for _, joined := range all {
		joined.Group.Flags = lists.Distinct(joined.Group.Flags)
	}
	return all
}

func newJoined(s *record.Stat) *Joined {
	group := &record.Group{
		Config:      s.Config,
		Axis:        s.Axis,
		AxisNote:    s.AxisNote,
		Ordered:     s.Ordered,
		Roles:       s.Roles,
		Meta:        s.Meta,
		NamePattern: s.NamePattern,
		Grouping:    s.Grouping,
	}
	return &Joined{Group: group, rowOf: map[valueName]int{}}
}

// continuesWith reports whether a stat holds a further metric of the group's runs.
func (j *Joined) continuesWith(s *record.Stat) bool {
	if _, hasMetric := j.Group.Values.Lookup(s.Metric); hasMetric {
		return false
	}

	// Values without names can be matched only by their places, and only if none is missing.
	if len(s.Runs) != len(s.Values) {
		return j.Group.Runs == nil && j.Group.N == len(s.Values)
	}
	return slices.ContainsFunc(s.Runs, func(ref record.RunRef) bool {
		_, known := j.rowOf[valueName{run: ref.Run, source: ref.Source}]
		return known
	})
}

func (j *Joined) add(s *record.Stat) {
	j.Stats = append(j.Stats, s)

	// The values come first, since placing them may add runs to the group.
	values := j.place(s)
	group := j.Group
	group.Values.Set(s.Metric, values)

	if s.Unit != "" {
		group.Units.Set(s.Metric, s.Unit)
	}
	if s.Better != "" {
		group.Better.Set(s.Metric, s.Better)
	}
	if s.Ungraded {
		group.Ungraded = append(group.Ungraded, s.Metric)
	}
	if s.Exact {
		group.Exact = append(group.Exact, s.Metric)
	}

	group.Flags = append(group.Flags, lists.Filter(s.Flags, isGroupFlag)...)
	if len(s.Dropped) > 0 {
		group.Flags = append(group.Flags, droppedNote(s))
	}
}

// place returns the stat's values in the order of the group's runs, to which it adds any new ones.
func (j *Joined) place(s *record.Stat) record.Series {
	group := j.Group
	if len(s.Runs) != len(s.Values) {
		group.N = len(s.Values)
		return s.Values
	}

	values := slices.Repeat(record.Series{math.NaN()}, group.N)
	occurrences := map[valueName]int{}
	for i, ref := range s.Runs {
		first := valueName{run: ref.Run, source: ref.Source}
		name := valueName{run: ref.Run, source: ref.Source, occurrence: occurrences[first]}
		occurrences[first]++

		if row, known := j.rowOf[name]; known {
			values[row] = s.Values[i]
			continue
		}

		// Where a further metric brings a run that the first one lacks, its place in the order is unknown.
		group.Ordered = group.Ordered && len(group.Values) == 0
		j.rowOf[name] = group.N
		group.N++
		group.Runs = append(group.Runs, ref)
		values = append(values, s.Values[i])
	}
	return values
}

// droppedNote keeps in view the values that a stat has lost, since a group has no place for them.
func droppedNote(s *record.Stat) record.Flag {
	values := lists.Map(s.Dropped, func(d record.Dropped) string { return phrase.Number(d.Value) })
	message := fmt.Sprintf("an earlier %s left out %s of %s (%s)",
		s.Dropped[0].Option, phrase.Count(len(values), "value"), s.Metric, phrase.List(values, maxDroppedListed))
	return record.Flag{Type: record.FlagNote, Metric: s.Metric, Message: message}
}

// maxDroppedListed is how many values a note names.
const maxDroppedListed = 4
