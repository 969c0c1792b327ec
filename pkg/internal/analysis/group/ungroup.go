package group

import (
	"iter"
	"slices"

	"bx/pkg/record"
)

// Ungroup returns the runs of a saved group, for a stage that arranges them in its own way.
// They lack the keys that were inferred, but keep those that the user named.
func Ungroup(g *record.Group) iter.Seq[*record.Run] {
	saved := &savedGroup{Group: g}
	shared := saved.sharedRun()
	flags := saved.lastingFlags()
	if g.Grouping != nil {
		for _, key := range g.Grouping.Also {
			shared.Config.Set(key, g.Config.Get(key))
		}
	}

	return func(yield func(*record.Run) bool) {
		for start, end := 0, 0; start < saved.length(); start = end {
			end = saved.endOfRun(start)
			run := saved.runAt(shared, start, end)
			run.Seq = start + 1
			run.InOrder = g.Ordered
			run.Flags = slices.Concat(flags[""], flags[run.Source])
			if !yield(run) {
				return
			}
		}
	}
}
