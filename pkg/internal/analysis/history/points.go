package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// A timeline is the runs whose points are of one kind. An input has two if only some of its benchmarks name commits.
type timeline struct {
	*Collector
	// by is the key of the points, or record.ByRun.
	by string
	// isKeyed says that each point is a commit, a build or a folder, which holds all that was measured then.
	// Otherwise it is only a moment, or a place in a list.
	isKeyed bool
	order   string

	// points has the oldest first, once they are sorted.
	points []*point
	// runs succeeded and have a point. strays succeeded and have none. failed may or may not have one.
	runs, strays, failed []*entry
	// flags go to every series.
	flags []record.Flag
}

// A point is one value of the timeline's key, for all the configurations.
type point struct {
	at      record.Value
	entries []*entry
	// micros is the time of the first run, or 0. time is the same as records hold it.
	micros int64
	time   string
	// index is the point's place on the timeline.
	index int
	// tied says that nothing tells whether it came before or after the point before it.
	tied bool
}

// timelines gathers the runs into points, and puts those in order.
func (c *Collector) timelines() ([]*timeline, error) {
	// A run that lacks the key belongs with the other runs of its configuration, if those have it.
	keyOfConfig := map[*fields]string{}
	for _, e := range c.entries {
		if e.by != "" {
			keyOfConfig[e.config] = e.by
		}
	}
	keyOf := func(e *entry) string {
		if c.hasChosenKey() {
			return c.options.By
		}
		return keyOfConfig[e.config]
	}

	failed := lists.Filter(c.entries, (*entry).failed)
	usable := lists.Filter(c.entries, func(e *entry) bool { return !e.failed() })
	parts := lists.Partition(usable, keyOf)

	var timelines []*timeline
	for _, runs := range parts {
		t := &timeline{Collector: c, by: keyOf(runs[0]), runs: runs}

		// A run that failed early may lack the settings that tell where it belongs, so each timeline gets a copy.
		t.failed = lists.Map(failed, func(e *entry) *entry { return new(*e) })
		t.gather(t.choosePoints())
		if err := t.sort(); err != nil {
			return nil, err
		}
		timelines = append(timelines, t)
	}
	return timelines, nil
}

// hasChosenKey reports whether --by names a key. "run" is one only if the runs have a key of that name.
func (c *Collector) hasChosenKey() bool {
	_, isKey := c.namesCommit[c.options.By]
	return isKey
}

// A placer returns the point of a run, which is absent if it has none.
type placer func(*entry) record.Value

// choosePoints decides what a point is. Without a key that is each run, except that the runs of one job are one
// point: they share its luck, and as several points they would raise false alarms.
func (t *timeline) choosePoints() placer {
	t.isKeyed = true
	if t.by != "" {
		return func(e *entry) record.Value { return e.at }
	}

	if isDayKey(t.options.By) {
		t.by = t.options.By
		return dayOf
	}

	if t.options.By == "" {
		if key := t.sequenceKey(isBuildKey, 2); key != "" {
			t.by = key
			t.inform("the runs name no commit, so each %s is a point; choose another key with `--by KEY`", key)
			return func(e *entry) record.Value { return e.get(key) }
		}
	}

	t.by = record.ByRun
	if t.options.By == "" {
		if names := t.namesInPaths(); names != nil {
			t.inform("the runs name no commit, so each file or folder such as %s is a point; "+
				"choose a key with `--by KEY`", names[t.runs[0].source])
			return func(e *entry) record.Value { return record.Text(names[e.source]) }
		}
	}

	if t.options.By == "" && !t.hasSeveralTimes() {
		if key := t.sequenceKey(isSequenceKey, minPoints); key != "" {
			t.by = key
			t.inform("the runs have no commits or times, so each %s is a point; choose a key with `--by KEY`", key)
			return func(e *entry) record.Value { return e.get(key) }
		}
	}

	t.isKeyed = false
	if t.options.Order != record.OrderInput && t.hasSeveralTimes() {
		return momentOf
	}
	return t.numberRuns()
}

// sequenceKey returns a key with a fitting name, of which every run has a value. There must be
// at least minValues, which have an order of their own. It returns "" if there is no such key.
func (t *timeline) sequenceKey(fits func(key string) bool, minValues int) string {
	for _, key := range slices.Sorted(maps.Keys(t.namesCommit)) {
		if !fits(key) {
			continue
		}

		values := lists.Distinct(lists.Map(t.runs, func(e *entry) string { return e.get(key).String() }))
		if len(values) >= minValues && rankInSequence(values) != nil {
			return key
		}
	}
	return ""
}

func (t *timeline) hasSeveralTimes() bool {
	return slices.ContainsFunc(t.runs, func(e *entry) bool { return e.micros != t.runs[0].micros })
}

// momentOf makes a point of the run's time. Runs of one date have no order among themselves, so they share it.
func momentOf(e *entry) record.Value {
	if e.micros == 0 {
		return record.Value{}
	}

	moment := time.UnixMicro(e.micros).UTC()
	if moment.Truncate(day).Equal(moment) {
		return record.Text(moment.Format(time.DateOnly))
	}
	return record.Text(parse.Stamp(moment))
}

// isDayKey reports whether --by asks for a point for each day, which needs no key of that name.
func isDayKey(key string) bool { return key == "day" || key == "date" }

// dayOf makes a point of the date in UTC of the run's time, or else of a date in its path.
func dayOf(e *entry) record.Value {
	micros := cmp.Or(e.micros, momentIn(e.source))
	if micros == 0 {
		return record.Value{}
	}
	return record.Text(time.UnixMicro(micros).UTC().Format(time.DateOnly))
}

const day = 24 * time.Hour

// numberRuns counts the runs of each configuration from 1, failed ones included.
func (t *timeline) numberRuns() placer {
	all := slices.Concat(t.runs, t.failed)
	slices.SortFunc(all, func(a, b *entry) int { return a.position - b.position })

	counts := map[*fields]int{}
	numbers := map[*entry]record.Value{}
	for _, e := range all {
		counts[e.config]++
		numbers[e] = record.Number(float64(counts[e.config]))
	}

	// A failed run with settings that no other has is the first of nothing.
	succeeded := map[*fields]bool{}
	for _, e := range t.runs {
		succeeded[e.config] = true
	}
	return func(e *entry) record.Value {
		if !succeeded[e.config] {
			return record.Value{}
		}
		return numbers[e]
	}
}

// gather makes the points, in the order of the input.
func (t *timeline) gather(placeOf placer) {
	byName := map[string]*point{}
	for _, e := range slices.Concat(t.runs, t.failed) {
		at := placeOf(e)
		if at.Absent() {
			continue
		}

		p := byName[at.String()]
		if p == nil {
			p = &point{at: at}
			byName[at.String()] = p
			t.points = append(t.points, p)
		}
		p.add(e)
	}

	t.strays = lists.Filter(t.runs, func(e *entry) bool { return e.point == nil })
	t.runs = slices.DeleteFunc(t.runs, func(e *entry) bool { return e.point == nil })
	if len(t.strays) > 0 {
		t.raise(record.FlagNote, "left out for having no %s: %s%s",
			t.lackedByStrays(), phrase.Count(len(t.strays), "run"), t.strays[0].example())
	}
}

func (t *timeline) lackedByStrays() string {
	if t.isKeyed {
		return t.by
	}
	return "time"
}

// example points to a run's file, to end a message.
func (e *entry) example() string {
	if e.source == "" {
		return ""
	}
	return ", the first in " + e.source
}

func (p *point) add(e *entry) {
	e.point = p
	p.entries = append(p.entries, e)
	if e.micros != 0 && (p.micros == 0 || e.micros < p.micros) {
		p.micros = e.micros
	}
}

// inform tells the user of something that was inferred.
func (t *timeline) inform(format string, args ...any) { t.raise(record.FlagInferred, format, args...) }

func (t *timeline) raise(flagType, format string, args ...any) {
	t.flags = append(t.flags, record.Flag{Type: flagType, Message: fmt.Sprintf(format, args...)})
}
