package loadtest

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/format/loadtest/criteria"
)

const (
	// lookAhead is how many seconds must agree that the rate has changed.
	lookAhead = 3
	// rateDrift is the share by which the rate may wander within one stage.
	rateDrift = 0.05
	// longestIdle is the time without any event after which a test is taken to be over.
	longestIdle = 60 * criteria.Second
	// edgeMargin is how long before the first arrival the first second starts. Without it, an
	// arrival would lie on the edge of every second, and fall on either side by chance.
	edgeMargin = criteria.Second / 16
	// edgeArrivals is how many arrivals a stage may gain or lose at its two ends.
	edgeArrivals = 2
	// minStallRate is the lowest rate at which a second without arrivals is unusual.
	minStallRate = 2
)

// A rateMeter counts what was offered in each second, and divides the seconds into stages of one rate.
// It gives a level for each second, once it has seen lookAhead seconds from there.
type rateMeter struct {
	// emit takes the levels.
	emit func(level)
	// byIterations says that iterations are counted. Until one is seen, requests stand in for them.
	byIterations bool
	// wholeSeconds and busy are copied from the latest count of users.
	wholeSeconds, busy bool

	// pending holds the seconds that have no level yet. The last one is still being counted.
	pending []second
	stage   stage
}

// A second holds the arrivals in the second from start.
type second struct {
	start                       int64
	iterations, requests, drops float64
	// busy says that some user was at work.
	busy bool
}

// A stage is a series of seconds with about the same rate.
type stage struct {
	// number counts the stages from 1.
	number int
	// seconds and arrivals are sums over the stage so far.
	seconds, arrivals float64
	// last is the count in the latest second, and changes sums how much each count differed from the one before.
	last, changes float64
}

// seeUsers moves time on to a count of users.
func (m *rateMeter) seeUsers(l level) {
	m.wholeSeconds = l.wholeSeconds
	m.busy = l.users > 0
	if len(m.pending) > 0 {
		m.secondAt(l.at).busy = m.busy
	}
}

// seeArrival counts an operation at the given time, which should be no earlier than the last.
func (m *rateMeter) seeArrival(at int64, class criteria.Class, dropped int32) {
	switch class {
	case criteria.Iteration:
		m.byIterations = true
		m.secondAt(at).iterations++
	case criteria.Operation:
		m.secondAt(at).requests++
	case criteria.Drop:
		m.secondAt(at).drops += float64(dropped)
	}
}

// secondAt moves on to the second that holds the given time, and returns it.
func (m *rateMeter) secondAt(at int64) *second {
	if n := len(m.pending); n > 0 && at-m.pending[n-1].start > longestIdle {
		m.flush()
		m.stage = stage{number: m.stage.number}
	}
	if len(m.pending) == 0 {
		m.pending = append(m.pending, second{start: at - edgeMargin, busy: m.busy})
	}

	for {
		current := &m.pending[len(m.pending)-1]
		next := current.start + criteria.Second
		if at < next {
			return current
		}

		if len(m.pending) == lookAhead {
			m.emitFirst()
		}
		m.pending = append(m.pending, second{start: next, busy: m.busy})
	}
}

// flush gives their levels to all the seconds that lack one.
func (m *rateMeter) flush() {
	for len(m.pending) > 0 {
		m.emitFirst()
	}
}

// emitFirst gives the first pending second its level.
func (m *rateMeter) emitFirst() {
	var counts []float64
	for _, s := range m.pending {
		counts = append(counts, m.offered(s))
	}
	first := m.pending[0]
	m.pending = m.pending[1:]

	// While every user waits for the system, the rate cannot be seen. The stage goes on, to be judged for that.
	stalled := counts[0] == 0 && first.busy && m.stage.rate() >= minStallRate
	if !stalled {
		if m.stage.endsBefore(counts) {
			m.stage = stage{number: m.stage.number + 1, last: counts[0]}
		}
		m.stage.add(counts[0])
	}

	m.emit(level{
		at:           first.start,
		since:        first.start,
		until:        first.start + criteria.Second,
		stage:        m.stage.number,
		rate:         m.stage.intendedRate(),
		wholeSeconds: m.wholeSeconds,
	})
}

func (m *rateMeter) offered(s second) float64 {
	if m.byIterations {
		return s.iterations + s.drops
	}
	return s.requests + s.drops
}

// unit names what the rates count.
func (m *rateMeter) unit() string {
	if m.byIterations {
		return "iterations/s"
	}
	return "requests/s"
}

func (s *stage) add(count float64) {
	s.seconds++
	s.arrivals += count
	s.changes += math.Abs(count - s.last)
	s.last = count
}

func (s *stage) rate() float64 {
	return s.arrivals / max(1, s.seconds)
}

// intendedRate is the nearest whole rate, if the ends of the stage explain the difference from that.
func (s *stage) intendedRate() float64 {
	whole := math.Round(s.rate())
	difference := math.Abs(s.arrivals - whole*s.seconds)
	if whole > 0 && difference <= edgeArrivals {
		return whole
	}
	return s.rate()
}

// endsBefore reports whether the first of the counts starts a new stage. That is so if
// the counts depart from the stage's rate, and the first is neither alone in that nor still at the old rate.
func (s *stage) endsBefore(counts []float64) bool {
	if s.seconds == 0 {
		return true
	}
	if !s.departs(counts) || (len(counts) > 1 && !s.departs(counts[1:])) {
		return false
	}

	meanExcess := s.excess(counts) / float64(len(counts))
	return s.departs(counts[:1]) || s.excess(counts[:1])/meanExcess > 0.5
}

// departs reports whether the counts differ from the stage's rate by more than its own unevenness explains.
func (s *stage) departs(counts []float64) bool {
	// An arrival on the edge of a second may fall on either side, which explains a difference of 1.
	drift := rateDrift * s.rate() * float64(len(counts))
	jitter := s.changes / s.seconds
	return math.Abs(s.excess(counts)) > 1+drift+2*jitter
}

// excess returns how many more arrivals the counts hold than the stage's rate would give.
func (s *stage) excess(counts []float64) float64 {
	excess := 0.0
	for _, count := range counts {
		excess += count - s.rate()
	}
	return excess
}

// rateLevels returns the levels of a whole test by the rate at which its work started, and the unit of that rate.
// The counts of users must be sorted.
func (t *trace) rateLevels(users []level) (levels []level, unit string) {
	meter := &rateMeter{
		emit:         func(l level) { levels = append(levels, l) },
		byIterations: t.types.Has(criteria.Iteration),
	}

	byStart := slices.Clone(t.ops)
	slices.SortFunc(byStart, func(a, b criteria.Op) int { return cmp.Compare(a.Start, b.Start) })

	for _, op := range byStart {
		for len(users) > 0 && users[0].at <= op.Start {
			meter.seeUsers(users[0])
			users = users[1:]
		}
		meter.seeArrival(op.Start, t.types[op.Type].Class, op.Dropped)
	}
	for _, l := range users {
		meter.seeUsers(l)
	}

	meter.flush()
	return levels, meter.unit()
}
