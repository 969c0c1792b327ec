package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/group"
	"bx/pkg/record"
)

// A setting in the names of all the files of one side splits no runs, so it is in no config.
// Yet if the other side's names give it another value, the comparison must know.

// addDifferingNames puts the settings in which the names of the two sides differ into the meta of their stats.
func addDifferingNames(oldStats, newStats []*record.Stat) {
	oldShared := group.SharedInNames(oldStats)
	if len(oldShared) == 0 {
		return
	}
	newShared := group.SharedInNames(newStats)

	// Longer keys go first, so that a "c" beside "concurrency" is seen to restate it.
	slices.SortStableFunc(oldShared, func(a, b record.Entry[record.Value]) int { return len(b.Key) - len(a.Key) })
	for _, field := range oldShared {
		oldValue := field.Value
		newValue := newShared.Get(field.Key)
		if newValue.Absent() || newValue.String() == oldValue.String() {
			continue
		}

		// What the results record is surer than a name, and is compared anyway.
		newKeys := keysThatState(newStats, field.Key, newValue)
		isRestated := slices.ContainsFunc(keysThatState(oldStats, field.Key, oldValue), func(key string) bool {
			return slices.Contains(newKeys, key)
		})
		isRecorded := anyHas(oldStats, field.Key) && anyHas(newStats, field.Key)
		if !isRestated && !isRecorded {
			addFromName(oldStats, field.Key, oldValue)
			addFromName(newStats, field.Key, newValue)
		}
	}
}

// keysThatState returns the keys that a name's setting may stand for: those that have its value
// in all the stats, and either start with its key or are known to be the load or the workload.
func keysThatState(stats []*record.Stat, nameKey string, value record.Value) []string {
	var keys []string
	for _, field := range slices.Concat(stats[0].Config, stats[0].Meta) {
		role := stats[0].Roles.Get(field.Key)
		isRelated := strings.HasPrefix(field.Key, nameKey) || role == record.RoleLoad || role == record.RoleWorkload
		differs := func(s *record.Stat) bool { return valueIn(s, field.Key).String() != value.String() }
		if isRelated && !slices.ContainsFunc(stats, differs) {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

func anyHas(stats []*record.Stat, key string) bool {
	return slices.ContainsFunc(stats, func(s *record.Stat) bool { return !valueIn(s, key).Absent() })
}

func valueIn(s *record.Stat, key string) record.Value {
	return cmp.Or(s.Config.Get(key), s.Meta.Get(key))
}

// addFromName gives a setting to the stats that lack it. Those of one group share their meta, so it makes copies.
func addFromName(stats []*record.Stat, key string, value record.Value) {
	for _, s := range stats {
		if !valueIn(s, key).Absent() {
			continue
		}
		s.Meta = append(slices.Clip(s.Meta), record.Entry[record.Value]{Key: key, Value: value})
		s.Roles = append(slices.Clip(s.Roles), record.Entry[string]{Key: key, Value: record.RoleFromName})
	}
}
