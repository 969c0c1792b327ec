package dataset

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Select keeps only the metrics that the patterns match, or all if there are no
// patterns. A pattern that matches nothing is an error.
func (s *Set) Select(patterns []string) error {
	if len(patterns) == 0 {
		return nil
	}

	wanted := NewPatterns(patterns)
	for _, run := range slices.Concat(s.Runs, s.Failed) {
		run.Metrics = keepMatching(run.Metrics, wanted)
	}
	for _, group := range s.Groups {
		group.Values = keepMatching(group.Values, wanted)
	}
	s.Stats = slices.DeleteFunc(s.Stats, func(stat *record.Stat) bool { return !wanted.Matches(stat.Metric) })
	s.Diffs = slices.DeleteFunc(s.Diffs, func(diff *record.Diff) bool { return !wanted.Matches(diff.Metric) })
	s.Fits = slices.DeleteFunc(s.Fits, func(fit *record.Fit) bool { return !wanted.Matches(fit.Y) })
	s.Histories = slices.DeleteFunc(s.Histories, func(h *record.History) bool { return !wanted.Matches(h.Metric) })

	return wanted.Unused("metric")
}

// keepMatching deletes the entries whose keys are not wanted.
func keepMatching[V any](entries record.Map[V], wanted *Patterns) record.Map[V] {
	return slices.DeleteFunc(entries, func(entry record.Entry[V]) bool {
		return !wanted.Matches(entry.Key)
	})
}

// Where keeps the records whose config meets the conditions, each of which is
// "key=pattern". Conditions on one key are alternatives. An unknown key is an
// error, and so is a pattern that matches nothing.
func (s *Set) Where(conditions []string) error {
	var patternsByKey record.Map[[]string]
	for _, condition := range conditions {
		key, pattern, _ := strings.Cut(condition, "=")
		patterns := append(patternsByKey.Get(key), pattern)
		patternsByKey.Set(key, patterns)
	}

	for _, entry := range patternsByKey {
		if err := s.whereKey(entry.Key, entry.Value); err != nil {
			return err
		}
	}
	return nil
}

// whereKey keeps the records whose value of the key matches one of the patterns.
func (s *Set) whereKey(key string, patterns []string) error {
	if err := s.CheckKey(key); err != nil {
		return err
	}

	wanted := NewPatterns(patterns)
	unwanted := func(config record.Fields) bool {
		return !wanted.Matches(config.Get(key).String())
	}
	s.Runs = slices.DeleteFunc(s.Runs, func(run *record.Run) bool { return unwanted(run.Config) })
	s.Groups = slices.DeleteFunc(s.Groups, func(group *record.Group) bool { return unwanted(group.Config) })
	s.Stats = slices.DeleteFunc(s.Stats, func(stat *record.Stat) bool { return unwanted(stat.Config) })
	s.Diffs = slices.DeleteFunc(s.Diffs, func(diff *record.Diff) bool { return unwanted(diff.Config) })
	s.Fits = slices.DeleteFunc(s.Fits, func(fit *record.Fit) bool { return unwanted(fit.Config) })
	s.Histories = slices.DeleteFunc(s.Histories, func(h *record.History) bool { return unwanted(h.Config) })

	// A failed run may lack a key that bx-group added to the others. It stays, since it might have matched.
	s.Failed = slices.DeleteFunc(s.Failed, func(run *record.Run) bool {
		return !run.Config.Get(key).Absent() && unwanted(run.Config)
	})

	return wanted.Unused(key)
}

// CheckKey returns an error unless some record has the config key.
func (s *Set) CheckKey(key string) error {
	configs := slices.Concat(
		lists.Map(s.Stats, func(stat *record.Stat) record.Fields { return stat.Config }),
		lists.Map(s.Diffs, func(diff *record.Diff) record.Fields { return diff.Config }),
		lists.Map(s.Fits, func(fit *record.Fit) record.Fields { return fit.Config }),
		lists.Map(s.Histories, func(h *record.History) record.Fields { return h.Config }),
		lists.Map(s.Groups, func(group *record.Group) record.Fields { return group.Config }),
		lists.Map(s.Runs, func(run *record.Run) record.Fields { return run.Config }),
	)

	known := settings.Keys(configs)
	if !slices.Contains(known, key) {
		return phrase.Unknown("config key", key, known)
	}
	return nil
}
