package group

import (
	"slices"

	"bx/pkg/internal/analysis/names"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// A label that is inferred loses its counter, and a length is rounded. They must have the same
// values when the user names them. Those depend on all the runs, so such a key stays hidden until
// the last run has come, and is then taken before anything is inferred.

// dependsOnAllRuns reports whether a key is a label or a length in the run's meta.
func dependsOnAllRuns(run *record.Run, key string) bool {
	if run.Inferred || !run.Config.Get(key).Absent() {
		return false
	}
	return isLabelOrLength(key, run.Roles.Get(key))
}

func isLabelOrLength(key, role string) bool {
	return role == record.RoleLength || (role != "" && names.IsLabel(key, role))
}

// takeChosen divides the buckets by the labels and lengths that the user has named.
func (in *inference) takeChosen() {
	for _, name := range lists.Distinct(in.options.chosenKeys()) {
		index := slices.IndexFunc(in.buckets, func(b *bucket) bool {
			return b.config.Get(name).Absent() && isLabelOrLength(name, b.roleOf(name))
		})
		if index < 0 || in.options.ignores(name) {
			continue
		}

		key := declaredKey{name: name, role: in.buckets[index].roleOf(name)}
		in.buckets = divide(in.buckets, key.chosenSource(in.buckets))
		in.chosenInMeta = append(in.chosenInMeta, name)
	}

	if len(in.chosenInMeta) > 0 && len(in.options.By) > 0 {
		for _, b := range in.buckets {
			b.config = ledBy(b.config, in.options.By)
		}
	}
	in.undivided = in.buckets
}

// chosenSource gives the values that inference would give. If that sees no setting in them, they stay as written.
func (k declaredKey) chosenSource(buckets []*bucket) keySource {
	if k.role == record.RoleLength {
		workloads := workloadsOf(buckets, k.name)
		if countValues(workloads) > 1 {
			return lengthSource(k.name, workloads)
		}
	} else if slices.ContainsFunc(buckets, k.divides) {
		return k.source(buckets)
	}
	return k.sourceWith(nil)
}

// countValues counts the different values that stand for the workloads.
func countValues(workloads map[*bucket][]workload) int {
	values := map[float64]bool{}
	for _, ofBucket := range workloads {
		for _, w := range ofBucket {
			values[w.value] = true
		}
	}
	return len(values)
}
