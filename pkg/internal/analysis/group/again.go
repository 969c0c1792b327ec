package group

import "bx/pkg/internal/input/stencil"

// A seat is where a run has been put, and so where one goes that differs from it only in its values and its name.
type seat struct {
	bucket *bucket
	// shape is nil if the bucket's columns are not just the run's metrics, as when one of those is a key.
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
		return
	}

	from := s.origin
	if run.Run != "" {
		own := origin{background: s.origin.background, Run: run.Run, seq: run.Seq, identity: g.origins.identityOf(run)}
		from = s.bucket.store.keep(own)
	}
	s.bucket.addOrigin(from)
	s.bucket.addUnsorted(run)

	// The row has a value in every column, so the groups grow no sparser.
	g.cells += int64(len(run.Metrics))
	g.values += int64(len(run.Metrics))
}
