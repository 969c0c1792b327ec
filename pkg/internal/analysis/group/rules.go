package group

import (
	"slices"

	"bx/pkg/internal/analysis/names"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/memo"
	"bx/pkg/internal/input/plain"
	"bx/pkg/record"
)

// rules are the options, with what has been worked out from them and from all the runs.
type rules struct {
	Options
	// earlier holds the options under which the saved groups were made. What they turned off stays off.
	earlier record.Grouping

	// copyFlags names, for each record that has any, the copies that were left out.
	copyFlags map[*origin][]record.Flag
	// runFolders holds the folder of each run whose records come from several files.
	runFolders map[string]string
	// findings is what the names of the files tell. It is nil if they were not compared.
	findings *names.Findings
	// ignoresNames says that the user ignores a key that stands in names, so that files and folders may well differ.
	ignoresNames bool
}

func newRules(options Options) *rules {
	return &rules{Options: options}
}

// isPerRun reports whether the name of a key shows that it differs in every run.
var isPerRun = memo.ByName(func(key string) bool { return plain.IsPerRun(key) || names.IsSeed(key) })

// keysAreFixed reports whether the user has chosen all the keys, so that none may be inferred.
func (r *rules) keysAreFixed() bool {
	return len(r.By) > 0 || len(r.earlier.By) > 0 || r.NoInfer || r.earlier.NoInfer
}

// overlooks reports whether the user has said, now or earlier, that a key does not matter.
func (r *rules) overlooks(key string) bool {
	return r.ignores(key) || slices.Contains(r.earlier.Ignore, key)
}

func (r *rules) pools() bool {
	return r.Pool || r.earlier.Pool
}

// remember takes the options under which a saved group was made, unless the present ones overrule them.
func (r *rules) remember(grouping *record.Grouping) {
	if grouping == nil {
		return
	}

	add := func(known, keys []string) []string {
		return sortedSet(slices.DeleteFunc(slices.Concat(known, keys), r.names))
	}
	r.earlier.Ignore = add(r.earlier.Ignore, grouping.Ignore)
	r.earlier.Pool = r.earlier.Pool || grouping.Pool
	r.earlier.NoInfer = r.earlier.NoInfer || grouping.NoInfer
	if len(r.By) == 0 {
		r.earlier.By = sortedSet(slices.Concat(r.earlier.By, grouping.By))
		r.earlier.Also = add(r.earlier.Also, grouping.Also)
	}
}

// chosenKeys returns the keys that the user has asked to group by, now or earlier.
func (r *rules) chosenKeys() []string {
	return slices.Concat(r.By, r.Also, r.earlier.Also)
}

// describe returns the Grouping of a group that has the found keys, or nil if there is nothing to tell.
func (r *rules) describe(found []string) *record.Grouping {
	grouping := &record.Grouping{
		Found:   found,
		NoInfer: r.NoInfer || r.earlier.NoInfer,
		By:      sortedSet(slices.Concat(r.By, r.earlier.By)),
		Also:    lists.Filter(found, func(key string) bool { return slices.Contains(r.chosenKeys(), key) }),
		Ignore:  sortedSet(slices.Concat(r.Ignore, r.earlier.Ignore)),
		Pool:    r.pools(),
	}
	if len(found)+len(grouping.By)+len(grouping.Ignore) == 0 && !grouping.Pool && !grouping.NoInfer {
		return nil
	}
	return grouping
}

// sortedSet sorts the keys in place, and drops those that come again.
func sortedSet(keys []string) []string {
	slices.Sort(keys)
	return slices.Compact(keys)
}
