package dataset

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// IsGoodStep reports whether a run is a step whose figures count.
func IsGoodStep(run *record.Run) bool {
	return run.Step != nil && Usable(run)
}

// ShowsSteps reports whether the steps of load tests stand for themselves. After
// bx-cv or bx-fit only the bad ones are left, and those are what was left out.
func (s *Set) ShowsSteps() bool {
	return slices.ContainsFunc(s.Runs, IsGoodStep) || len(s.Stats)+len(s.Fits)+len(s.Diffs)+len(s.Groups) == 0
}

// LoadTests returns the steps of each test in order, and a name for each test.
func (s *Set) LoadTests() (tests [][]*record.Run, names []string) {
	if !s.ShowsSteps() {
		return nil, nil
	}
	steps := slices.DeleteFunc(slices.Concat(s.Runs, s.Failed), func(r *record.Run) bool { return r.Step == nil })
	slices.SortStableFunc(steps, byPlace)
	tests = lists.Partition(steps, func(r *record.Run) string { return r.Source + settings.Key(r.Config, "load") })
	var sources []string
	for _, test := range tests {
		sources = append(sources, test[0].Source)
	}
	folder := settings.CommonFolder(sources)
	return tests, settings.Label(lists.Map(tests, func(test []*record.Run) record.Fields {
		return append(record.Fields{{Key: "file", Value: record.Text(strings.TrimPrefix(test[0].Source, folder))}}, test[0].Config.Without("load", "file")...)
	}), nil).Names
}

// LeftOut returns the failed runs that no section of their own shows.
func (s *Set) LeftOut() []*record.Run {
	shown := s.ShowsSteps()
	return slices.DeleteFunc(slices.Clone(s.Failed), func(r *record.Run) bool { return shown && r.Step != nil })
}
