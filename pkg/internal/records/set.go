// Package records sorts a stream's records by kind, for the outputs.
package records

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/config"
	"bx/pkg/internal/glob"
	"bx/pkg/internal/natural"
	"bx/pkg/record"
)

// A Set is all the records of a stream.
type Set struct {
	Runs, Failed []*record.Run
	Groups       []*record.Group
	Stats        []*record.Stat
	Problems     []*record.Problem
}

// Add files a record under its kind.
func (s *Set) Add(rec record.Record) {
	switch rec := rec.(type) {
	case *record.Run:
		if rec.Failed() {
			s.Failed = append(s.Failed, rec)
		} else {
			s.Runs = append(s.Runs, rec)
		}
	case *record.Group:
		s.Groups = append(s.Groups, rec)
	case *record.Stat:
		s.Stats = append(s.Stats, rec)
	case *record.Problem:
		s.Problems = append(s.Problems, rec)
	}
}

// Tidy puts runs and problems in an order that does not depend on how the input was sharded.
func (s *Set) Tidy() {
	byPlace := func(a, b *record.Run) int {
		return cmp.Or(natural.Compare(a.Source, b.Source), cmp.Compare(a.Seq, b.Seq))
	}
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
	wanted := glob.New(patterns)
	for _, run := range slices.Concat(s.Runs, s.Failed) {
		run.Metrics = slices.DeleteFunc(run.Metrics, func(e record.Entry[float64]) bool { return !wanted.Matches(e.Key) })
	}
	for _, group := range s.Groups {
		group.Values = slices.DeleteFunc(group.Values, func(e record.Entry[record.Series]) bool { return !wanted.Matches(e.Key) })
	}
	s.Stats = slices.DeleteFunc(s.Stats, func(stat *record.Stat) bool { return !wanted.Matches(stat.Metric) })
	return wanted.Unused()
}

// ConfigKeys returns the config keys of the runs, groups and stats.
func (s *Set) ConfigKeys() []string {
	return config.Keys(slices.Concat(
		config.Of(s.Stats, func(r *record.Stat) record.Fields { return r.Config }),
		config.Of(s.Groups, func(r *record.Group) record.Fields { return r.Config }),
		config.Of(s.Runs, func(r *record.Run) record.Fields { return r.Config })))
}
