package history

import (
	"maps"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/words"
	"bx/pkg/record"
)

// A key tells series apart if its values are measured side by side, as "linux" and "mac" are. If its values only
// follow one another, as versions do, it is part of the history. So a series' config is that of its runs, less the
// keys that restate the point, and with those of the meta and the paths that stand side by side.

// A setup is the runs of one configuration, as histories see it.
type setup struct {
	config record.Fields
	// runs are in the order of their points.
	runs []*entry
}

// setups parts the timeline's runs by configuration.
func (t *timeline) setups() []*setup {
	slices.SortStableFunc(t.runs, func(a, b *entry) int { return a.point.index - b.point.index })

	all := slices.Concat(t.runs, t.strays)
	byConfig := lists.Partition(all, func(e *entry) *fields { return e.config })
	configs := lists.Map(byConfig, func(same []*entry) record.Fields { return same[0].config.Fields })
	dropped := t.keysToDrop(settings.Keys(configs))

	spellings := map[*fields]string{}
	for _, same := range byConfig {
		spellings[same[0].config] = settings.Key(same[0].config.Fields, dropped...)
	}

	// Configs are joined only if they differ in nothing but the dropped keys, or the order of the others.
	parts := byConfig
	if len(lists.Distinct(slices.Collect(maps.Values(spellings)))) < len(spellings) {
		parts = lists.Partition(all, func(e *entry) string { return spellings[e.config] })
	}
	setups := lists.Map(parts, func(same []*entry) *setup {
		return &setup{config: same[0].config.Without(dropped...), runs: same}
	})
	return t.divide(setups)
}

// keysToDrop returns those of the config's keys that tell no series apart.
func (t *timeline) keysToDrop(keys []string) []string {
	var dropped, restating []string
	for _, key := range keys {
		switch {
		case slices.Contains(t.options.Also, key):
		case key == t.by, key == t.options.Order, slices.Contains(t.options.Ignore, key):
			dropped = append(dropped, key)
		case isUnitKey(key) && t.onlyStatesUnit(key):
			dropped = append(dropped, key)
		case t.restatesPoint(key):
			restating = append(restating, key)
		}
	}

	if len(restating) > 0 {
		t.inform("a series goes on through changes of %s; to part it there, give `--also %s`",
			phrase.List(restating, maxExamples), phrase.ShellWord(restating[0]))
	}
	return append(dropped, restating...)
}

// onlyStatesUnit reports whether every run with the key has a metric whose unit is known, and may be converted.
func (t *timeline) onlyStatesUnit(key string) bool {
	hasUnit := func(m metric) bool { return m.unit != "" }
	return !slices.ContainsFunc(t.runs, func(e *entry) bool {
		return !e.config.Get(key).Absent() && !slices.ContainsFunc(e.metrics.list, hasUnit)
	})
}

// restatesPoint reports whether a key of the config only tells when a run was made.
func (t *timeline) restatesPoint(key string) bool {
	name := words.Split(key)
	role := t.roles[key]
	isStage := stageWords.HasAny(name)
	namesWork := isWork(role) || role == record.RoleCase || (namingWords.HasAny(name) && !isStage)
	if namesWork && !remarkWords.HasAny(name) {
		return false
	}

	c := courseOf(t.runs, func(e *entry) string { return e.config.Get(key).String() })
	switch {
	case c.values < 2:
		// A key that came or went must not part the series either, if no run is without it meanwhile.
		return isStage && c.absences > 0 && !t.isEverMixedWithAbsence(key)
	case role == record.RolePerRun:
		return true
	case c.isFleeting():
		// Without commits or builds, a key with an unknown name may tell which benchmark each run is of.
		return t.isKeyed || isStage || remarkWords.HasAny(name)
	case !c.followsPoints():
		return false
	case remarkWords.HasAny(name):
		return t.isKeyed
	}

	// A version may be rolled back once or twice. Values that come back more often take turns.
	return isStage && c.returns < minSegment
}

// isEverMixedWithAbsence reports whether some point has both a run with the key and one without.
func (t *timeline) isEverMixedWithAbsence(key string) bool {
	has := func(e *entry) string {
		if e.config.Get(key).Absent() {
			return "no"
		}
		return "yes"
	}
	return courseOf(t.runs, has).shared > 0
}

func isWork(role string) bool {
	return role == record.RoleLoad || role == record.RoleWorkload || role == record.RoleSize
}

// A course sums up how the values of a key go through time.
type course struct {
	// values counts the different values, and points the points that have any.
	values, points int
	// visits counts the pairs of a point and a value that it has.
	visits int
	// shared counts the points with several values.
	shared int
	// staysShared says that two of those are neighbours, or that one is the last.
	staysShared bool
	// returns counts the times that a value came back after a point without it.
	returns int
	// absences counts the runs without a value.
	absences int
}

// courseOf follows a key through runs that are in the order of their points.
func courseOf(runs []*entry, valueOf func(*entry) string) course {
	var c course
	var current *point
	valuesHere, lastShared := 0, -1
	lastSeen := map[string]int{}

	for _, e := range runs {
		value := valueOf(e)
		if value == "" || e.point == nil {
			c.absences++
			continue
		}
		if e.point != current {
			current = e.point
			valuesHere = 0
			c.points++
		}

		last, seen := lastSeen[value]
		if last == c.points {
			continue
		}
		lastSeen[value] = c.points
		c.visits++
		valuesHere++
		if valuesHere == 2 {
			c.shared++
			c.staysShared = c.staysShared || lastShared == c.points-1
			lastShared = c.points
		}
		if seen && last < c.points-1 {
			c.returns++
		}
	}

	c.values = len(lastSeen)
	c.staysShared = c.staysShared || lastShared == c.points
	return c
}

// followsPoints reports whether a point has one value. A few may have two, since a commit may be run again later.
func (c course) followsPoints() bool {
	const pointsForEachException = 10
	return c.shared*pointsForEachException <= c.points && !c.staysShared
}

// isFleeting reports whether there are ever new values, as with the names of rented machines.
func (c course) isFleeting() bool {
	return c.points >= minPoints && c.values >= minPoints && !c.isLasting()
}

// isLasting reports whether a value is found at enough points, on average, to have a level.
func (c course) isLasting() bool { return c.visits >= minSegment*c.values }
