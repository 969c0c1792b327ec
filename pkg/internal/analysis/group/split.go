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
		return settings.Key(whole.splitConfig(row))
	})
	if len(parts) < 2 {
		return []*record.Group{whole.group}
	}

	var groups []*record.Group
	for _, part := range parts {
		config := whole.splitConfig(part[0])
		groups = append(groups, b.subset(part, config).groups(options)...)
	}
	return groups
}

// splitConfig returns the configuration with a row's values of the keys that the mixed flag recommends.
func (d *draft) splitConfig(row int) record.Fields {
	config := slices.Clone(d.config)
	from := d.origins[row]
	for _, key := range d.splitKeys {
		level, isAbove := folderLevel(key)
		switch {
		case isAbove || key == dirKey:
			config.Set(key, record.Text(ancestor(from.dir, level)))
		case isPartKey(key):
			config.Set(key, d.options.doubtfulPart(from, key))
		default:
			config.Set(key, from.hiddenValue(key))
		}
	}
	return config
}
