package dataset

import (
	"cmp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Families parts points into those that can share a table: they have the same
// kind of settings, and some metric in common. The largest family comes first.
func Families(points []*Point) [][]*Point {
	var families [][]*Point
	for _, sameKeys := range lists.Partition(points, ownKeys) {
		families = append(families, byMetrics(sameKeys)...)
	}

	for _, family := range families {
		if family[0].IsPeer() {
			sortPeers(family)
		}
	}

	slices.SortStableFunc(families, func(a, b []*Point) int { return cmp.Compare(len(b), len(a)) })
	return families
}

// sortPeers keeps the peers that ran together next to each other, wherever they were placed.
func sortPeers(peers []*Point) {
	roles := settings.MergeRoles(peers, (*Point).Roles)
	unplaced := func(peer *Point) record.Fields {
		return settings.WithoutRole(peer.Config, roles, record.RolePlacement)
	}
	slices.SortStableFunc(peers, func(a, b *Point) int { return settings.Compare(unplaced(a), unplaced(b)) })
}

// ownKeys leaves out the keys that bx-group adds, since it may add them to only some of the points.
func ownKeys(point *Point) string {
	roles := settings.Indexed(point.Roles())
	isAdded := func(field record.Entry[record.Value]) bool {
		role := roles.Get(field.Key)
		return role == record.RoleFromName || role == record.RoleSetting
	}
	return settings.Family(slices.DeleteFunc(slices.Clone(point.Config), isAdded))
}

// byMetrics puts each point with the earlier ones that have one of its metrics.
func byMetrics(points []*Point) [][]*Point {
	firstWith := map[string]*Point{}
	return lists.Partition(points, func(point *Point) *Point {
		first := point
		for _, stat := range slices.Backward(point.Stats) {
			first = cmp.Or(firstWith[stat.Metric], first)
		}
		for _, stat := range point.Stats {
			firstWith[stat.Metric] = cmp.Or(firstWith[stat.Metric], first)
		}
		return first
	})
}

// IsMixed reports whether the point's runs may be of different setups, so that its figures mean little.
func (p *Point) IsMixed() bool {
	return slices.ContainsFunc(p.Stats, func(stat *record.Stat) bool { return HasFlag(stat.Flags, record.FlagMixed) })
}

// maxSideBySide is the most values of a key that stand side by side unless the user asks for it.
const maxSideBySide = 10

// A key goes across a table only if at least this share of the cells is then filled.
// The user's own cases are worth comparing even where few were measured alike.
const (
	minFill        = 0.75
	minFillOfCases = 0.25
	minFillOfAxis  = 0.6
)

// KeyAcross chooses which of the keys that tell a family's points apart goes across
// its tables, or returns "". It prefers a key that names things to compare, and then the axis.
func KeyAcross(points []*Point, keys []string) string {
	if len(keys) < 2 || points[0].IsPeer() {
		return ""
	}

	roles := settings.MergeRoles(points, (*Point).Roles)
	table := tableOf(points)
	caseKey := settings.KeyWithRole(roles, record.RoleCase)
	if slices.Contains(keys, caseKey) && fills(table, len(points), caseKey, minFillOfCases) {
		return caseKey
	}

	// Producers write the general settings first, and what was varied last.
	roleOf := settings.Indexed(roles)
	for _, key := range slices.Backward(keys) {
		needed := minFill
		if roleOf.Get(key) == record.RoleFromName {
			needed = minFillOfCases
		}
		if holdsWords(table, key) && fills(table, len(points), key, needed) && suitsHeadings(points, key, roles) {
			return key
		}
	}

	return AxisAcross(points, keys)
}

// AxisAcross returns the points' axis if it suits the top of a table, and otherwise "".
func AxisAcross(points []*Point, keys []string) string {
	// A note says what a point is, and one column could not hold several.
	hasNotes := slices.ContainsFunc(points, func(point *Point) bool { return point.Note != "" })

	axis := points[0].Axis()
	if !hasNotes && slices.Contains(keys, axis) && fills(tableOf(points), len(points), axis, minFillOfAxis) {
		return axis
	}
	return ""
}

func tableOf(points []*Point) *settings.Table {
	return settings.NewTable(lists.Map(points, func(point *Point) record.Fields { return point.Config }))
}

func holdsWords(table *settings.Table, key string) bool {
	return !slices.ContainsFunc(table.Values(key), func(value record.Value) bool {
		_, isNumber := value.Float()
		return isNumber
	})
}

// maxHeadingLength is the longest value that leaves room in a table for another like it.
const maxHeadingLength = 52

// suitsHeadings reports whether a key's values are short enough to stand side by side.
func suitsHeadings(points []*Point, key string, roles record.Roles) bool {
	configs := lists.Map(points, func(point *Point) record.Fields {
		return record.Fields{{Key: key, Value: point.Config.Get(key)}}
	})
	return !slices.ContainsFunc(settings.Label(configs, roles).Short, func(own record.Fields) bool {
		return len(own.Get(key).String()) > maxHeadingLength
	})
}

// fills reports whether a key has few values, and whether so many points fill enough of a table with those across.
func fills(table *settings.Table, points int, key string, share float64) bool {
	columns := len(table.Texts(key))
	if columns > maxSideBySide {
		return false
	}

	rows := table.CountWithout(key)
	sharesRows := rows < points
	return sharesRows && float64(points) >= share*float64(rows*columns)
}
