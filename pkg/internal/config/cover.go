package config

import (
	"cmp"

	"bx/pkg/record"
)

// Uncovered returns the runs that belong to none of the configurations, which
// may have been made of fewer keys than a run has, or of its meta too.
func Uncovered(runs []*record.Run, configs []record.Fields) (uncovered []*record.Run) {
	if len(runs) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, fields := range configs {
		known[Key(fields)] = true
	}
	families := Partition(configs, Family)
next:
	for _, run := range runs {
		for _, family := range families {
			var projected record.Fields
			for _, field := range family[0] {
				projected.Set(field.Key, cmp.Or(run.Config.Get(field.Key), run.Meta.Get(field.Key)))
			}
			if len(projected) == len(family[0]) && known[Key(projected)] {
				continue next
			}
		}
		uncovered = append(uncovered, run)
	}
	return uncovered
}
