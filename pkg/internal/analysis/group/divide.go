package group

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A keySource returns the keys that a run in a bucket gains.
type keySource func(b *bucket, from *origin) record.Fields

// divide adds keys to the configurations of the runs, and returns the buckets that
// they then fall into. It leaves the given buckets unchanged.
func divide(buckets []*bucket, keysOf keySource) []*bucket {
	var parts, withoutRows []*bucket
	for _, b := range buckets {
		for _, part := range b.divide(keysOf) {
			if part.rowCount == 0 {
				withoutRows = append(withoutRows, part)
			} else {
				parts = append(parts, part)
			}
		}
	}

	// Some runs may have had all along the key that others have just gained.
	alike := lists.Partition(parts, func(b *bucket) string { return settings.Key(b.config) })
	return append(lists.Map(alike, merge), withoutRows...)
}

func (b *bucket) divide(keysOf keySource) []*bucket {
	members := b.members()
	gained := lists.Map(members, func(from *origin) record.Fields { return keysOf(b, from) })
	if !slices.ContainsFunc(gained, func(keys record.Fields) bool { return len(keys) > 0 }) {
		return []*bucket{b}
	}

	var parts []*bucket
	byKeys := lists.Partition(lists.Indexes(members), func(i int) string { return settings.Key(gained[i]) })
	for _, alike := range byKeys {
		var rows []int
		var failed []failedRun
		for _, i := range alike {
			if i < len(b.order) {
				rows = append(rows, b.order[i])
			} else {
				failed = append(failed, b.failed[i-len(b.order)])
			}
		}

		part := b.subset(rows, slices.Clone(b.config))
		part.failed = failed
		part.gain(gained[alike[0]])
		parts = append(parts, part)
	}
	return parts
}

// members returns the origins of the rows, in order, and then those of the failed runs.
func (b *bucket) members() []*origin {
	members := lists.Map(b.order, b.originAt)
	for _, failed := range b.failed {
		members = append(members, failed.from)
	}
	return members
}

func (b *bucket) originAt(row int) *origin {
	if b.origins == nil {
		return bareOrigin
	}
	return b.origins[row]
}

// gain adds those of the keys to the configuration that it lacks.
func (b *bucket) gain(keys record.Fields) {
	for _, field := range keys {
		if b.config.Get(field.Key).Absent() {
			b.config.Set(field.Key, field.Value)
			b.found = append(slices.Clip(b.found), field.Key)
		}
	}
}

// subset returns a bucket of some of the rows, which are in order, with the metrics that those have.
func (b *bucket) subset(rows []int, config record.Fields) *bucket {
	part := &bucket{config: config, found: b.found}
	part.take(b, rows)
	part.order = lists.Indexes(rows)
	return part
}

// merge makes one bucket of several that have the same configuration.
func merge(alike []*bucket) *bucket {
	if len(alike) == 1 {
		return alike[0]
	}

	merged := &bucket{config: alike[0].config}
	for _, b := range alike {
		rows := b.order
		if b.origins == nil {
			rows = lists.Indexes(make([]struct{}, b.rowCount))
		}
		merged.take(b, rows)
		merged.failed = append(merged.failed, b.failed...)
		merged.found = lists.Distinct(slices.Concat(merged.found, b.found))
	}
	merged.order = merged.sortedRows()
	return merged
}

// take appends some rows of another bucket.
func (b *bucket) take(other *bucket, rows []int) {
	b.axis = max(b.axis, other.axis)
	b.namePattern = max(b.namePattern, other.namePattern)
	b.inferred = b.inferred || other.inferred
	b.addRoles(other.roles)

	for position, c := range other.columns {
		values := lists.Map(rows, c.at)
		if !slices.ContainsFunc(values, func(x float64) bool { return !math.IsNaN(x) }) {
			continue
		}

		own := b.columnOf(c.name, c.unit, position)
		earlier := padded(own.values, b.rowCount)
		*own = *c
		own.values = append(earlier, values...)
	}

	b.origins = append(b.origins, lists.Map(rows, other.originAt)...)
	b.rowCount += len(rows)
}
