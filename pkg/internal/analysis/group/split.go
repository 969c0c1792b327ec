package group

import (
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

	parts := lists.Partition(b.order, func(row int) string {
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
