package group

import (
	"slices"

	"bx/pkg/internal/base/lists"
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
			field.Value = record.Number(stats.Mean(numbersOf(lists.Map(d.runs, d.originOf), field.Key)))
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
func numbersOf(origins []*origin, key string) []float64 {
	var numbers []float64
	for _, from := range origins {
		if x, ok := from.hiddenValue(key).Float(); ok {
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// maxOwnKeys is how many keys of its own a run is described with.
const maxOwnKeys = 16

// describeEachRun notes each run's values of the keys that describeMeta cannot give, so
// that the group can be divided or merged later. Plain records stay small, and go without.
func (d *draft) describeEachRun() {
	if d.inferred || d.group.Runs == nil {
		return
	}
	keys := d.ownKeys()
	if len(keys) == 0 || len(keys) > maxOwnKeys {
		return
	}

	for i, run := range d.runs {
		var own record.Fields
		for _, key := range keys {
			own.Set(key, d.originOf(run).hiddenValue(key))
		}
		if len(own) > 0 {
			d.group.Runs[i].Meta = &own
		}
	}
	for _, key := range keys {
		if role := d.roleOf(key); role != "" {
			d.group.Roles.Set(key, role)
		}
	}
}

// ownKeys returns the hidden keys of which each run has one value, which neither the config nor the meta tells.
func (d *draft) ownKeys() []string {
	members := lists.Map(d.order, d.originAt)
	keys := lists.Filter(d.differing, func(key string) bool {
		return !d.differsBetweenRepeats(key) && !differsWithinRun(members, key)
	})

	for _, field := range members[0].hidden {
		inConfig := d.config.Get(field.Key)
		isRounded := !inConfig.Absent() && inConfig.String() != field.Value.String()
		if isRounded || d.roleOf(field.Key) == record.RoleAxisRate {
			keys = append(keys, field.Key)
		}
	}
	return sortedSet(keys)
}
