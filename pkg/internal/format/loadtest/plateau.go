package loadtest

import (
	"math"
	"strconv"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/format/loadtest/criteria"
)

const (
	// rateTolerance is the share by which an attack's measured rate may miss a number in its name.
	rateTolerance = 0.2
	// rateDigits is how many digits of a measured rate are kept, so that repeats get the same load.
	rateDigits = 2
	// maxUsers keeps an absurd load from overflowing the 32 bits in which users are numbered.
	maxUsers = 1 << 30
	// workersStartWithin is how far apart the machines of one attack may start.
	workersStartWithin = criteria.Second / 2
	// unusualGaps is how many times longer than the usual gap between two levels a pause between tests is.
	unusualGaps = 10
)

var numberInName = parse.NewPattern(`\d+(?:\.\d+)?`)

// A plateau is a stretch of time with one load. If it lasts long enough, it is a step.
type plateau struct {
	// first and last are its earliest and its latest level.
	first, last level
	// until is when its last operation ended.
	until int64
	// levels counts the levels that were added.
	levels int
	// hasWorkers says that several machines sent the attack, each with sequence numbers of its own.
	hasWorkers bool
}

func newPlateau(l level) *plateau {
	return &plateau{first: l, last: l, until: l.until, levels: 1}
}

// hasLoadOf reports whether a level shows the plateau's load.
func (p *plateau) hasLoadOf(l level) bool {
	return l.users == p.first.users && l.attack == p.first.attack && l.stage == p.first.stage
}

// goesOnWith reports whether a level belongs to the plateau: it has the same load, and is of the same test.
func (p *plateau) goesOnWith(l level, t *tool) bool {
	if t.byRate {
		return p.hasLoadOf(l) && !p.restartsAt(l)
	}
	return p.hasLoadOf(l) && !p.pausesBefore(l, t)
}

// restartsAt reports whether a request is of a new attack, whose sequence numbers have started again.
func (p *plateau) restartsAt(l level) bool {
	goesBack := l.at > p.last.at && l.seq < p.last.seq
	if !goesBack || l.at-p.first.at < workersStartWithin {
		return false
	}

	// In a live test, the first request of an attack need not be the first to end.
	return l.seq == 0 || (!p.hasWorkers && l.seq < p.last.seq/2)
}

// pausesBefore reports whether nothing ran for so long before a level that it must be of another test.
func (p *plateau) pausesBefore(l level, t *tool) bool {
	if t.longestPause == 0 || p.levels < 2 {
		return false
	}

	usualGap := (p.last.at - p.first.at) / int64(p.levels-1)
	pause := l.since - p.until
	return pause > t.longestPause && pause > unusualGaps*usualGap
}

// add extends the plateau by a level of the same load, which may come out of order.
func (p *plateau) add(l level) {
	p.levels++
	p.until = max(p.until, l.until)

	if l.at >= p.last.at && l.seq <= p.last.seq {
		p.hasWorkers = true
	}

	if l.at > p.last.at {
		p.last = l
	} else if l.at < p.first.at {
		p.first = l
	}
}

func (p *plateau) length() time.Duration {
	return time.Duration(p.last.at-p.first.at) * time.Microsecond
}

// step describes the plateau to a judge.
func (p *plateau) step() criteria.Step {
	return criteria.Step{
		Start:        p.first.at,
		Users:        int(min(p.first.users, maxUsers)),
		WholeSeconds: p.first.wholeSeconds,
	}
}

// hasLoad tells a plateau from the idle time before, between or after the steps.
func (p *plateau) hasLoad(t *tool) bool {
	return t.byRate || p.first.users > 0 || p.last.rate > 0
}

// load returns the number of users, the arrival rate, or an attack's requests per second.
func (p *plateau) load(t *tool) float64 {
	if p.first.stage > 0 {
		return roundArrivalRate(p.last.rate)
	}
	if !t.byRate {
		return p.first.users
	}

	// A name such as "50qps" gives the rate that was intended, if the requests bear that out.
	measured := p.measuredRate()
	for _, text := range numberInName().FindAllString(p.first.attack, -1) {
		named, err := strconv.ParseFloat(text, 64)
		if err == nil && math.Abs(named-measured) <= rateTolerance*named {
			return named
		}
	}

	rounded, _ := strconv.ParseFloat(phrase.Digits(measured, rateDigits), 64)
	return rounded
}

// roundArrivalRate keeps a further digit where that is needed for a rate such as 125.
func roundArrivalRate(rate float64) float64 {
	rounded := roundToDigits(rate, rateDigits)
	if rate >= 100 && math.Abs(rounded-rate) > rate/100 {
		return roundToDigits(rate, rateDigits+1)
	}
	return rounded
}

func roundToDigits(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return rounded
}

// measuredRate returns how many requests an attack sent each second. It is always finite.
func (p *plateau) measuredRate() float64 {
	// The sequence numbers also count requests that are missing from the file, but only those of one worker.
	sent := float64(p.levels - 1)
	numbered := p.last.seq - p.first.seq
	if numbered > sent && numbered < maxAmount {
		sent = numbered
	}

	length := max(p.length(), time.Microsecond)
	return sent / length.Seconds()
}

// continuesWith reports whether a level is a further request of the plateau's attack, with no pause before it.
func (p *plateau) continuesWith(l level) bool {
	followsAtOnce := l.at-p.last.at < criteria.PollPeriod
	return p.hasLoadOf(l) && followsAtOnce && l.seq > p.last.seq
}

// findPlateaus joins neighbouring levels that have the same load. The levels must be sorted.
func findPlateaus(levels []level, t *tool) []*plateau {
	var plateaus []*plateau
	for _, l := range levels {
		n := len(plateaus)
		switch {
		case t.byRate && n >= 2 && !plateaus[n-1].hasLoadOf(l) && plateaus[n-2].continuesWith(l):
			// Two attacks that overlap have their requests mixed, and are still one step each.
			plateaus[n-2].add(l)
		case n >= 1 && plateaus[n-1].goesOnWith(l, t):
			plateaus[n-1].add(l)
		default:
			plateaus = append(plateaus, newPlateau(l))
		}
	}
	return plateaus
}
