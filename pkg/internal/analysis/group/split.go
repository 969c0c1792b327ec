package group

import (
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// groups finishes a bucket. With Options.Split, one that is mixed becomes several.
func (b *bucket) groups(options *Options) []*record.Group {
	group := b.finish(options)
	if !options.Split || len(b.splitKeys) == 0 {
		return []*record.Group{group}
	}
	settingsOf := func(row int) record.Fields {
		fields, o := slices.Clone(b.config), b.origins[row]
		for _, key := range b.splitKeys {
			if levels, ok := folderLevel(key); ok || key == "dir" {
				fields.Set(key, record.Text(ancestor(o.dir, levels)))
			} else {
				fields.Set(key, o.hidden.Get(key))
			}
		}
		return fields
	}
	// Copies are dropped again in each part, so one that fell into another part would count twice.
	kept := &record.Group{}
	parts := lists.Partition(b.withoutCopies(b.sortedRows(), kept), func(row int) string { return settings.Key(settingsOf(row)) })
	if len(parts) < 2 {
		return []*record.Group{group}
	}
	var groups []*record.Group
	for _, rows := range parts {
		groups = append(groups, b.subset(rows, settingsOf(rows[0])).groups(options)...)
	}
	groups[0].Flags = append(groups[0].Flags, kept.Flags...)
	return groups
}

func (b *bucket) subset(rows []int, fields record.Fields) *bucket {
	part := &bucket{config: fields, axis: b.axis, inferred: b.inferred, roles: b.roles, rows: len(rows)}
	for _, row := range rows {
		part.origins = append(part.origins, b.origins[row])
	}
	for _, c := range b.columns {
		copied := *c
		copied.values = make([]float64, len(rows))
		for i, row := range rows {
			copied.values[i] = c.at(row)
		}
		if slices.ContainsFunc(copied.values, func(x float64) bool { return !math.IsNaN(x) }) {
			part.columns = append(part.columns, &copied)
		}
	}
	return part
}
