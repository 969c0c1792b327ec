package dataset

import (
	"cmp"
	"math"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// A Measure is a metric in one kind of unit. Two benchmarks may both have a
// "throughput", in MB/s and in ops/s, and those must never be compared.
type Measure struct {
	Metric string
	Unit   string
	// Better is record.Higher, record.Lower, or "" if that is unknown.
	Better string
}

// Measures returns what the points measure, the [Leading] metrics first. Of the
// rest, those without a direction come last, since they mostly describe the work and not how well it went.
// It also returns how many of them lead.
func Measures(points []*Point) (measures []Measure, leaders int) {
	all := StatsOf(points)

	byMetric := map[string][]Measure{}
	for _, stat := range all {
		known := byMetric[stat.Metric]
		isKnown := slices.ContainsFunc(known, func(m Measure) bool { return m.covers(stat) })
		if !isKnown && stat.Mean != nil {
			byMetric[stat.Metric] = append(known, Measure{Metric: stat.Metric, Unit: stat.Unit, Better: stat.Better})
		}
	}

	leading := Leading(all)
	for _, metric := range lists.Distinct(leading) {
		leaders += len(byMetric[metric])
	}

	var first, last []Measure
	for _, metric := range lists.Distinct(slices.Concat(leading, Metrics(all))) {
		for _, measure := range byMetric[metric] {
			if measure.Better != "" || slices.Contains(leading, metric) {
				first = append(first, measure)
			} else {
				last = append(last, measure)
			}
		}
	}
	return append(first, last...), leaders
}

func (m Measure) covers(stat *record.Stat) bool {
	_, convertible := unit.Convert(1, stat.Unit, m.Unit)
	return convertible && stat.Mean != nil
}

// Of returns the point's stat of the measure, which has a mean, or nil. The point may be nil.
func (m Measure) Of(point *Point) *record.Stat {
	if point == nil {
		return nil
	}

	stat := point.Stat(m.Metric)
	if stat == nil || !m.covers(stat) {
		return nil
	}
	return stat
}

// Mean returns the mean of a point that has the measure, in the measure's unit.
func (m Measure) Mean(point *Point) float64 {
	return m.meanOf(m.Of(point))
}

func (m Measure) meanOf(stat *record.Stat) float64 {
	mean, _ := unit.Convert(*stat.Mean, stat.Unit, m.Unit)
	return mean
}

// Noise returns the standard deviation of a point that has the measure, in the measure's unit. It is 0 for one run.
func (m Measure) Noise(point *Point) float64 {
	stat := m.Of(point)
	if stat.Std == nil {
		return 0
	}

	std, _ := unit.Convert(*stat.Std, stat.Unit, m.Unit)
	return std
}

// AreClose reports whether two points' means lie within the standard deviation of either.
// It is no test. It only keeps a report from making much of a difference that is plainly noise.
func (m Measure) AreClose(a, b *Point) bool {
	return math.Abs(m.Mean(a)-m.Mean(b)) <= max(m.Noise(a), m.Noise(b))
}

// IsConstant reports whether all the points have the measure, with one value in every run.
func (m Measure) IsConstant(points []*Point) bool {
	return !slices.ContainsFunc(points, func(point *Point) bool {
		return m.Of(point) == nil || m.Noise(point) > 0 || m.Mean(point) != m.Mean(points[0])
	})
}

// Having returns the points that have the measure.
func (m Measure) Having(points []*Point) []*Point {
	return lists.Filter(points, func(point *Point) bool { return m.Of(point) != nil })
}

// BestFirst sorts the points that have the measure by their means. If it has no direction, the lowest is first.
func (m Measure) BestFirst(points []*Point) []*Point {
	having := m.Having(points)

	// Finding a mean costs far more than comparing two, so each is found once.
	means := lists.Map(having, m.Mean)
	order := lists.Indexes(having)
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(m.compare(means[a], means[b]), a-b) })
	return lists.Map(order, func(i int) *Point { return having[i] })
}

// compare orders means from the best to the worst.
func (m Measure) compare(a, b float64) int {
	if m.Better == record.Higher {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

// BestTwo returns the first two points of [Measure.BestFirst], or as many as there are, without sorting the rest.
func (m Measure) BestTwo(points []*Point) []*Point {
	var best, next *Point
	var bestMean, nextMean float64
	for _, point := range points {
		stat := m.Of(point)
		if stat == nil {
			continue
		}

		mean := m.meanOf(stat)
		switch {
		case best == nil || m.compare(mean, bestMean) < 0:
			next, nextMean = best, bestMean
			best, bestMean = point, mean
		case next == nil || m.compare(mean, nextMean) < 0:
			next, nextMean = point, mean
		}
	}
	return m.Having([]*Point{best, next})
}

// SoleBest returns the point whose mean is better than that of every other. It is
// nil if the best are close, if there is no other, or if the measure has no direction.
func (m Measure) SoleBest(points []*Point) *Point {
	sorted := m.BestTwo(points)
	if m.Better == "" || len(sorted) < 2 || m.AreClose(sorted[0], sorted[1]) {
		return nil
	}
	return sorted[0]
}

// Beats reports whether both points have the measure, and the first is the better by more than the noise.
func (m Measure) Beats(a, b *Point) bool {
	return m.SoleBest([]*Point{a, b}) == a
}

// A Standing is how one column of a pivot fares against the others in the same rows.
type Standing struct {
	Column Column
	// Rows counts those that it shares with another column, and Wins those in which it is best beyond the noise.
	Rows int
	Wins int
	// Draws counts those in which the best two are close.
	Draws int
	// Leads hold how far it is from the next best in each win, in percent of that. A lead over 0 is left out.
	Leads []float64
}

// Standings returns the standing of each column in a measure, the most wins first.
func (p *Pivot) Standings(m Measure) []Standing {
	standings := lists.Map(p.Columns, func(column Column) Standing { return Standing{Column: column} })
	for _, row := range p.Rows {
		sorted := m.BestFirst(row.Points)
		if len(sorted) < 2 {
			continue
		}

		isDraw := m.AreClose(sorted[0], sorted[1])
		for _, point := range sorted {
			standing := &standings[p.ColumnOf(point)]
			standing.Rows++
			if isDraw {
				standing.Draws++
			}
		}
		if !isDraw && m.Better != "" {
			standings[p.ColumnOf(sorted[0])].addWin(m.Mean(sorted[0]), m.Mean(sorted[1]))
		}
	}

	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Wins, a.Wins) })
	return standings
}

func (s *Standing) addWin(best, next float64) {
	s.Wins++
	if next != 0 {
		s.Leads = append(s.Leads, 100*math.Abs((best-next)/next))
	}
}
