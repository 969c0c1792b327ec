package group

import (
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A savedGroup is a group of the input whose runs are being grouped again.
type savedGroup struct {
	*record.Group
	// stats are those of which the group was made, if the input had stats.
	stats    []*record.Stat
	runCount int
}

// leftOut reports whether a run's value of a key is unknown, because its saved group did not keep it.
func (o *origin) leftOut(key string) bool {
	if !o.hiddenValue(key).Absent() {
		return false
	}
	if key == record.OtherSettingsKey {
		return true
	}
	return o.saved != nil && (len(o.saved.Meta) == 0 || !o.saved.Meta.Get(record.OtherSettingsKey).Absent())
}

// reload adds the runs of a saved group, without the keys that were inferred for them.
func (g *Grouper) reload(saved *savedGroup) {
	g.options.remember(saved.Grouping)
	shared := saved.sharedRun()
	flags := saved.lastingFlags()
	occurrences := map[string]int{}

	// Anonymous runs may come by the million, and share one origin.
	var made, from *origin
	for start, end := 0, 0; start < saved.length(); start = end {
		end = saved.endOfRun(start)
		run := saved.runAt(shared, start, end)
		saved.runCount++

		config := g.keys.configOf(run)
		if next := g.origins.originOf(run, config, nil); next != made {
			made = next
			from = made.clone()
			from.saved = saved
			from.flags = slices.Concat(flags[""], flags[run.Source])
		}

		if !from.isAnonymous() {
			from.seq = saved.runCount
			from.inOrder = saved.Ordered
		}
		// Pooled values that have one name are neither copies nor parts of one another.
		if run.Run != "" && !from.unproven {
			from.occurrence = occurrences[run.Run]
			from.identity += 2 * uint64(from.occurrence)
			occurrences[run.Run]++
		}
		g.addRow(g.bucketOf(config), run, from)
	}
}

// length counts the values of a metric. An edited record's N may not.
func (s *savedGroup) length() int {
	length := 0
	for _, metric := range s.Values {
		length = max(length, len(metric.Value))
	}
	return length
}

// refAt returns where the values at an index came from. It is empty if that is unknown.
func (s *savedGroup) refAt(index int) record.RunRef {
	if len(s.Runs) != s.length() {
		return record.RunRef{}
	}
	return s.Runs[index]
}

// holdsRepeats reports whether the repeats within a process stand in for runs only because there was just one run.
func (s *savedGroup) holdsRepeats() bool {
	pooled := s.Grouping != nil && s.Grouping.Pool
	isWithinProcess := func(flag record.Flag) bool { return flag.Type == record.FlagWithinProcess }
	return !pooled && slices.ContainsFunc(s.Flags, isWithinProcess)
}

// endOfRun returns the index after the last value of the run that starts at an index.
func (s *savedGroup) endOfRun(start int) int {
	end := start + 1
	first := s.refAt(start)
	for end < s.length() && first.Run == s.refAt(end).Run && first.Source == s.refAt(end).Source && s.holdsRepeats() {
		end++
	}
	return end
}

// sharedRun returns what all the runs have in common. Keys from names are found anew, and others go back to the meta.
func (s *savedGroup) sharedRun() record.Run {
	found := headOf(s.Group).found
	run := record.Run{
		Config:      s.Config.Without(found...),
		Axis:        s.Axis,
		Units:       s.Units,
		Better:      s.Better,
		Ungraded:    s.Ungraded,
		Meta:        slices.Clone(s.Meta),
		Roles:       withoutNameRoles(s.Roles),
		NamePattern: s.NamePattern,
		Exact:       s.Exact,
	}
	for _, key := range found {
		if s.Roles.Get(key) != record.RoleFromName {
			run.Meta.Set(key, s.Config.Get(key))
		}
	}
	return run
}

// runAt returns the run whose values lie between two indexes.
func (s *savedGroup) runAt(run record.Run, start, end int) *record.Run {
	ref := s.refAt(start)
	run.Run = ref.Run
	run.Source = ref.Source
	run.Time = ref.Time
	run.Requests = ref.Requests
	run.Errors = ref.Errors
	if ref.WholeFolder {
		run.Folder = ancestor(ref.Source, 1)
	}

	run.Meta = metaOf(ref, run.Meta)
	run.Format = run.Meta.Get(formatKey).String()
	run.Meta = run.Meta.Without(formatKey)
	run.Inferred = run.Format == ""

	for _, metric := range s.Values {
		values := metric.Value[min(start, len(metric.Value)):min(end, len(metric.Value))]
		values = lists.Filter(values, func(x float64) bool { return !math.IsNaN(x) })
		if len(values) > 0 {
			run.Metrics = append(run.Metrics, record.Entry[float64]{Key: metric.Key, Value: stats.Mean(values)})
		}
		if len(values) > 1 {
			run.Repeats.Set(metric.Key, values)
		}
	}
	return &run
}

// metaOf returns a run's folder and file, the meta that it shares, and its own.
func metaOf(ref record.RunRef, shared record.Fields) record.Fields {
	var meta record.Fields
	if ref.Source != "" {
		meta.Set(dirKey, record.Text(ancestor(ref.Source, 1)))
		meta.Set(fileKey, record.Text(ref.Source[strings.LastIndexAny(ref.Source, "/!")+1:]))
	}
	meta = append(meta, shared...)

	if ref.Meta != nil {
		for _, field := range *ref.Meta {
			meta.Set(field.Key, field.Value)
		}
	}
	return meta
}

// lastingFlags returns the flags that grouping the runs would not raise again. Those about
// one run are under its source, and the others under "".
func (s *savedGroup) lastingFlags() map[string][]record.Flag {
	isSource := map[string]bool{}
	knowsEachRun := false
	for _, ref := range s.Runs {
		isSource[ref.Source] = true
		knowsEachRun = knowsEachRun || ref.Meta != nil
	}

	flags := map[string][]record.Flag{}
	for _, flag := range s.Flags {
		switch {
		case s.isRaisedAgain(flag, knowsEachRun):
		case isSource[flag.Source]:
			flags[flag.Source] = append(flags[flag.Source], flag)
		default:
			flags[""] = append(flags[""], flag)
		}
	}
	return flags
}

// isRaisedAgain reports whether all that a flag rests on is still in the saved group.
func (s *savedGroup) isRaisedAgain(flag record.Flag, knowsEachRun bool) bool {
	switch flag.Type {
	case record.FlagInferred, record.FlagSplit:
		return true
	case record.FlagWithinProcess:
		return s.holdsRepeats()
	}

	switch flag.Basis {
	case record.BasisPlaces, record.BasisNumericSetting:
		return true
	case record.BasisKeys, record.BasisLengths:
		return knowsEachRun
	}
	return false
}
