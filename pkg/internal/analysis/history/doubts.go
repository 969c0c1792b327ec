package history

import (
	"cmp"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// This file finds the reasons why a series' newest values are no evidence.

// obstacle says why a series with so many values cannot be held to a limit at all, or returns "".
func (j judge) obstacle(s *series, values int) string {
	const remedy = "; `--except NAME` skips it"

	switch {
	case values == 0:
		return s.Reason
	case s.Ended:
		newest := dataset.PointName(s.timeline.newest().at)
		return fmt.Sprintf("it has no value at the newest %s, %s%s", s.By, newest, remedy)
	case values < minGatePoints && len(s.timeline.points) >= minGatePoints:
		return fmt.Sprintf("it has %s, and the gate needs %d%s", phrase.Count(values, "point"), minGatePoints, remedy)
	case values < minGatePoints:
		return fmt.Sprintf("it has %s, and the gate needs %d", phrase.Count(values, "point"), minGatePoints)
	case s.Better == "":
		word := phrase.ShellWord(s.Metric)
		return fmt.Sprintf("it is unknown which way is better; give `--higher %s` or `--lower %s`", word, word)
	}
	return j.changeOfWork(s)
}

// changeOfWork tells of a load or a workload in which the newest runs differ from the points just before them.
func (j judge) changeOfWork(s *series) string {
	// Measured lengths differ a little between true repeats.
	const unlikeLengths = 1.25

	recent := slices.Concat(last(s.atPoint, judgedPoints+minSegment)...)
	newest := recent[len(recent)-1]
	for _, key := range settings.Keys([]record.Fields{newest.config.Fields, newest.meta.Fields}) {
		role := s.timeline.roles[key]
		isWorkKey := isWork(role) || role == record.RoleLength
		if !isWorkKey || key == s.By || j.accepted.Matches(key) || slices.Contains(j.Ignore, key) {
			continue
		}

		for _, other := range recent {
			older, newer := other.get(key), newest.get(key)
			differs := !older.Absent() && older.String() != newer.String()
			if differs && role == record.RoleLength {
				x, _ := older.Float()
				y, _ := newer.Float()
				differs = max(x, y) > unlikeLengths*min(x, y)
			}
			if differs {
				return fmt.Sprintf("%s went from %s to %s, so the newest runs did other work; "+
					"if that does not matter, give `--accept %s`", key, older, newer, phrase.ShellWord(key))
			}
		}
	}
	return ""
}

// doubt says why the newest point may look better than it is, or returns "".
func (j judge) doubt(s *series) string {
	newest := s.atPoint[len(s.Points)-1]

	var requests outcome.Tally
	for _, run := range newest {
		if flag := run.incomplete(s.Metric); flag != nil {
			return flag.Message
		}
		if run.trouble != nil {
			own := outcome.Tally{Failed: run.trouble.errors, Total: max(run.trouble.requests, run.trouble.errors)}
			own.WorstShare = own.Share()
			requests = requests.Plus(own)
		}
	}

	for _, flag := range s.Flags {
		if flag.Type == record.FlagMixed {
			return flag.Message
		}
	}
	if newest[0].point.tied {
		return "several points have the newest time, and nothing tells which is the last; give `--order KEY`"
	}

	status := &record.Stat{Config: newest[0].config.Fields, Roles: s.Roles}
	return cmp.Or(requests.Doubt(j.MaxFailures), outcome.StatusDoubt(status, j.accepted), s.strayDoubt())
}

// strayDoubt tells of a run without a point that may be the newest.
func (s *series) strayDoubt() string {
	if len(s.timeline.strays) == 0 {
		return ""
	}
	for _, e := range s.setup.runs {
		if e.point == nil && s.timeline.mayBeNewest(e) {
			return fmt.Sprintf("a run without a %s may be the newest%s", s.timeline.lackedByStrays(), e.example())
		}
	}
	return ""
}

// mayBeNewest reports whether a run is not known to be older than the newest point.
func (t *timeline) mayBeNewest(e *entry) bool {
	if len(t.points) == 0 {
		return true
	}
	if e.point != nil {
		return e.point == t.newest()
	}
	return e.micros == 0 || e.micros >= t.newest().micros
}

// recentFailures tells, for each judged series, of a failed run that is as new as its newest point. A failure that
// is of no judged series counts against all, since --metric must not hide it and a new benchmark may fail at once.
func (j judge) recentFailures(all, judged []*series) map[*series]string {
	failures := map[*series]string{}
	for _, own := range lists.Partition(judged, func(s *series) *timeline { return s.timeline }) {
		t := own[0].timeline
		for _, e := range t.failed {
			if j.isExcepted(e.config.Fields) {
				continue
			}

			affected := lists.Filter(own, func(s *series) bool { return s.mayOwn(e) })
			isElsewhere := slices.ContainsFunc(all, func(s *series) bool { return s.timeline != t && s.mayOwn(e) })
			if len(affected) == 0 && !isElsewhere {
				affected = own
			}

			for _, s := range affected {
				if t.mayBeNewest(e) || s.isNoNewerThan(e) {
					failures[s] = describeFailure(e)
				}
			}
		}
	}
	return failures
}

// mayOwn reports whether a failed run agrees with the series in every setting that both have.
func (s *series) mayOwn(e *entry) bool {
	return !slices.ContainsFunc(s.Config, func(field record.Entry[record.Value]) bool {
		value := e.config.Get(field.Key)
		return !value.Absent() && value.String() != field.Value.String()
	})
}

// isNoNewerThan reports whether a run's point is the series' last, or comes after it.
func (s *series) isNoNewerThan(e *entry) bool {
	return e.point != nil && len(s.Points) > 0 && e.point.index >= s.pointAt(len(s.Points)-1).index
}

func describeFailure(e *entry) string {
	message := "a run failed that may be the newest"
	if e.point != nil {
		message = "a run failed at " + dataset.PointName(e.point.at)
	}
	if e.trouble.reason != "" {
		message += ": " + e.trouble.reason
	}
	return message
}
