package history

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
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

// A track is the samples of one metric in one unit.
type track struct {
	metric
	samples []sample
	// converted lists the other units that some samples came in.
	converted []string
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

// tracksOf sorts the values of some runs by their metric and unit.
func tracksOf(runs []*entry) []*track {
	type identity struct{ name, unit string }
	byIdentity := map[identity]*track{}
	ofList := map[*metricList][]*track{}

	var tracks []*track
	for _, e := range runs {
		if ofList[e.metrics] == nil {
			for _, m := range e.metrics.list {
				id := identity{name: m.name, unit: m.unit}
				if byIdentity[id] == nil {
					byIdentity[id] = &track{}
					tracks = append(tracks, byIdentity[id])
				}

				// What the newer runs say of a metric stands.
				m.better = cmp.Or(m.better, byIdentity[id].better)
				byIdentity[id].metric = m
				ofList[e.metrics] = append(ofList[e.metrics], byIdentity[id])
			}
		}

		for i, k := range ofList[e.metrics] {
			if e.point != nil {
				k.samples = append(k.samples, sample{entry: e, value: e.values[i]})
			}
		}
	}
	return tracks
}

// joinUnits joins the tracks of one metric whose unit changed, in the newer unit. They stay apart if the units cannot
// be converted, or if they were measured side by side, and so are two things under one name.
func joinUnits(tracks []*track) []*track {
	var joined []*track
	for _, older := range slices.Backward(tracks) {
		i := slices.IndexFunc(joined, func(newer *track) bool { return newer.continues(older) })
		if i < 0 {
			joined = append(joined, older)
		} else {
			joined[i].absorb(older)
		}
	}

	slices.Reverse(joined)
	return joined
}

func (k *track) continues(other *track) bool {
	if _, convertible := unit.Convert(1, other.unit, k.unit); !convertible {
		return false
	}

	own := map[*point]bool{}
	for _, s := range k.samples {
		own[s.point] = true
	}
	shared := lists.Filter(other.samples, func(s sample) bool { return own[s.point] })
	return 2*len(shared) <= min(len(k.samples), len(other.samples))
}

func (k *track) absorb(other *track) {
	for _, s := range other.samples {
		s.value, _ = unit.Convert(s.value, other.unit, k.unit) // continues has checked the units
		if !math.IsInf(s.value, 0) {
			k.samples = append(k.samples, s)
		}
	}
	slices.SortStableFunc(k.samples, func(a, b sample) int { return a.point.index - b.point.index })
	k.converted = append(k.converted, other.unit)
}

// numericSettingFlags finds a column of numbers, such as threads, that has the same few values at point after point.
// The medians of the other columns then pool unlike runs.
func numericSettingFlags(tracks []*track) []record.Flag {
	for _, k := range tracks {
		if len(tracks) < 2 || !k.inferred || k.unit != "" || unit.Better(k.name, "") != "" {
			continue
		}

		valueOf := map[*entry]string{}
		for _, s := range k.samples {
			valueOf[s.entry] = record.Number(s.value).String()
		}
		runs := lists.Map(k.samples, func(s sample) *entry { return s.entry })
		c := courseOf(runs, func(e *entry) string { return valueOf[e] })

		// Each value of a setting is at most of the points, or else they take turns, each as often as the others.
		isAtMostPoints := 2*c.shared > c.points && 4*c.visits >= 3*c.values*c.points
		if c.points >= minSegment && c.values > 1 && (isAtMostPoints || cycles(k.samples, c.values)) {
			fix := "bx-history --also " + phrase.ShellWord(k.name)
			message := fmt.Sprintf("%s looks like a setting, but being numeric is followed as a metric; "+
				"part the series by it with `%s`", k.name, fix)
			return []record.Flag{{Type: record.FlagMixed, Basis: record.BasisNumericSetting, Message: message, Fix: fix}}
		}
	}
	return nil
}

// cycles reports whether the samples repeat a round of so many values, several times.
func cycles(samples []sample, values int) bool {
	for i := values; i < len(samples); i++ {
		if samples[i].value != samples[i-values].value {
			return false
		}
	}
	return len(samples) >= minSegment*values
}

func (t *timeline) newSeries(own *setup, k *track) *series {
	s := &series{timeline: t, setup: own, samples: k.samples}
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
		Points:   []record.HistoryPoint{},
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

// flagIncomplete passes on the newest flag which says that a run's figures flatter it.
func (s *series) flagIncomplete() {
	for _, own := range slices.Backward(s.samples) {
		if flag := own.incomplete(s.Metric); flag != nil {
			s.Flags = append(s.Flags, *flag)
			return
		}
	}
}

// incomplete returns the run's flag which says that part of its work is missing from a metric, or nil.
func (e *entry) incomplete(metricName string) *record.Flag {
	if e.trouble == nil {
		return nil
	}
	for _, flag := range e.trouble.flags {
		if flag.Type == record.FlagIncomplete && (flag.Metric == "" || flag.Metric == metricName) {
			return &flag
		}
	}
	return nil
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
