package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// A series is a history while it is being made.
type series struct {
	record.History
	timeline *timeline
	setup    *setup
	// samples holds the values of the runs that have a point, and atPoint those of each of Points.
	samples []sample
	atPoint [][]sample
}

// A sample is one run's value of a metric.
type sample struct {
	*entry
	value float64
}

// series returns a series for each metric of each configuration.
func (t *timeline) series() []*series {
	var all []*series
	for _, own := range t.setups() {
		tracks := tracksOf(own.runs)
		mixed := numericSettingFlags(tracks)

		for _, sameName := range lists.Partition(tracks, func(k *track) string { return k.name }) {
			joined := joinUnits(sameName)
			for _, k := range joined {
				s := t.newSeries(own, k)
				s.Flags = append(s.Flags, mixed...)
				if len(joined) > 1 {
					s.Config.Set("unit", record.Text(cmp.Or(k.unit, "none")))
				}
				all = append(all, s)
			}
		}
	}

	t.markEnded(all)
	return all
}

func (t *timeline) newSeries(own *setup, k *track) *series {
	mostPoints := min(len(k.samples), len(t.points))
	s := &series{timeline: t, setup: own, samples: k.samples, atPoint: make([][]sample, 0, mostPoints)}
	s.History = record.History{
		Config:   slices.Clone(own.config),
		Metric:   k.name,
		Unit:     k.unit,
		Better:   k.better,
		Ungraded: k.ungraded,
		By:       t.by,
		Order:    t.order,
		Changes:  []record.Change{},
		Flags:    slices.Clone(t.flags),
		Points:   make([]record.HistoryPoint, 0, mostPoints),
	}
	for _, field := range s.Config {
		if role := t.roles[field.Key]; role != "" {
			s.Roles.Set(field.Key, role)
		}
	}

	for start, end := 0, 0; start < len(s.samples); start = end {
		for end < len(s.samples) && s.samples[end].point == s.samples[start].point {
			end++
		}
		s.addPoint(oneForEachRun(s.samples[start:end]))
	}

	if len(k.converted) > 0 {
		message := fmt.Sprintf("values in %s were converted to %s", strings.Join(k.converted, " and "), k.unit)
		s.Flags = append(s.Flags, record.Flag{Type: record.FlagInferred, Message: message})
	}
	s.flagIncomplete()
	s.flagBursts()
	return s
}

func (s *series) addPoint(samples []sample) {
	p := samples[0].point
	s.atPoint = append(s.atPoint, samples)
	s.Points = append(s.Points, record.HistoryPoint{At: p.at, Time: p.time, Value: medianOf(samples), N: len(samples)})
}

// oneForEachRun gives the records that name the same run their mean, so that a copy of a file counts once.
// The result has the oldest run first.
func oneForEachRun(samples []sample) []sample {
	if len(samples) == 1 {
		return samples
	}

	type identity struct {
		run     string
		unnamed *entry
	}
	runs := lists.Partition(samples, func(s sample) identity {
		if s.run == "" {
			return identity{unnamed: s.entry}
		}
		return identity{run: s.run}
	})

	means := lists.Map(runs, func(same []sample) sample {
		return sample{entry: same[0].entry, value: stats.Mean(valuesOf(same))}
	})
	slices.SortStableFunc(means, compareSamples)
	return means
}

func compareSamples(a, b sample) int {
	return cmp.Or(cmp.Compare(a.micros, b.micros), natural.Compare(a.source, b.source))
}

func valuesOf(samples []sample) []float64 {
	return lists.Map(samples, func(s sample) float64 { return s.value })
}

func medianOf(samples []sample) float64 {
	if len(samples) == 1 {
		return samples[0].value
	}
	return stats.Median(valuesOf(samples))
}

// markEnded marks the series that lack the newest point.
func (t *timeline) markEnded(all []*series) {
	longest := 0
	for _, s := range all {
		longest = max(longest, len(s.Points))
	}

	// Where each benchmark has moments of its own, only one can have the very last. The others have ended if half
	// their usual interval has passed.
	hasOwnMoments := t.by == record.ByRun && t.order == record.OrderTime && 2*len(t.points) > 3*longest
	for _, s := range all {
		if len(s.Points) == 0 {
			continue
		}

		last, newest := s.pointAt(len(s.Points)-1), t.newest()
		s.Ended = last != newest
		if s.Ended && hasOwnMoments {
			s.Ended = float64(newest.micros-last.micros) > s.usualInterval()/2
		}
	}
}

func (t *timeline) newest() *point { return t.points[len(t.points)-1] }

func (s *series) pointAt(index int) *point { return s.atPoint[index][0].point }

// usualInterval returns the median time between two points, in microseconds. It is 0 for a single point.
func (s *series) usualInterval() float64 {
	var intervals []float64
	for i := 1; i < len(s.Points); i++ {
		intervals = append(intervals, float64(s.pointAt(i).micros-s.pointAt(i-1).micros))
	}
	if len(intervals) == 0 {
		return 0
	}
	return stats.Median(intervals)
}
