package diff

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/record"
	"bx/pkg/stats"
)

// incompleteDoubt returns the message of a comparison's first flag of incomplete work, or "".
func incompleteDoubt(c *comparison) string {
	flag, _ := firstFlag(c.Flags, record.FlagIncomplete)
	return flag.Message
}

// lostValuesDoubt says that some runs of the case lack a metric that every run of the base has.
// Those may well have been the slowest. It returns "" if there are none.
func (c *configComparison) lostValuesDoubt(p *pair) string {
	if p.base == nil || p.other == nil || p.other.Ungraded || p.base.N < c.base.mostRuns {
		return ""
	}

	runs := c.other.mostRuns
	if lost := runs - p.other.N - len(p.other.Dropped); lost > 0 {
		return fmt.Sprintf("%d of %d runs have no %s, which every run of the base has", lost, runs, p.other.Metric)
	}
	return ""
}

// mixedDoubt says that a mean over different setups may hide a regression in one of them, or the loss of
// the slowest. Runs that lie within the margin of each other have no room for that, so then it returns "".
func mixedDoubt(p *pair, c *comparison) string {
	flag, isMixed := firstFlag(c.Flags, record.FlagMixed)
	if !isMixed || c.Verdict == record.Missing {
		return ""
	}

	base, _ := valuesIn(p.base, c.Unit) // a comparison in units that cannot be converted is missing
	other, _ := valuesIn(p.other, c.Unit)
	margin := math.Abs(c.Margin) / 100
	if !spreadsBeyond(base, margin) && !spreadsBeyond(other, margin) && !worstRunLost(base, other, c.Better, margin) {
		return ""
	}
	return "a mean over runs that may not be repeats can hide a regression: " + flag.Message
}

// spreadsBeyond reports whether the CV of the values is over a fraction.
func spreadsBeyond(values []float64, fraction float64) bool {
	return stats.Std(values, 1) > fraction*math.Abs(stats.Mean(values))
}

// worstRunLost reports whether the case's worst run is worse than the base's by more than a fraction.
func worstRunLost(base, other []float64, better string, fraction float64) bool {
	highest, lowest := slices.Max(base), slices.Min(base)
	rose := slices.Max(other) > highest+fraction*math.Abs(highest)
	fell := slices.Min(other) < lowest-fraction*math.Abs(lowest)
	return (rose && better != record.Higher) || (fell && better != record.Lower)
}

func firstFlag(flags []record.Flag, flagType string) (flag record.Flag, found bool) {
	index := slices.IndexFunc(flags, func(f record.Flag) bool { return f.Type == flagType })
	if index < 0 {
		return record.Flag{}, false
	}
	return flags[index], true
}
