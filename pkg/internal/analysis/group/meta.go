package group

import (
	"slices"

	"bx/pkg/record"
	"bx/pkg/stats"
)

// describeMeta gives the group the settings and circumstances that all its runs share.
// Runs never have quite the same length, so a length stands at their mean.
func (d *draft) describeMeta() {
	for _, field := range d.originOf(d.runs[0]).hidden {
		role := d.roleOf(field.Key)
		_, inConfig := d.config.Lookup(field.Key)

		switch {
		case inConfig, d.differsBetweenRepeats(field.Key):
			continue
		case role == record.RoleLength:
			field.Value = record.Number(stats.Mean(d.numbersOf(field.Key)))
		case slices.Contains(d.differing, field.Key):
			continue
		}
		if field.Value.Absent() {
			continue
		}

		d.group.Meta = append(d.group.Meta, field)
		if role != "" {
			d.group.Roles = append(d.group.Roles, record.Entry[string]{Key: field.Key, Value: role})
		}
	}
}

// numbersOf returns the numbers that the runs have for a hidden key.
func (d *draft) numbersOf(key string) []float64 {
	var numbers []float64
	for _, run := range d.runs {
		if x, ok := d.originOf(run).hidden.Get(key).Float(); ok {
			numbers = append(numbers, x)
		}
	}
	return numbers
}
