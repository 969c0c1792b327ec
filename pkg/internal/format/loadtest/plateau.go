package loadtest

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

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
)

var numberInName = regexp.MustCompile(`\d+(?:\.\d+)?`)

// A plateau is a stretch of time with one load. If it lasts long enough, it is a step.
type plateau struct {
	// first and last are its earliest and its latest level.
	first, last level
	// until is when its last operation ended.
	until int64
	// levels counts the levels that were added.
	levels int
}

func newPlateau(l level) *plateau {
	return &plateau{first: l, last: l, until: l.until, levels: 1}
}

// hasLoadOf reports whether a level shows the plateau's load.
func (p *plateau) hasLoadOf(l level) bool {
	return l.users == p.first.users && l.attack == p.first.attack
}

// add extends the plateau by a level of the same load, which may come out of order.
func (p *plateau) add(l level) {
	p.levels++
	p.until = max(p.until, l.until)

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
	return criteria.Step{Start: p.first.at, Users: int(min(p.first.users, maxUsers))}
}

// load returns the number of users, or an attack's requests per second.
func (p *plateau) load(t *tool) float64 {
	if !t.byRate {
		return p.first.users
	}

	// A name such as "50qps" gives the rate that was intended, if the requests bear that out.
	measured := p.measuredRate()
	for _, text := range numberInName.FindAllString(p.first.attack, -1) {
		named, err := strconv.ParseFloat(text, 64)
		if err == nil && math.Abs(named-measured) <= rateTolerance*named {
			return named
		}
	}

	rounded, _ := strconv.ParseFloat(phrase.Digits(measured, rateDigits), 64)
	return rounded
}

// measuredRate returns how many requests an attack sent each second. It is always finite.
func (p *plateau) measuredRate() float64 {
	// The sequence numbers also count requests that are missing from the file.
	sent := p.last.seq - p.first.seq
	isPlausible := sent > 0 && sent < maxAmount
	if !isPlausible {
		sent = float64(p.levels - 1)
	}

	length := max(p.length(), time.Microsecond)
	return sent / length.Seconds()
}

// continuesWith reports whether a level is a further request of the plateau's attack, with no pause before it.
func (p *plateau) continuesWith(l level) bool {
	followsAtOnce := l.at-p.last.at < criteria.PollPeriod
	return p.hasLoadOf(l) && followsAtOnce && l.seq > p.last.seq
}

// findPlateaus sorts the levels by time, and joins neighbours that have the same load.
func findPlateaus(levels []level, t *tool) []*plateau {
	slices.SortStableFunc(levels, func(a, b level) int { return cmp.Compare(a.at, b.at) })

	var plateaus []*plateau
	for _, l := range levels {
		n := len(plateaus)
		switch {
		case t.byRate && n >= 2 && plateaus[n-2].continuesWith(l):
			// Two attacks that overlap have their requests mixed, and are still one step each.
			plateaus[n-2].add(l)
		case n >= 1 && plateaus[n-1].hasLoadOf(l):
			plateaus[n-1].add(l)
		default:
			plateaus = append(plateaus, newPlateau(l))
		}
	}
	return plateaus
}
