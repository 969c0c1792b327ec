package generic

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/stencil"
	"bx/pkg/record"
)

// sampledRows is how many of a file's first rows are searched for times.
const sampledRows = 200

// overlapFlag goes on every row of a file whose rows overlap.
var overlapFlag = record.Flag{
	Type:  record.FlagMixed,
	Basis: record.BasisRequests,
	Message: "the rows overlap in time, so they look like the requests of one run and not like repeats; " +
		"`bx-scan --per-request` makes one run of each file",
	Fix: "bx-scan --per-request",
}

func readWarningOfOverlap(in *scan.Input, read scan.Func) error {
	sink := &overlapSink{Sink: in.Sink}
	in.Sink = sink
	err := read(in)
	sink.decide()
	in.Sink = sink.Sink

	// The note names no file, so that it is said once for a folder of them.
	if sink.overlaps {
		in.Sink.Note("in some files " + overlapFlag.Message)
	}
	return err
}

// An overlapSink holds back a file's first rows until it knows whether they overlap in time.
type overlapSink struct {
	scan.Sink
	clock    clock
	held     []*record.Run
	decided  bool
	overlaps bool
}

// Record implements [scan.Sink].
func (s *overlapSink) Record(rec record.Record) {
	row, isRow := asRow(rec)
	switch {
	case !isRow:
		s.flushBefore(rec)
		s.Sink.Record(rec)
	case s.decided:
		s.passOn(row)
	default:
		s.hold(row)
	}
}

// Borrows implements [scan.Borrower].
func (s *overlapSink) Borrows() bool { return s.decided && !s.overlaps && scan.Borrows(s.Sink) }

// RecordAgain implements [scan.Borrower].
func (s *overlapSink) RecordAgain(setup *stencil.Setup) { s.Sink.(scan.Borrower).RecordAgain(setup) }

// flushBefore keeps the records in order. Problems have no place in that order.
func (s *overlapSink) flushBefore(rec record.Record) {
	if _, isProblem := rec.(*record.Problem); !isProblem {
		s.decide()
	}
}

// Verbatim implements [scan.Sink].
func (s *overlapSink) Verbatim(rec record.Record, line []byte) {
	s.flushBefore(rec)
	s.Sink.Verbatim(rec, line)
}

func (s *overlapSink) hold(row *record.Run) {
	s.held = append(s.held, row)
	if len(s.held) == sampledRows {
		s.decide()
	}
}

// decide judges the rows that are held, and passes them on.
func (s *overlapSink) decide() {
	if s.decided {
		return
	}
	s.decided = true

	succeeded := lists.Filter(s.held, func(row *record.Run) bool { return !row.Failed() })
	if len(succeeded) > minOverlaps {
		s.clock = findClock(succeeded[0])
	}
	if s.clock.hasEnd() {
		// Runs of different configurations may well be made side by side.
		alike := lists.Partition(succeeded, sharedSettings)
		s.overlaps = slices.ContainsFunc(alike, s.rowsOverlap)
	}

	for _, row := range s.held {
		s.passOn(row)
	}
	s.held = nil
}

func (s *overlapSink) passOn(row *record.Run) {
	if s.overlaps {
		row.Flags = append(row.Flags, overlapFlag)
	}
	s.Sink.Record(row)
}

// sharedSettings returns a row's config as a key, less the ids and long texts in which all requests differ.
func sharedSettings(row *record.Run) string {
	isShared := func(field record.Entry[record.Value]) bool {
		return !idName().MatchString(field.Key) && !contentName().MatchString(field.Key)
	}
	return configKey(lists.Filter(row.Config, isShared))
}

// Rows overlap if at least minOverlaps of them, and one in every rowsPerOverlap, start before an earlier one has ended.
const (
	minOverlaps    = 2
	rowsPerOverlap = 5
)

func (s *overlapSink) rowsOverlap(rows []*record.Run) bool {
	// Rows with the very same times are several figures of one run.
	spans := lists.Distinct(lists.Filter(lists.Map(rows, s.clock.read), interval.isKnown))
	if slices.ContainsFunc(spans, func(span interval) bool { return span.length() < 0 }) {
		return false
	}

	byStart := func(a, b interval) int { return cmp.Compare(a.start, b.start) }
	byEnd := func(a, b interval) int { return cmp.Compare(a.end, b.end) }
	if s.clock.isRelative && !slices.IsSortedFunc(spans, byStart) && !slices.IsSortedFunc(spans, byEnd) {
		// Numbers in no order are measurements, such as how long it took to start and to stop.
		return false
	}

	slices.SortFunc(spans, byStart)
	if s.clock.end == "" {
		return areConcurrent(spans)
	}

	overlaps := 0
	lastEnd := math.Inf(-1)
	for _, span := range spans {
		if span.start < lastEnd {
			overlaps++
		}
		lastEnd = max(lastEnd, span.end)
	}
	return overlaps >= minOverlaps && overlaps*rowsPerOverlap >= len(spans)
}

// areConcurrent judges sorted intervals that rest on a time stamp and a duration. It
// asks more, since a stamp may be rounded, or say when its row was written.
func areConcurrent(spans []interval) bool {
	const (
		minRows        = 10
		minConcurrency = 2
	)
	if len(spans) < minRows {
		return false
	}

	busy := 0.0
	shortest := math.Inf(1)
	for _, span := range spans {
		busy += span.length()
		shortest = min(shortest, span.length())
	}

	// Stamps that lie closer than any duration were written together, after the runs.
	elapsed := spans[len(spans)-1].start - spans[0].start
	return elapsed >= shortest && elapsed > 0 && busy >= minConcurrency*elapsed
}
