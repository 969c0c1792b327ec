package criteria

import (
	"math"
	"slices"
)

// beforeAnyTime is earlier than every operation, and far enough from the limit of an int64 to subtract from.
const beforeAnyTime = math.MinInt64 / 2

// A Watch applies the limits on failures and latency to operations that no step
// accounts for, such as those of a ramp. It has no clock, so time limits never fire.
type Watch struct {
	judge *Judge
}

// NewWatch starts to watch by the set's instability criterion.
func NewWatch(set *Set, types *Types) *Watch {
	limits := &Set{Instability: set.Instability}
	return &Watch{judge: NewJudge(limits, types, Step{Start: beforeAnyTime})}
}

// Observe counts an operation. Their order does not matter.
func (w *Watch) Observe(op Op) {
	for _, t := range w.judge.tallies {
		w.judge.count(t, op)
	}
}

// Broken reports whether the operations so far break a limit, and if so, how.
func (w *Watch) Broken() (why string, broken bool) {
	// A ramp may have few operations, so its share of failures gets room for chance, unless nothing succeeded.
	hasSuccess := func(t *tally) bool { return t.successes > 0 }
	w.judge.final = !slices.ContainsFunc(w.judge.tallies, hasSuccess)

	brokenBy, broken := w.judge.holds(w.judge.set.Instability, beforeAnyTime)
	return w.judge.explain(brokenBy, beforeAnyTime), broken
}

// CountFailures returns how many checks failed or how many iterations were dropped, and out of how many.
func CountFailures(of Class, ops []Op, types *Types) (failed, total int) {
	t := &tally{test: &Test{Kind: Failures, Of: of}}
	for _, op := range ops {
		t.add(op, types, &Step{})
	}
	return t.failures, t.failures + t.successes
}
