package powersched

import (
	"errors"
	"math"

	"bx/pkg/internal/base/lists"
)

// A Scope says what the money and the job counts of an episode's line cover.
type Scope int

const (
	// Detect leaves it to the log's own evidence.
	Detect Scope = iota
	// Cumulative figures are running totals, from the first episode on.
	Cumulative
	// PerEpisode figures are each episode's own.
	PerEpisode
)

var errUndecided = errors.New(
	"the log does not show whether its savings are running totals; give --cumulative or --per-episode")

// detectScope tries each kind of evidence, the surest first. Each returns Detect
// if it cannot tell. Whether savings rise is no evidence, as they can be negative.
func (ev *evaluation) detectScope() (Scope, error) {
	first := ev.episodes[0]
	last := ev.episodes[len(ev.episodes)-1]

	// For a lone first episode the scopes agree. Only lines with "Agent Cost" ever held running totals.
	if last.number == 1 || !first.has("Agent Cost") {
		return PerEpisode, nil
	}

	for _, evidence := range []func() Scope{ev.scopeByTotal, ev.scopeByGeneration, ev.scopeByCost, ev.scopeByJobs} {
		if scope := evidence(); scope != Detect {
			return scope, nil
		}
	}
	return Detect, errUndecided
}

// decide returns the scope that alone fits the evidence, or Detect if both or neither do.
func decide(fitsCumulative, fitsPerEpisode bool) Scope {
	switch {
	case fitsCumulative && !fitsPerEpisode:
		return Cumulative
	case fitsPerEpisode && !fitsCumulative:
		return PerEpisode
	}
	return Detect
}

// scopeByTotal asks whether the summary's total savings are the last episode's, or the sum of all.
func (ev *evaluation) scopeByTotal() Scope {
	sum := 0.0
	for _, e := range ev.episodes {
		sum += e.get("Savings")
	}
	last := ev.episodes[len(ev.episodes)-1].get("Savings")

	// Savings are printed in whole euros, so each may be off by half of one.
	sumTolerance := float64(len(ev.episodes))/2 + 1
	isLast := math.Abs(ev.totalSavings-last) <= 1
	isSum := math.Abs(ev.totalSavings-sum) <= sumTolerance
	return decide(isLast, isSum)
}

// scopeByGeneration looks for the fields that came after the simulator had stopped printing running totals.
func (ev *evaluation) scopeByGeneration() Scope {
	first := ev.episodes[0]
	if first.has("TimelineMaxQueue") || first.has("Lost") || first.has("PropPower") {
		return PerEpisode
	}
	return Detect
}

// scopeByCost asks whether each cost is the product of power and price, which are always the episode's own.
func (ev *evaluation) scopeByCost() Scope {
	later := lists.Filter(ev.episodes, func(e *episode) bool { return e.number != 1 })
	agreeing := lists.Filter(later, costIsOwn)

	last := ev.episodes[len(ev.episodes)-1]
	hasProduct := !math.IsNaN(last.get("Power") * last.get("MeanPrice"))
	switch {
	case len(agreeing) == len(later):
		return PerEpisode
	case len(agreeing) == 0 && hasProduct:
		return Cumulative
	}
	return Detect
}

// These are the most by which printing can have rounded each figure.
const (
	powerRounding = 0.05  // MWh
	priceRounding = 0.005 // €/MWh
	costRounding  = 0.51  // €, with a cent to spare
)

// costIsOwn reports whether an episode's cost is its power times its price, within their rounding.
func costIsOwn(e *episode) bool {
	power := e.get("Power")
	price := e.get("MeanPrice")
	tolerance := powerRounding*math.Abs(price) + priceRounding*power + costRounding
	return math.Abs(e.get("Agent Cost")-power*price) <= tolerance
}

// jobsTolerance is the share by which chance may move the number of submitted jobs.
const jobsTolerance = 0.25

// scopeByJobs asks whether the submitted jobs grow in step with the episode's number, or stay level.
func (ev *evaluation) scopeByJobs() Scope {
	first := ev.episodes[0]
	firstJobs := first.at("Jobs", submittedJobs)

	// With only one episode both stay true, and nothing is decided.
	growInStep := true
	stayLevel := true
	previousJobs := firstJobs
	for _, e := range ev.episodes[1:] {
		jobs := e.at("Jobs", submittedJobs)
		if jobs < previousJobs {
			return PerEpisode // a running total never falls
		}
		previousJobs = jobs

		growth := jobs / firstJobs
		growthPerEpisode := growth * float64(first.number) / float64(e.number)
		growInStep = growInStep && math.Abs(growthPerEpisode-1) < jobsTolerance
		stayLevel = stayLevel && growth < 1+jobsTolerance
	}
	return decide(growInStep, stayLevel)
}
