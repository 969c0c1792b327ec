package plot

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// This file finds the sweeps among the setups, and puts their points in order of load.

// sortByLoad moves the steps that offer all the load they can to the end of
// their sweep. A sweep runs such a step early, to learn which rates to try.
func sortByLoad(setups []*dataset.Setup) {
	for _, setup := range setups {
		if !slices.ContainsFunc(setup.Points, hasRate) {
			continue
		}

		paced := lists.Filter(setup.Points, isPaced)
		unlimited := lists.Filter(setup.Points, func(point *dataset.Point) bool { return !isPaced(point) })
		setup.Points = append(paced, unlimited...)
	}
}

// isPaced reports whether a step holds its load back. Step 0 has no rate, but it sends one request at a time.
func isPaced(point *dataset.Point) bool {
	step, _ := point.At.Float()
	return step == 0 || hasRate(point)
}

// hasRate reports whether a point's note gives a rate after the type of its step.
func hasRate(point *dataset.Point) bool {
	stat := point.Stats[0]
	typeKey := settings.KeyWithRole(stat.Roles, record.RoleAxisType)
	return typeKey != "" && point.Note != stat.Meta.Get(typeKey).String()
}

// valuesByLoad returns the values of the setups' axis. They are in natural
// order, but for those that [sortByLoad] has moved, which come last.
func valuesByLoad(setups []*dataset.Setup) []record.Value {
	var all []record.Value
	moved := map[string]bool{}
	for _, setup := range setups {
		for i, point := range setup.Points {
			all = append(all, point.At)
			if i > 0 && settings.CompareValues(point.At, setup.Points[i-1].At) < 0 {
				moved[point.At.String()] = true
			}
		}
	}

	values := settings.Distinct(all)
	first := lists.Filter(values, func(value record.Value) bool { return !moved[value.String()] })
	last := lists.Filter(values, func(value record.Value) bool { return moved[value.String()] })
	return append(first, last...)
}

// joinSweeps makes lines of setups that have one point each only because a key
// restates the axis, as a job named "c8" does a concurrency of 8.
func joinSweeps(setups []*dataset.Setup) []*dataset.Setup {
	points := dataset.Points(setups)
	if len(points) < 2 || len(points) > len(setups) || setups[0].Axis == "" {
		return setups
	}

	restating := settings.NewKeySet(restatingKeys(points, setups[0].Axis))
	stats := lists.Map(dataset.StatsOf(points), func(stat *record.Stat) *record.Stat {
		shorter := *stat
		shorter.Config = settings.Without(stat.Config, restating)
		return &shorter
	})

	joined, _ := dataset.Setups(stats)
	sortByLoad(joined)
	return joined
}

// restatingKeys returns the keys whose values only repeat those of the axis, or of some other key.
func restatingKeys(points []*dataset.Point, axis string) []string {
	configs := lists.Map(points, func(point *dataset.Point) record.Fields { return point.Config })
	roles := settings.MergeRoles(points, (*dataset.Point).Roles)

	concise, dependents := settings.Concise(configs, roles, axis)
	telling := lists.Set(append(dependentKeys(dependents), concise.Keys...))
	differing := settings.Differing(configs)
	return lists.Filter(differing, func(key string) bool { return !telling[key] })
}
