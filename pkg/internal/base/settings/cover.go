package settings

import (
	"cmp"
	"slices"

	"bx/pkg/record"
)

// An Index finds the runs of a configuration, which may have been made of
// fewer keys than a run has, or of its meta too.
type Index struct {
	runs []*record.Run
	// families holds, for each set of keys asked about, the runs by their values of those keys.
	families map[string]map[string][]*record.Run
}

// NewIndex indexes runs.
func NewIndex(runs []*record.Run) *Index {
	return &Index{runs, map[string]map[string][]*record.Run{}}
}

// Of returns the runs that have all the given settings.
func (x *Index) Of(fields record.Fields) []*record.Run {
	if len(x.runs) == 0 {
		return nil
	}
	family := Family(fields)
	if x.families[family] == nil {
		x.families[family] = map[string][]*record.Run{}
		for _, run := range x.runs {
			var projected record.Fields
			for _, field := range fields {
				projected.Set(field.Key, cmp.Or(run.Config.Get(field.Key), run.Meta.Get(field.Key)))
			}
			x.families[family][Key(projected)] = append(x.families[family][Key(projected)], run)
		}
	}
	return x.families[family][Key(fields)]
}

// Uncovered returns the runs that belong to none of the configurations.
func Uncovered(runs []*record.Run, configs []record.Fields) []*record.Run {
	index, covered := NewIndex(runs), map[*record.Run]bool{}
	for _, fields := range configs {
		for _, run := range index.Of(fields) {
			covered[run] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(runs), func(run *record.Run) bool { return covered[run] })
}
