package dataset

import (
	"math"
	"slices"
	"unique"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A Point is the stats of one configuration. [Setups] makes them.
type Point struct {
	// Config has the axis as its last key.
	Config record.Fields
	// At is the point's value on its axis, and Note describes that value.
	At   record.Value
	Note string
	// Stats has one stat for each metric, and is never empty.
	Stats []*record.Stat
	// N is the most runs that any metric has.
	N int

	// These sum up the stats, which lie far apart in memory and are slow to go through.
	byMetric settings.IndexedMap[*record.Stat]
	roles    record.Roles
}

// add adds the stat of a metric that the point does not have yet.
func (p *Point) add(metric string, stat *record.Stat) {
	p.Stats = append(p.Stats, stat)
	p.N = max(p.N, stat.N)
	p.byMetric.Set(metric, stat)

	if !slices.Equal(p.roles, stat.Roles) {
		both := []record.Roles{p.roles, stat.Roles}
		p.roles = settings.MergeRoles(both, func(roles record.Roles) record.Roles { return roles })
	}
}

// Stat returns the stat of a metric, or nil.
func (p *Point) Stat(metric string) *record.Stat {
	return p.byMetric.Get(metric)
}

// Axis returns the key along which the point lies, or "".
func (p *Point) Axis() string {
	if p.At.Absent() {
		return ""
	}
	return p.Stats[0].Axis
}

// Roles returns the roles that any of the point's stats declares. The caller must not change them.
func (p *Point) Roles() record.Roles {
	return p.roles
}

// IsPeer reports whether the point is one of several that should perform alike,
// as the ranks of a job do, rather than a step of a sweep.
func (p *Point) IsPeer() bool {
	return p.Roles().Get(p.Axis()) == record.RolePeer
}

// IsSize reports whether the point's value on its axis is a number of bytes.
func (p *Point) IsSize() bool { return p.Stats[0].Roles.Get(p.Axis()) == record.RoleSize }

// Place spells the point's value on its axis, as in "16" or "4 MiB".
func (p *Point) Place() string { return settings.Spell(p.At, p.Stats[0].Roles.Get(p.Axis())) }

// streamKey is the config key that is added to tell joined streams apart.
const streamKey = "stream"

// gatherPoints makes a point of each configuration's stats, in natural order.
func gatherPoints(all []*record.Stat) []*Point {
	var points []*Point
	byIdentity := map[string]*Point{}

	var ownIdentity string
	for i, stat := range all {
		// The stats of one configuration mostly come together, so its identity is worked out once.
		if i == 0 || stat.Axis != all[i-1].Axis || !slices.Equal(stat.Config, all[i-1].Config) {
			ownIdentity = pointIdentity(stat.Config, stat.Axis)
		}

		// A metric that its point already has must come from a further stream.
		config, identity := stat.Config, ownIdentity
		for stream := 2; hasMetric(byIdentity[identity], stat.Metric); stream++ {
			config = stat.Config.Without(streamKey)
			config.Set(streamKey, record.Number(float64(stream)))
			identity = pointIdentity(config, stat.Axis)
		}

		point := byIdentity[identity]
		if point == nil {
			point = &Point{
				Config: settings.AxisLast(config, stat.Axis),
				At:     stat.Config.Get(stat.Axis),
				Note:   stat.AxisNote,
			}
			byIdentity[identity] = point
			points = append(points, point)
		}

		// All points share one copy of each name, which makes looking for it several times quicker.
		point.add(unique.Make(stat.Metric).Value(), stat)
	}

	slices.SortStableFunc(points, func(a, b *Point) int { return settings.Compare(a.Config, b.Config) })
	return points
}

// pointIdentity is equal for the stats that belong to one point.
func pointIdentity(config record.Fields, axis string) string {
	return axis + "\x00" + settings.Key(config)
}

func hasMetric(point *Point, metric string) bool {
	return point != nil && point.Stat(metric) != nil
}

// StatsOf returns the stats of all the points.
func StatsOf(points []*Point) []*record.Stat {
	return slices.Concat(lists.Map(points, func(point *Point) []*record.Stat { return point.Stats })...)
}

// RunCounts returns the number of runs of each point.
func RunCounts(points []*Point) []int {
	return lists.Map(points, func(point *Point) int { return point.N })
}

// Metrics returns the names of the stats' metrics, in the order first seen.
func Metrics(all []*record.Stat) []string {
	names := lists.Map(all, func(stat *record.Stat) string { return stat.Metric })
	return lists.Distinct(names)
}

// DisplayUnit picks one unit for stats of one metric that are shown together:
// the unit in which their median size reads best. It is "" if none has a mean.
func DisplayUnit(same []*record.Stat) string {
	var sizes []float64
	for _, stat := range same {
		if stat.Mean == nil {
			continue
		}

		mean, convertible := unit.Convert(*stat.Mean, stat.Unit, same[0].Unit)
		if convertible && !math.IsNaN(mean) {
			sizes = append(sizes, math.Abs(mean))
		}
	}

	if len(sizes) == 0 {
		return ""
	}
	return unit.ForDisplay(same[0].Unit, stats.Median(sizes))
}

// Thresholds returns the three CVs, in percent, at which the stats' grades fall
// to Good, Acceptable and Poor. If no stat states them, they are the defaults.
func Thresholds(all []*record.Stat) []float64 {
	defaults := []float64{1, 3, 5}
	for _, stat := range all {
		if len(stat.Thresholds) == len(defaults) {
			return stat.Thresholds
		}
	}
	return defaults
}

// IsDescriptive reports whether a stat is ungraded and has no direction, as a count of tokens.
// It tells what work was done and not how well, so its spread is no fault of the measurement.
func IsDescriptive(stat *record.Stat) bool {
	return stat.Ungraded && stat.Better == ""
}

// HasFlag reports whether any of the flags is of the given type.
func HasFlag(flags []record.Flag, flagType string) bool {
	return slices.ContainsFunc(flags, func(flag record.Flag) bool { return flag.Type == flagType })
}
