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
	// having holds the runs that have each key, in their config or their meta. It is made when first needed.
	having map[string][]*record.Run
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
	for _, run := range x.candidatesFor(fields) {
		config, meta := Indexed(run.Config), Indexed(run.Meta)

		var own record.Fields
		for _, field := range fields {
			value := cmp.Or(config.Get(field.Key), meta.Get(field.Key))
			if !value.Absent() {
				own = append(own, setting{Key: field.Key, Value: value})
			}
		}

		key := Key(own)
		groups[key] = append(groups[key], run)
	}
	return groups
}

// candidatesFor returns the runs that have the rarest of the keys, since no other can have them all.
func (x *Index) candidatesFor(fields record.Fields) []*record.Run {
	// Most indexes are asked about one family, and one pass over the runs is the least that it can cost.
	if len(x.byFamily) == 0 {
		return x.runs
	}
	if x.having == nil {
		x.having = runsHavingEachKey(x.runs)
	}

	fewest := x.runs
	for _, field := range fields {
		if len(x.having[field.Key]) < len(fewest) {
			fewest = x.having[field.Key]
		}
	}
	return fewest
}

func runsHavingEachKey(runs []*record.Run) map[string][]*record.Run {
	having := map[string][]*record.Run{}
	for _, run := range runs {
		for _, key := range Keys([]record.Fields{run.Config, run.Meta}) {
			having[key] = append(having[key], run)
		}
	}
	return having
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
