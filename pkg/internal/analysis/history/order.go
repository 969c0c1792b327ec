package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// Points stand in the order of their times. Without times, something else must state the order. The order of a
// file's rows is never taken on trust, since a history that is read backwards turns every regression into a gain.

// A ranking gives each point's place, and says what that rests on. Its ranks are nil if it could not be made.
type ranking struct {
	basis string
	ranks []int
}

// sort puts the points in order, or says what is needed for that.
func (t *timeline) sort() error {
	err := t.arrange()
	if err != nil && t.dropFailedPoints() {
		err = t.arrange()
	}
	if err != nil {
		return err
	}

	for i, p := range t.points {
		p.index = i
		if p.micros == 0 && t.by == record.ByRun {
			p.micros = momentIn(p.at.String())
		}
		if p.micros != 0 {
			p.time = parse.Stamp(time.UnixMicro(p.micros))
		}
	}
	return nil
}

// dropFailedPoints removes the points that have only failed runs, and reports whether there were any. Such a run may
// lack its time, and should not keep the others from being ordered. The gate then takes it to be recent.
func (t *timeline) dropFailedPoints() bool {
	count := len(t.points)
	t.points = slices.DeleteFunc(t.points, func(p *point) bool {
		// Runs that succeeded are gathered first.
		if !p.entries[0].failed() {
			return false
		}
		for _, e := range p.entries {
			e.point = nil
		}
		return true
	})
	return len(t.points) < count
}

func (t *timeline) arrange() error {
	switch {
	case len(t.points) < 2:
		return nil
	case t.options.Order == record.OrderInput:
		t.follow(t.byPosition())
		return nil
	case t.options.Order != "":
		return t.arrangeByChosenKey()
	case t.hasTimes():
		t.arrangeByTime()
		return nil
	}

	stated := t.statedOrder()
	if stated.ranks == nil {
		return t.noOrder()
	}

	// The order of the points' own names, or of a file that is known to be in order, is no surprise.
	if stated.basis != t.by && stated.basis != record.OrderInput {
		t.inform("the runs have no times, so the points are in the order of %s; choose another with `--order KEY`",
			describeBasis(stated.basis))
	}
	t.follow(stated)
	return nil
}

func describeBasis(basis string) string {
	if basis == record.OrderPath {
		return "the dates or numbers in their paths"
	}
	return basis
}

func (t *timeline) follow(r ranking) {
	sorted := make([]*point, len(t.points))
	for i, p := range t.points {
		sorted[r.ranks[i]] = p
	}
	t.points = sorted
	t.order = r.basis
}

func (t *timeline) arrangeByChosenKey() error {
	chosen := t.byKey(t.options.Order)
	if chosen.ranks == nil {
		return fmt.Errorf("--order %s: each point needs a date, a number or a version of its own, and these have %s",
			chosen.basis, phrase.List(lists.Map(t.valuesOf(chosen.basis), quoteOrNone), maxExamples))
	}
	t.follow(chosen)
	return nil
}

const maxExamples = 3

func quoteOrNone(text string) string {
	if text == "" {
		return "none"
	}
	return fmt.Sprintf("%q", text)
}

// hasTimes reports whether every point has a time, and those are not all the same.
func (t *timeline) hasTimes() bool {
	times := lists.Distinct(lists.Map(t.points, func(p *point) int64 { return p.micros }))
	return len(times) > 1 && !slices.Contains(times, 0)
}

// arrangeByTime sorts by time. Points of one time, such as the commits of one day, follow any other known order.
func (t *timeline) arrangeByTime() {
	slices.SortStableFunc(t.points, func(a, b *point) int { return a.firstPosition() - b.firstPosition() })
	ties := t.tieBreaker()
	if ties.ranks != nil {
		t.follow(ties)
	} else {
		// The names at least keep the result from depending on the order of the input.
		slices.SortFunc(t.points, func(a, b *point) int { return cmp.Compare(a.at.String(), b.at.String()) })
	}
	slices.SortStableFunc(t.points, func(a, b *point) int { return cmp.Compare(a.micros, b.micros) })
	t.order = record.OrderTime

	if own := t.byKey(t.by); own.ranks != nil && !slices.IsSorted(own.ranks) {
		t.raise(record.FlagNote, "the points are in the order in which they ran, which is not that of %s; "+
			"for that, give `--order %s`", t.by, phrase.ShellWord(t.by))
	}
	t.tellTies(ties)
}

// tieBreaker returns an order for points of equal times. They stand in the order of the input.
func (t *timeline) tieBreaker() ranking {
	times := lists.Map(t.points, func(p *point) int64 { return p.micros })
	if len(lists.Distinct(times)) == len(times) {
		return ranking{}
	}
	if stated := t.statedOrder(); stated.ranks != nil {
		return stated
	}

	// A file whose rows go by date, forwards or backwards, most likely does so within a date too.
	// That is not so if they were sorted by the points' names as well.
	if !t.isOneFile() || t.tiesAreSortedByName() {
		return ranking{}
	}
	listed := ranking{basis: record.OrderInput, ranks: lists.Indexes(t.points)}
	if slices.IsSorted(times) {
		return listed
	}
	slices.Reverse(times)
	slices.Reverse(listed.ranks)
	if slices.IsSorted(times) {
		return listed
	}
	return ranking{}
}

// tiesAreSortedByName reports whether the names of neighbours with one time all rise, or all fall, beyond chance.
func (t *timeline) tiesAreSortedByName() bool {
	const beyondChance = 6

	var directions []int
	for i := 1; i < len(t.points); i++ {
		before, after := t.points[i-1], t.points[i]
		if before.micros == after.micros {
			directions = append(directions, cmp.Compare(before.at.String(), after.at.String()))
		}
	}
	return len(directions) >= beyondChance && len(lists.Distinct(directions)) == 1
}

// tellTies says how the points of equal times were ordered, and marks them if they could not be.
func (t *timeline) tellTies(ties ranking) {
	count := 0
	for i := 1; i < len(t.points); i++ {
		if t.points[i].micros == t.points[i-1].micros {
			t.points[i].tied = ties.ranks == nil
			count++
		}
	}

	switch {
	case count == 0 || ties.basis == t.by:
	case ties.ranks == nil:
		t.raise(record.FlagNote, "the order of points that share a time is unknown, so a change may belong to "+
			"another %s of that time; give the runs a time of day, or give `--order KEY`", t.by)
	case ties.basis == record.OrderInput:
		t.inform("points that share a time are in the order of the file's rows")
	default:
		t.inform("points that share a time are in the order of %s", describeBasis(ties.basis))
	}
}

// statedOrder returns the first order that the runs state without their times.
func (t *timeline) statedOrder() ranking {
	if t.by == record.ByRun && !t.isKeyed && !t.hasSeveralTimes() {
		// These points are only the numbers that the runs were given here.
		return t.byListing()
	}

	candidates := []ranking{t.byKey(t.by)}
	for _, key := range slices.Sorted(maps.Keys(t.namesCommit)) {
		if isBuildKey(key) || isSequenceKey(key) {
			candidates = append(candidates, t.byKey(key))
		}
	}
	candidates = append(candidates, t.byPath(), t.byListing())

	first := slices.IndexFunc(candidates, func(r ranking) bool { return r.ranks != nil })
	if first < 0 {
		return ranking{}
	}
	if candidates[first].basis == record.ByRun && !t.hasChosenKey() {
		candidates[first].basis = record.OrderPath
	}
	return candidates[first]
}

func (t *timeline) valuesOf(key string) []string {
	return lists.Map(t.points, func(p *point) string {
		if key == t.by {
			return p.at.String()
		}
		return p.entries[0].get(key).String()
	})
}

func (t *timeline) byKey(key string) ranking {
	return ranking{basis: key, ranks: rankInSequence(t.valuesOf(key))}
}

func (t *timeline) byPath() ranking {
	sources := lists.Map(t.points, func(p *point) string { return p.entries[0].source })
	names := pointNames(lists.Distinct(sources))
	nameOf := func(source string) string { return names[source] }
	return ranking{basis: record.OrderPath, ranks: rankInSequence(lists.Map(sources, nameOf))}
}

// byListing follows the input if that is one file, whose reader knows it to be in order.
func (t *timeline) byListing() ranking {
	// A saved group is in order within itself, which says nothing of the groups of other points.
	isListed := !slices.ContainsFunc(t.runs, func(e *entry) bool { return !e.inOrder })
	if !isListed || !t.isOneFile() || t.isKeyed {
		return ranking{}
	}
	return t.byPosition()
}

func (t *timeline) byPosition() ranking {
	if t.by == record.ByRun && !t.isKeyed && !t.hasSeveralTimes() {
		return ranking{basis: record.OrderInput, ranks: t.byKey(t.by).ranks}
	}
	positions := lists.Map(t.points, (*point).firstPosition)
	return ranking{basis: record.OrderInput, ranks: rankWithoutTies(positions, cmp.Compare)}
}

func (p *point) firstPosition() int { return p.entries[0].position }

func (t *timeline) isOneFile() bool {
	return !slices.ContainsFunc(t.runs, func(e *entry) bool { return e.source != t.runs[0].source })
}

// noOrder says why the points have no order, and what would give them one.
func (t *timeline) noOrder() error {
	const byInput = "`--order input` if the input lists the oldest first"
	if t.by == record.ByRun && !t.isKeyed {
		return fmt.Errorf("the runs have no order: they name no commit, and have no times that differ; "+
			"give each a date such as 2026-03-01, or give `--by KEY` for a key that counts up, or %s", byInput)
	}

	cause := "the runs have no times that differ"
	untimed := lists.Filter(t.points, func(p *point) bool { return p.micros == 0 })
	if len(untimed) > 0 && len(untimed) < len(t.points) {
		cause = fmt.Sprintf("%s %s has no time", t.by, untimed[0].at)
	}
	return fmt.Errorf("the points have no order: %s, and names such as %s have none of their own; "+
		"give each run a date such as 2026-03-01, or give `--order KEY` for a key that counts up, or %s",
		cause, t.points[0].at, byInput)
}
