package dataset

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Setup is the configurations that differ only along their axis, such as one
// model at each concurrency. A configuration without an axis is a setup of its own.
type Setup struct {
	// Config lacks the axis.
	Config record.Fields
	// Name tells the setup from the others.
	Name string
	Axis string
	// Points are in the order of the axis. There is at least one.
	Points []*Point
	// Overall is nil if nothing is graded.
	Overall *record.Overall
}

// Setups arranges stats in natural order, and labels the setups. Where streams
// were joined, so that a metric of a configuration occurs again, the later one
// gets a key "stream".
func Setups(all []*record.Stat) ([]*Setup, settings.Labels) {
	parts := lists.Partition(gatherPoints(all), func(point *Point) string {
		return point.Axis() + "\x00" + settings.Key(point.Config, point.Axis())
	})
	setups := lists.Map(parts, newSetup)

	labels := LabelSetups(setups)
	for i, setup := range setups {
		setup.Name = labels.Names[i]
	}
	return setups, labels
}

func newSetup(points []*Point) *Setup {
	first := points[0]
	slices.SortStableFunc(points, func(a, b *Point) int { return settings.CompareValues(a.At, b.At) })

	return &Setup{
		Config:  first.Config.Without(first.Axis()),
		Axis:    first.Axis(),
		Points:  points,
		Overall: first.Stats[0].Overall,
	}
}

// Roles returns the roles that any of the setup's stats declares.
func (s *Setup) Roles() record.Roles {
	return settings.MergeRoles(s.Points, (*Point).Roles)
}

// HasPeers reports whether the setup's points are peers, and not a sweep.
func (s *Setup) HasPeers() bool {
	return s.Points[0].IsPeer()
}

// LabelSetups names the setups by what tells them apart.
func LabelSetups(setups []*Setup) settings.Labels {
	configs := lists.Map(setups, func(setup *Setup) record.Fields { return setup.Config })
	roles := settings.MergeRoles(setups, (*Setup).Roles)
	return settings.Label(configs, roles)
}

// Points returns the points of all the setups.
func Points(setups []*Setup) []*Point {
	var all []*Point
	for _, setup := range setups {
		all = append(all, setup.Points...)
	}
	return all
}

// Ranked returns the indexes of the setups from the most repeatable to the least, the ungraded last.
func Ranked(setups []*Setup) []int {
	order := lists.Indexes(setups)
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(setups[a].averageCV(), setups[b].averageCV())
	})
	return order
}

// averageCV is infinite for a setup without a grade, so that it ranks last.
func (s *Setup) averageCV() float64 {
	if s.Overall == nil {
		return math.Inf(1)
	}
	return s.Overall.AvgCV
}

// DefaultColumns returns the key whose values stand side by side when the user
// names none, or "". That is the key with [record.RoleCase], provided that every
// setup has it, that there are several cases, and that nothing is swept.
func DefaultColumns(setups []*Setup) string {
	roles := settings.MergeRoles(setups, (*Setup).Roles)
	key := settings.KeyWithRole(roles, record.RoleCase)
	if key == "" {
		return ""
	}

	cases := map[string]bool{}
	for _, setup := range setups {
		value := setup.Config.Get(key)
		if setup.Axis != "" || value.Absent() {
			return ""
		}
		cases[value.String()] = true
	}

	if len(cases) < 2 {
		return ""
	}
	return key
}
