package group

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// groups finishes a bucket. It gives one group, unless Options.Split divides a
// mixed one. A part that is still mixed is divided again.
func (b *bucket) groups(options *rules) []*record.Group {
	whole := b.finish(options)
	if !options.Split || len(whole.splitKeys) == 0 {
		return []*record.Group{whole.group}
	}

	// Copies go first. One that fell into another part than its original would count twice.
	rows, copyFlags := b.withoutCopies(b.sortedRows())
	parts := lists.Partition(rows, func(row int) string {
		return settings.Key(b.configWith(whole.splitKeys, row))
	})
	if len(parts) < 2 {
		return []*record.Group{whole.group}
	}

	var groups []*record.Group
	for _, part := range parts {
		config := b.configWith(whole.splitKeys, part[0])
		groups = append(groups, b.subset(part, config).groups(options)...)
	}
	groups[0].Flags = append(groups[0].Flags, copyFlags...)
	return groups
}

// configWith returns the bucket's configuration with a row's values of further keys.
func (b *bucket) configWith(keys []string, row int) record.Fields {
	config := slices.Clone(b.config)
	from := b.origins[row]
	for _, key := range keys {
		level, isAbove := folderLevel(key)
		if isAbove || key == dirKey {
			config.Set(key, record.Text(ancestor(from.dir, level)))
		} else {
			config.Set(key, from.hidden.Get(key))
		}
	}
	return config
}

// subset returns a bucket of some of the rows, with the metrics that those have.
func (b *bucket) subset(rows []int, config record.Fields) *bucket {
	part := &bucket{
		config:      config,
		axis:        b.axis,
		roles:       b.roles,
		inferred:    b.inferred,
		namePattern: b.namePattern,
		rowCount:    len(rows),
		origins:     lists.Map(rows, func(row int) *origin { return b.origins[row] }),
	}

	for _, c := range b.columns {
		values := lists.Map(rows, c.at)
		if slices.ContainsFunc(values, func(x float64) bool { return !math.IsNaN(x) }) {
			partColumn := *c
			partColumn.values = values
			part.columns = append(part.columns, &partColumn)
		}
	}
	return part
}
