package diff

import (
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
