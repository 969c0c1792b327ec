package settings

import (
	"cmp"
	"slices"

	"bx/pkg/record"
)

// An Index finds the runs that belong to a configuration. That takes more than
// comparing configs, because runs may have been grouped by only some of their
// keys, or by keys of their meta too.
type Index struct {
	runs []*record.Run
	// byFamily has an entry for each set of keys that was asked about.
	byFamily map[string]runsByKey
}

// runsByKey holds runs under the [Key] of some of their settings.
type runsByKey map[string][]*record.Run

// NewIndex indexes runs.
func NewIndex(runs []*record.Run) *Index {
	return &Index{runs: runs, byFamily: map[string]runsByKey{}}
}

// Of returns the runs that have all the given settings.
func (x *Index) Of(fields record.Fields) []*record.Run {
	if len(x.runs) == 0 {
		return nil
	}

	family := Family(fields)
	if x.byFamily[family] == nil {
		x.byFamily[family] = x.groupByKeysOf(fields)
	}
	return x.byFamily[family][Key(fields)]
}

// groupByKeysOf groups the runs by their own values of the keys that fields has.
func (x *Index) groupByKeysOf(fields record.Fields) runsByKey {
	groups := runsByKey{}
	for _, run := range x.runs {
		var own record.Fields
		for _, field := range fields {
			value := cmp.Or(run.Config.Get(field.Key), run.Meta.Get(field.Key))
			own.Set(field.Key, value)
		}

		key := Key(own)
		groups[key] = append(groups[key], run)
	}
	return groups
}

// Uncovered returns the runs that belong to none of the configurations.
func Uncovered(runs []*record.Run, configs []record.Fields) []*record.Run {
	index := NewIndex(runs)
	covered := map[*record.Run]bool{}
	for _, fields := range configs {
		for _, run := range index.Of(fields) {
			covered[run] = true
		}
	}

	return slices.DeleteFunc(slices.Clone(runs), func(run *record.Run) bool {
		return covered[run]
	})
}
