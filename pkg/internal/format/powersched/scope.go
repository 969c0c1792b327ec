package powersched

import (
	"errors"
	"math"
	"slices"
)

// A Scope says what the money and job counts of an episode line cover.
type Scope int

// The scopes. With Detect, the log decides.
const (
	Detect Scope = iota
	Cumulative
	PerEpisode
)

var errUndecided = errors.New("the log does not show whether its savings are running totals; give --cumulative or --per-episode")

// detectScope tries the surest evidence first. Whether savings rise is none, as they can be negative.
func (l *evaluation) detectScope() (Scope, error) {
	first, last, n := l.episodes[0], l.episodes[len(l.episodes)-1], float64(len(l.episodes))
	if last.number == 1 || !first.has("Agent Cost") {
		return PerEpisode, nil
	}
	sum := 0.0
	for _, e := range l.episodes {
		sum += e.get("Savings", 0)
	}
	isLast, isSum := math.Abs(l.totalSavings-last.get("Savings", 0)) <= 1, math.Abs(l.totalSavings-sum) <= n/2+1
	switch {
	case isLast && !isSum:
		return Cumulative, nil
	case isSum && !isLast, first.has("TimelineMaxQueue"), first.has("Lost"), first.has("PropPower"):
		return PerEpisode, nil
	}
	// Power and price are always the episode's own, so their product is its cost, within their rounding.
	later := slices.DeleteFunc(slices.Clone(l.episodes), func(e *episode) bool { return e.number == 1 })
	agreeing := 0
	for _, e := range later {
		power, price := e.get("Power", 0), e.get("MeanPrice", 0)
		if math.Abs(e.get("Agent Cost", 0)-power*price) <= 0.05*math.Abs(price)+0.005*power+0.51 {
			agreeing++
		}
	}
	if agreeing == len(later) {
		return PerEpisode, nil
	} else if agreeing == 0 && !math.IsNaN(last.get("Power", 0)*last.get("MeanPrice", 0)) {
		return Cumulative, nil
	}
	return l.scopeByJobs()
}

// scopeByJobs asks whether the submitted jobs grow with the episode's number, or stay level.
func (l *evaluation) scopeByJobs() (Scope, error) {
	first := l.episodes[0]
	growing, level := len(l.episodes) > 1, len(l.episodes) > 1
	for i, e := range l.episodes[1:] {
		if e.get("Jobs", 1) < l.episodes[i].get("Jobs", 1) {
			return PerEpisode, nil
		}
		growth := e.get("Jobs", 1) / first.get("Jobs", 1)
		growing = growing && math.Abs(growth*float64(first.number)/float64(e.number)-1) < 0.25
		level = level && growth < 1.25
	}
	switch {
	case growing && !level:
		return Cumulative, nil
	case level && !growing:
		return PerEpisode, nil
	}
	return Detect, errUndecided
}
