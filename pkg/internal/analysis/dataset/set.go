// Package dataset sorts a stream's records by kind, for the outputs.
package dataset

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/base/settings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// A Set is all the records of a stream.
type Set struct {
	Runs, Failed []*record.Run
	Groups       []*record.Group
	Stats        []*record.Stat
	Diffs        []*record.Diff
	Fits         []*record.Fit
	Workloads    []*record.Workload
	Problems     []*record.Problem
}

// Usable reports whether a run may be averaged with others.
func Usable(run *record.Run) bool {
	return !run.Failed() && (run.Step == nil || !run.Step.Unexplained)
}

// Add files a record under its kind.
func (s *Set) Add(rec record.Record) {
	switch rec := rec.(type) {
	case *record.Run:
		if !Usable(rec) {
			s.Failed = append(s.Failed, rec)
		} else {
			s.Runs = append(s.Runs, rec)
		}
	case *record.Group:
		s.Groups = append(s.Groups, rec)
	case *record.Stat:
		s.Stats = append(s.Stats, rec)
	case *record.Diff:
		s.Diffs = append(s.Diffs, rec)
	case *record.Fit:
		s.Fits = append(s.Fits, rec)
	case *record.Workload:
		s.Workloads = append(s.Workloads, rec)
	case *record.Problem:
		s.Problems = append(s.Problems, rec)
	}
}

func byPlace(a, b *record.Run) int {
	return cmp.Or(natural.Compare(a.Source, b.Source), cmp.Compare(a.Seq, b.Seq))
}

// Tidy puts runs and problems in an order that does not depend on how the input was sharded.
func (s *Set) Tidy() {
	slices.SortStableFunc(s.Runs, byPlace)
	slices.SortStableFunc(s.Failed, byPlace)
	slices.SortFunc(s.Problems, func(a, b *record.Problem) int {
		return cmp.Or(natural.Compare(a.Source, b.Source), cmp.Compare(a.Line, b.Line), strings.Compare(a.Message, b.Message))
	})
	s.Problems = slices.CompactFunc(s.Problems, func(a, b *record.Problem) bool { return *a == *b })
}

// Select keeps only the metrics that the patterns match.
func (s *Set) Select(patterns []string) error {
	if len(patterns) == 0 {
		return nil
	}
	wanted := NewPatterns(patterns)
	for _, run := range slices.Concat(s.Runs, s.Failed) {
		run.Metrics = slices.DeleteFunc(run.Metrics, func(e record.Entry[float64]) bool { return !wanted.Matches(e.Key) })
	}
	for _, group := range s.Groups {
		group.Values = slices.DeleteFunc(group.Values, func(e record.Entry[record.Series]) bool { return !wanted.Matches(e.Key) })
	}
	s.Stats = slices.DeleteFunc(s.Stats, func(stat *record.Stat) bool { return !wanted.Matches(stat.Metric) })
	s.Diffs = slices.DeleteFunc(s.Diffs, func(d *record.Diff) bool { return !wanted.Matches(d.Metric) })
	s.Fits = slices.DeleteFunc(s.Fits, func(f *record.Fit) bool { return !wanted.Matches(f.Y) })
	return wanted.Unused("metric")
}

// CheckKey returns an error unless some record has the config key.
func (s *Set) CheckKey(key string) error {
	keys := settings.Keys(slices.Concat(
		lists.Map(s.Stats, func(r *record.Stat) record.Fields { return r.Config }),
		lists.Map(s.Diffs, func(r *record.Diff) record.Fields { return r.Config }),
		lists.Map(s.Fits, func(r *record.Fit) record.Fields { return r.Config }),
		lists.Map(s.Groups, func(r *record.Group) record.Fields { return r.Config }),
		lists.Map(s.Runs, func(r *record.Run) record.Fields { return r.Config })))
	if !slices.Contains(keys, key) {
		return phrase.Unknown("config key", key, keys)
	}
	return nil
}

// Measurements returns the runs that succeeded, other than the steps of load tests.
func (s *Set) Measurements() []*record.Run {
	return slices.DeleteFunc(slices.Clone(s.Runs), func(r *record.Run) bool { return r.Step != nil })
}

// Where keeps the records whose config matches. Each condition is "key=pattern";
// those on one key are alternatives.
func (s *Set) Where(conditions []string) error {
	var patterns record.Map[[]string]
	for _, condition := range conditions {
		key, pattern, _ := strings.Cut(condition, "=")
		patterns.Set(key, append(patterns.Get(key), pattern))
	}
	for _, condition := range patterns {
		if err := s.CheckKey(condition.Key); err != nil {
			return err
		}
		wanted := NewPatterns(condition.Value)
		differs := func(fields record.Fields) bool { return !wanted.Matches(fields.Get(condition.Key).String()) }
		s.Runs = slices.DeleteFunc(s.Runs, func(r *record.Run) bool { return differs(r.Config) })
		s.Groups = slices.DeleteFunc(s.Groups, func(r *record.Group) bool { return differs(r.Config) })
		s.Stats = slices.DeleteFunc(s.Stats, func(r *record.Stat) bool { return differs(r.Config) })
		s.Diffs = slices.DeleteFunc(s.Diffs, func(r *record.Diff) bool { return differs(r.Config) })
		s.Fits = slices.DeleteFunc(s.Fits, func(r *record.Fit) bool { return differs(r.Config) })
		// A failed run may lack a key that bx-group added to the others.
		s.Failed = slices.DeleteFunc(s.Failed, func(r *record.Run) bool { return !r.Config.Get(condition.Key).Absent() && differs(r.Config) })
		if err := wanted.Unused(condition.Key); err != nil {
			return err
		}
	}
	return nil
}
