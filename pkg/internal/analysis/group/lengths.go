package group

import (
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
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

// takeLengths divides the buckets by each length that shows several workloads in one of them, and returns those keys.
func takeLengths(sides []*inference) []string {
	sides = openSides(sides)

	var taken []string
	for _, key := range lengthKeys(sides) {
		workloads := workloadsOf(allBuckets(sides), key)
		divides := func(b *bucket) bool { return b.hasSeveral(key, workloads[b]) }
		if !slices.ContainsFunc(allBuckets(sides), divides) {
			continue
		}

		taken = append(taken, key)
		for _, side := range sides {
			side.buckets = divide(side.buckets, lengthSource(key, workloads))
		}
	}
	return taken
}

// hasSeveral reports whether the bucket's workloads are several, and its config does not say so yet.
func (b *bucket) hasSeveral(key string, workloads []workload) bool {
	return len(workloads) > 1 && b.config.Get(key).Absent()
}

// dividingLengths returns the lengths that would divide the runs if nothing else had.
func dividingLengths(sides []*inference) []string {
	sides = openSides(sides)
	buckets := slices.Concat(lists.Map(sides, func(side *inference) []*bucket { return side.undivided })...)
	return lists.Filter(lengthKeys(sides), func(key string) bool {
		return slices.ContainsFunc(buckets, func(b *bucket) bool { return b.hasSeveral(key, b.workloads(key)) })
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

func lengthsOf(origins []*origin, key string) []float64 {
	return lists.Filter(numbersOf(origins, key), func(x float64) bool { return x > 0 })
}

// lengthSource gives each run the value of its workload.
func lengthSource(key string, workloads map[*bucket][]workload) keySource {
	return func(b *bucket, from *origin) record.Fields { return lengthSetting(key, from, workloads[b]) }
}

// lengthSetting returns the key with the value of the run's workload, or nothing if that is unknown.
func lengthSetting(key string, from *origin, workloads []workload) record.Fields {
	x, ok := from.hiddenValue(key).Float()
	if !ok {
		return nil
	}

	// Only a failed run can lie outside all the workloads.
	index := slices.IndexFunc(workloads, func(w workload) bool { return w.low <= x && x <= w.high })
	if index < 0 {
		index = slices.IndexFunc(workloads, func(w workload) bool {
			return max(x/w.middle, w.middle/x) <= workloadRatio
		})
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
