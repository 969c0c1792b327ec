package group

import (
	"slices"

	"bx/pkg/internal/input/stencil"
)

// A seat is where a run has been put, and so where one goes that differs from it only as those of a setup do.
type seat struct {
	bucket *bucket
	// shape is nil if the bucket's columns are not just the run's metrics, as when one of those is a key.
	// It is also nil if the next run may belong elsewhere.
	shape *shape
	// origin is the run's, which those without names share.
	origin *origin
}

// AddAgain is Add for the run of a setup, which comes again and again.
func (g *Grouper) AddAgain(setup *stencil.Setup) {
	run := &setup.Run
	s := g.seats.Of(setup)
	if s.shape == nil || s.shape != s.bucket.shape || g.tooSparse != nil {
		*s = g.add(run)
		if g.heedsTags(setup) {
			s.shape = nil
		}
		return
	}

	from := s.origin
	if run.Run != "" || run.Time != "" {
		from = s.bucket.store.keep(g.origins.ownOrigin(run, s.origin.background))
	}
	s.bucket.addOrigin(from)
	s.bucket.addUnsorted(run)

	// The row has a value in every column, so the groups grow no sparser.
	g.cells += int64(len(run.Metrics))
	g.values += int64(len(run.Metrics))
}

// heedsTags reports whether a setup's tags may decide its runs' configuration, or stand among their hidden fields.
func (g *Grouper) heedsTags(setup *stencil.Setup) bool {
	isHeeded := func(index int) bool { return g.options.choosesKeys() || !isPerRun(setup.Run.Meta[index].Key) }
	return slices.ContainsFunc(setup.Tagged, isHeeded)
}
