package group

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A length is the measured size of the work, such as the mean tokens in a request.
// It is never quite the same in two runs, so lengths are compared by their ratio.
const (
	// workloadRatio is how far apart the lengths of one workload lie at most.
	workloadRatio = 1.25
	// equalRatio is how far apart lengths may lie without a note.
	equalRatio = 1.01
	// roundingRatio is how far a length may lie from the round number that stands for it.
	roundingRatio = 1.04
)

// A workload is the lengths in one bucket that lie close together.
type workload struct {
	low, high, mean float64
	// value stands for them all in the config.
	value float64
}

// takeLengths divides the buckets by each length that shows several workloads in one of them, and returns those keys.
func takeLengths(sides []*inference) []string {
	sides = openSides(sides)

	var taken []string
	for _, key := range lengthKeys(sides) {
		workloads := map[*bucket][]workload{}
		divides := false
		for _, b := range allBuckets(sides) {
			workloads[b] = b.workloads(key)
			divides = divides || len(workloads[b]) > 1
		}
		if !divides {
			continue
		}

		taken = append(taken, key)
		setRoundValues(workloads)
		for _, side := range sides {
			side.buckets = divide(side.buckets, func(b *bucket, from *origin) record.Fields {
				return lengthSetting(key, from, workloads[b])
			})
		}
	}
	return taken
}

// dividingLengths returns the lengths that would divide the runs if nothing else had.
func dividingLengths(sides []*inference) []string {
	sides = openSides(sides)
	buckets := slices.Concat(lists.Map(sides, func(side *inference) []*bucket { return side.undivided })...)
	return lists.Filter(lengthKeys(sides), func(key string) bool {
		return slices.ContainsFunc(buckets, func(b *bucket) bool { return len(b.workloads(key)) > 1 })
	})
}

// lengthKeys returns the keys that are lengths, and that the user does not overlook.
func lengthKeys(sides []*inference) []string {
	var keys []string
	for _, side := range sides {
		for _, b := range side.buckets {
			for _, entry := range b.roles {
				if entry.Value == record.RoleLength && !side.options.overlooks(entry.Key) {
					keys = append(keys, entry.Key)
				}
			}
		}
	}
	return sortedSet(keys)
}

// workloads gathers the lengths of the bucket's rows. A failed run may have been cut short, so it does not count.
func (b *bucket) workloads(key string) []workload {
	rows := lists.Map(b.order, b.originAt)
	lengths := lengthsOf(rows, key)
	if len(lengths) == 0 {
		return nil
	}

	slices.Sort(lengths)
	sets := [][]float64{slices.Compact(lengths)}
	if !differsWithinRun(rows, key) {
		sets = closeSets(sets[0])
	}
	return lists.Map(sets, func(set []float64) workload {
		return workload{low: set[0], high: set[len(set)-1], mean: stats.Mean(set)}
	})
}

func lengthsOf(origins []*origin, key string) []float64 {
	var lengths []float64
	for _, from := range origins {
		if x, ok := from.hidden.Get(key).Float(); ok && x > 0 {
			lengths = append(lengths, x)
		}
	}
	return lengths
}

// closeSets cuts rising lengths at their widest gaps, until each set is one workload.
func closeSets(lengths []float64) [][]float64 {
	if lengths[len(lengths)-1] <= workloadRatio*lengths[0] {
		return [][]float64{lengths}
	}

	widest := 1
	for i := 2; i < len(lengths); i++ {
		if lengths[i]/lengths[i-1] > lengths[widest]/lengths[widest-1] {
			widest = i
		}
	}
	return append(closeSets(lengths[:widest]), closeSets(lengths[widest:])...)
}

// setRoundValues gives one value to the like workloads of all buckets, so that they line up in reports and comparisons.
func setRoundValues(workloads map[*bucket][]workload) {
	var means []float64
	for _, ofBucket := range workloads {
		means = append(means, lists.Map(ofBucket, func(w workload) float64 { return w.mean })...)
	}
	slices.Sort(means)

	valueOf := map[float64]float64{}
	for _, set := range closeSets(slices.Compact(means)) {
		value := roundLength(stats.Median(set))
		for _, mean := range set {
			valueOf[mean] = value
		}
	}

	for _, ofBucket := range workloads {
		for i := range ofBucket {
			w := &ofBucket[i]
			w.value = valueOf[w.mean]
			// The workloads of one bucket stay apart, even if their means lie close.
			if i > 0 && w.value <= ofBucket[i-1].value {
				w.value = math.Ceil(w.high)
			}
		}
	}
}

// roundLength returns the number that was probably asked for: 1024 for 1019.6, and 1000 for 998.
func roundLength(x float64) float64 {
	nearest := math.Exp2(math.Round(math.Log2(x)))
	if decimal := withDigits(x, 1); math.Abs(decimal-x) < math.Abs(nearest-x) {
		nearest = decimal
	}

	switch {
	case max(nearest/x, x/nearest) <= roundingRatio:
		return nearest
	case math.Mod(x, 16) == 0:
		return x
	}
	return withDigits(x, 2)
}

// withDigits rounds x to some significant digits.
func withDigits(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // a formatted number always parses
	return rounded
}

// lengthSetting returns the key with the value of the run's workload, or nothing if that is unknown.
func lengthSetting(key string, from *origin, workloads []workload) record.Fields {
	x, ok := from.hidden.Get(key).Float()
	if !ok {
		return nil
	}

	// Only a failed run can lie outside all the workloads.
	index := slices.IndexFunc(workloads, func(w workload) bool { return w.low <= x && x <= w.high })
	if index < 0 {
		index = slices.IndexFunc(workloads, func(w workload) bool { return max(x/w.mean, w.mean/x) <= workloadRatio })
	}
	if index < 0 {
		return nil
	}
	return record.Fields{{Key: key, Value: record.Number(workloads[index].value)}}
}

// lengthRange returns the least and the greatest of the runs' lengths. Both are 0 if the key is no length.
func (d *draft) lengthRange(key string) (low, high float64) {
	if d.roleOf(key) != record.RoleLength {
		return 0, 0
	}
	lengths := lengthsOf(lists.Map(d.runs, d.originOf), key)
	if len(lengths) == 0 {
		return 0, 0
	}
	return slices.Min(lengths), slices.Max(lengths)
}

// isNearlyOneLength reports whether a key is a length that shows the runs to have one workload.
func (d *draft) isNearlyOneLength(key string) bool {
	low, high := d.lengthRange(key)
	return d.roleOf(key) == record.RoleLength && high <= workloadRatio*low
}

// flagUnequalWork notes the lengths that differ enough to show in the metrics, though the workload is one.
func (d *draft) flagUnequalWork() {
	var ranges []string
	for _, key := range d.differing {
		low, high := d.lengthRange(key)
		if high > equalRatio*low && high <= workloadRatio*low {
			text := fmt.Sprintf("%s ranges from %s to %s", key, phrase.Number(low), phrase.Number(high))
			ranges = append(ranges, text)
		}
	}

	if len(ranges) > 0 {
		d.raise(record.Flag{
			Type:    record.FlagNote,
			Basis:   record.BasisLengths,
			Message: "the runs did unequal work: " + phrase.List(ranges, maxListed),
		})
	}
}
