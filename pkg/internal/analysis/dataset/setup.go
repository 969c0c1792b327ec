package dataset

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A Point is the stats of one configuration.
type Point struct {
	Config record.Fields
	// At is its value on the axis, and Note describes that.
	At    record.Value
	Note  string
	Stats []*record.Stat
	// N is the most runs that any metric has.
	N int
}

// Stat returns the stat of a metric, or nil.
func (p *Point) Stat(metric string) *record.Stat {
	for _, s := range p.Stats {
		if s.Metric == metric {
			return s
		}
	}
	return nil
}

// Heading names the point along its axis.
func (p *Point) Heading() string { return strings.TrimSuffix(p.At.String()+": "+p.Note, ": ") }

// A Setup is the configurations that differ only along their axis.
type Setup struct {
	// Config lacks the axis. Name tells the setup from the others.
	Config record.Fields
	Name   string
	Axis   string
	Points []*Point
	// Overall is nil if nothing is graded.
	Overall *record.Overall
}

// Points returns the points of all the setups.
func Points(setups []*Setup) (all []*Point) {
	for _, setup := range setups {
		all = append(all, setup.Points...)
	}
	return all
}

// StatsOf returns the stats of all the points.
func StatsOf(points []*Point) (all []*record.Stat) {
	for _, point := range points {
		all = append(all, point.Stats...)
	}
	return all
}

// Rows gathers the points that differ in the key alone, in natural order.
func Rows(points []*Point, key string) [][]*Point {
	rows := lists.Partition(points, func(p *Point) string { return settings.Key(p.Config, key) })
	slices.SortStableFunc(rows, func(a, b []*Point) int {
		return settings.Compare(a[0].Config.Without(key), b[0].Config.Without(key))
	})
	return rows
}

// Setups arranges stats in natural order. Where streams were joined, so that a
// metric of a configuration occurs again, the later one gets a key "stream".
func Setups(all []*record.Stat) ([]*Setup, settings.Labels) {
	var points []*Point
	index := map[string]*Point{}
	var key string
	for i, s := range all {
		if i == 0 || s.Axis != all[i-1].Axis || !slices.Equal(s.Config, all[i-1].Config) {
			key = s.Axis + "\x00" + settings.Key(s.Config)
		}
		fields, at := s.Config, key
		for stream := 2; index[at] != nil && index[at].Stat(s.Metric) != nil; stream++ {
			fields = append(s.Config.Without("stream"), record.Entry[record.Value]{Key: "stream", Value: record.Number(float64(stream))})
			at = s.Axis + "\x00" + settings.Key(fields)
		}
		point := index[at]
		if point == nil {
			point = &Point{Config: settings.AxisLast(fields, s.Axis), At: s.Config.Get(s.Axis), Note: s.AxisNote}
			index[at], points = point, append(points, point)
		}
		point.Stats, point.N = append(point.Stats, s), max(point.N, s.N)
	}
	slices.SortStableFunc(points, func(a, b *Point) int { return settings.Compare(a.Config, b.Config) })
	var setups []*Setup
	for _, same := range lists.Partition(points, func(p *Point) string { return p.Axis() + "\x00" + settings.Key(p.Config, p.Axis()) }) {
		setup := &Setup{Config: same[0].Config.Without(same[0].Axis()), Axis: same[0].Axis(), Points: same, Overall: same[0].Stats[0].Overall}
		slices.SortStableFunc(same, func(a, b *Point) int { return settings.CompareValues(a.At, b.At) })
		setups = append(setups, setup)
	}
	labels := settings.Label(lists.Map(setups, func(s *Setup) record.Fields { return s.Config }), nil)
	for i, setup := range setups {
		setup.Name = labels.Names[i]
	}
	return setups, labels
}

// Axis returns the key along which the point lies, or "".
func (p *Point) Axis() string {
	if p.At.Absent() {
		return ""
	}
	return p.Stats[0].Axis
}

// Ranked returns the indexes of the setups from the most repeatable to the least, the ungraded last.
func Ranked(setups []*Setup) []int {
	order := make([]int, len(setups))
	for i := range order {
		order[i] = i
	}
	score := func(i int) float64 {
		if setups[i].Overall == nil {
			return math.Inf(1)
		}
		return setups[i].Overall.AvgCV
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(score(a), score(b)) })
	return order
}

// Metrics returns the metrics' names in the order first seen.
func Metrics(all []*record.Stat) []string {
	var names []string
	seen := map[string]bool{}
	for _, s := range all {
		if !seen[s.Metric] {
			seen[s.Metric], names = true, append(names, s.Metric)
		}
	}
	return names
}

// DisplayUnit picks one unit for the means of stats that are shown together.
func DisplayUnit(same []*record.Stat) string {
	var sizes []float64
	for _, s := range same {
		if s.Mean != nil {
			if x, ok := unit.Convert(*s.Mean, s.Unit, same[0].Unit); ok && !math.IsNaN(x) {
				sizes = append(sizes, math.Abs(x))
			}
		}
	}
	if len(sizes) == 0 {
		return ""
	}
	return unit.ForDisplay(same[0].Unit, stats.Median(sizes))
}

// Thresholds returns the grade limits that the stats were made with.
func Thresholds(all []*record.Stat) []float64 {
	for _, s := range all {
		if len(s.Thresholds) == 3 {
			return s.Thresholds
		}
	}
	return []float64{1, 3, 5}
}

// DefaultColumns returns "case" where cases are compared and nothing is swept, and else "".
func DefaultColumns(setups []*Setup) string {
	cases := map[string]bool{}
	for _, setup := range setups {
		if setup.Axis != "" || setup.Config.Get("case").Absent() {
			return ""
		}
		cases[setup.Config.Get("case").String()] = true
	}
	if len(cases) < 2 {
		return ""
	}
	return "case"
}
