package group

import (
	"math"
	"slices"
	"strconv"

	"bx/pkg/internal/base/lists"
)

// A workload is the lengths in one bucket that lie close together.
type workload struct {
	low, high float64
	// middle is one of the lengths, so that it never lies in a gap between them.
	middle float64
	// exact says that the middle is a whole number that several runs have, and so was set.
	exact bool
	// value stands for them all in the config.
	value float64
}

// workloadsOf returns the workloads of each bucket, with their values.
func workloadsOf(buckets []*bucket, key string) map[*bucket][]workload {
	workloads := map[*bucket][]workload{}
	for _, b := range buckets {
		workloads[b] = b.workloads(key)
	}
	setRoundValues(workloads)
	return workloads
}

// workloads gathers the lengths of the bucket's rows. A failed run may have been cut short, so it does not count.
func (b *bucket) workloads(key string) []workload {
	rows := lists.Map(b.order, b.originAt)
	lengths := lengthsOf(rows, key)
	if len(lengths) == 0 {
		return nil
	}

	slices.Sort(lengths)
	exact := exactLengths(lengths)
	sets := [][]float64{slices.Compact(lengths)}
	if !differsWithinRun(rows, key) {
		sets = workloadSets(sets[0], exact)
	}
	return lists.Map(sets, func(set []float64) workload {
		middle := middleOf(set)
		return workload{low: set[0], high: set[len(set)-1], middle: middle, exact: exact[middle]}
	})
}

// exactLengths returns the whole numbers that come again among rising lengths.
func exactLengths(lengths []float64) map[float64]bool {
	exact := map[float64]bool{}
	for i := 1; i < len(lengths); i++ {
		if lengths[i] == lengths[i-1] && !isFraction(lengths[i]) {
			exact[lengths[i]] = true
		}
	}
	return exact
}

func isFraction(x float64) bool { return x != math.Trunc(x) }

func middleOf(set []float64) float64 { return set[(len(set)-1)/2] }

// workloadSets cuts rising lengths into workloads. Several exact lengths show that
// the runs were given fixed ones, and then a small difference is a setting too.
func workloadSets(lengths []float64, exact map[float64]bool) [][]float64 {
	var sets [][]float64
	for _, set := range closeSets(lengths, workloadRatio) {
		if len(exact) > 1 && !slices.ContainsFunc(set, isFraction) {
			sets = append(sets, closeSets(set, roundingRatio)...)
		} else {
			sets = append(sets, set)
		}
	}
	return sets
}

// closeSets cuts rising lengths at their widest gaps, until those of each set lie within the ratio.
func closeSets(lengths []float64, ratio float64) [][]float64 {
	if lengths[len(lengths)-1] <= ratio*lengths[0] {
		return [][]float64{lengths}
	}

	widest := 1
	for i := 2; i < len(lengths); i++ {
		if lengths[i]/lengths[i-1] > lengths[widest]/lengths[widest-1] {
			widest = i
		}
	}
	return append(closeSets(lengths[:widest], ratio), closeSets(lengths[widest:], ratio)...)
}

// setRoundValues gives one value to the like workloads of all buckets, so that they line up in reports and comparisons.
func setRoundValues(workloads map[*bucket][]workload) {
	var middles []float64
	exact := map[float64]bool{}
	for _, ofBucket := range workloads {
		for _, w := range ofBucket {
			middles = append(middles, w.middle)
			if w.exact {
				exact[w.middle] = true
			}
		}
	}
	if len(middles) == 0 {
		return
	}
	slices.Sort(middles)

	valueOf := map[float64]float64{}
	for _, set := range workloadSets(slices.Compact(middles), exact) {
		value := askedLength(middleOf(set), exact[middleOf(set)])
		for _, middle := range set {
			valueOf[middle] = value
		}
	}

	for _, ofBucket := range workloads {
		for i := range ofBucket {
			w := &ofBucket[i]
			w.value = valueOf[w.middle]
			// The workloads of one bucket stay apart, even if they lie close.
			if i > 0 && w.value <= ofBucket[i-1].value {
				w.value = max(math.Ceil(w.high), ofBucket[i-1].value+1)
			}
		}
	}
}

// askedLength returns the number that was probably asked for. An exact length is that
// itself, unless it is one short of a round one, as when a tool leaves out the first token.
func askedLength(x float64, isExact bool) float64 {
	round := roundLength(x)
	isOneShort := round == x+1 && round <= equalRatio*x
	if isExact && !isOneShort {
		return x
	}
	return round
}

// roundLength returns a round number near x: 1024 for 1019.6, and 1000 for 998.
func roundLength(x float64) float64 {
	nearest := math.Exp2(math.Round(math.Log2(x)))
	if decimal := withDigits(x, 1); math.Abs(decimal-x) < math.Abs(nearest-x) {
		nearest = decimal
	}

	switch {
	case max(nearest/x, x/nearest) <= roundingRatio:
		return nearest
	case math.Mod(x, 16) == 0 || math.Mod(x, 50) == 0:
		return x
	}
	return withDigits(x, 2)
}

// withDigits rounds x to some significant digits.
func withDigits(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // a formatted number always parses
	return rounded
}
