// Package dataset holds the records of a stream in memory, and arranges them
// for whatever shows or fits them. It puts things in order and words nothing.
//
// A [Set] takes records and files them by kind; select.go narrows it to the
// metrics and configurations that the user asked for. [Setups] gathers stats
// into a [Point] for each configuration, and a [Pivot] lays points out in rows
// and columns. Start reading at set.go, then setup.go and pivot.go.
package dataset

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Set is all the records of a stream.
type Set struct {
	// Runs are the [Usable] runs, and Failed are the others.
	Runs   []*record.Run
	Failed []*record.Run

	Groups    []*record.Group
	Stats     []*record.Stat
	Diffs     []*record.Diff
	Fits      []*record.Fit
	Histories []*record.History
	Workloads []*record.Workload
	Problems  []*record.Problem
}

// Usable reports whether a run may be averaged with others.
func Usable(run *record.Run) bool {
	unexplained := run.Step != nil && run.Step.Unexplained
	return !run.Failed() && !unexplained
}

// Add files a record under its kind.
func (s *Set) Add(rec record.Record) {
	switch rec := rec.(type) {
	case *record.Run:
		if Usable(rec) {
			s.Runs = append(s.Runs, rec)
		} else {
			s.Failed = append(s.Failed, rec)
		}
	case *record.Group:
		s.Groups = append(s.Groups, rec)
	case *record.Stat:
		s.Stats = append(s.Stats, rec)
	case *record.Diff:
		s.Diffs = append(s.Diffs, rec)
	case *record.Fit:
		s.Fits = append(s.Fits, rec)
	case *record.History:
		s.Histories = append(s.Histories, rec)
	case *record.Workload:
		s.Workloads = append(s.Workloads, rec)
	case *record.Problem:
		s.Problems = append(s.Problems, rec)
	}
}

// Tidy puts runs and problems in an order that does not depend on how the input was sharded.
func (s *Set) Tidy() {
	slices.SortStableFunc(s.Runs, compareRuns)
	slices.SortStableFunc(s.Failed, compareRuns)
	slices.SortFunc(s.Problems, compareProblems)

	// Several shards may report the same problem, such as a broken sidecar.
	s.Problems = slices.CompactFunc(s.Problems, func(a, b *record.Problem) bool { return *a == *b })
}

// compareRuns orders runs by their file, and then by their position in it.
func compareRuns(a, b *record.Run) int {
	return cmp.Or(
		natural.Compare(a.Source, b.Source),
		cmp.Compare(a.Seq, b.Seq),
	)
}

func compareProblems(a, b *record.Problem) int {
	return cmp.Or(
		natural.Compare(a.Source, b.Source),
		cmp.Compare(a.Line, b.Line),
		strings.Compare(a.Message, b.Message),
	)
}

// Measurements returns the runs that succeeded, other than the steps of load tests.
func (s *Set) Measurements() []*record.Run {
	return lists.Filter(s.Runs, func(run *record.Run) bool { return !isStep(run) })
}

// LeftOut returns the failed runs, except for those that are shown as the steps of a load test.
func (s *Set) LeftOut() []*record.Run {
	if !s.showsSteps() {
		return s.Failed
	}
	return lists.Filter(s.Failed, func(run *record.Run) bool { return !isStep(run) })
}

// RunRoles returns the roles that any of the runs declares.
func RunRoles(runs []*record.Run) record.Roles {
	return settings.MergeRoles(runs, func(run *record.Run) record.Roles { return run.Roles })
}

// FitRoles returns the roles that any of the fits declares.
func FitRoles(fits []*record.Fit) record.Roles {
	return settings.MergeRoles(fits, func(fit *record.Fit) record.Roles { return fit.Roles })
}
