package dataset

import (
	"cmp"
	"math"
	"regexp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Series is a history, with the name that tells it from the others.
type Series struct {
	*record.History
	Name string
}

// NameSeries names histories by the settings and the metric in which they differ. It also returns what they all share.
func NameSeries(histories []*record.History) (all []*Series, shared record.Fields) {
	configs := lists.Map(histories, func(h *record.History) record.Fields { return h.Config })
	roles := settings.MergeRoles(histories, func(h *record.History) record.Roles { return h.Roles })
	labels, _ := settings.Concise(configs, roles)
	metrics := lists.Distinct(lists.Map(histories, func(h *record.History) string { return h.Metric }))

	for i, h := range histories {
		name := labels.Names[i]
		switch {
		case len(h.Config) == 0 || (len(labels.Keys) == 0 && len(metrics) > 1):
			name = h.Metric
		case len(metrics) > 1:
			name += ": " + h.Metric
		}
		all = append(all, &Series{History: h, Name: name})
	}
	return all, labels.Shared
}

var fullHash = regexp.MustCompile(`^[0-9a-f]{32,64}$`)

// PointName gives the name of a history's point, with a commit's hash cut as short as git cuts it.
func PointName(at record.Value) string {
	const shortHashLength = 7
	if fullHash.MatchString(at.String()) {
		return at.String()[:shortHashLength]
	}
	return at.String()
}

// A Level is a stretch of a series' points, from Start up to but not including End.
type Level struct {
	Start, End int
	Value      float64
}

// Levels returns the stretches between the changes. There are none if no changes were sought.
func (s *Series) Levels() []Level {
	if s.Level == nil {
		return nil
	}

	var levels []Level
	start := 0
	for _, change := range s.Changes {
		levels = append(levels, Level{Start: start, End: change.Index, Value: change.Before})
		start = change.Index
	}
	return append(levels, Level{Start: start, End: len(s.Points), Value: *s.Level})
}

// A Shift is a change of one series.
type Shift struct {
	record.Change
	Series *Series
}

// Size is the change in percent, without its sign. One from a level of 0 exceeds any other.
func (s Shift) Size() float64 {
	if s.Percent == nil {
		return math.Inf(1)
	}
	return math.Abs(*s.Percent)
}

// Shifts returns the changes of all the series that are firm, or else those that are not.
func Shifts(all []*Series, firm bool) []Shift {
	var shifts []Shift
	for _, s := range all {
		for _, change := range s.Changes {
			if change.Firm == firm {
				shifts = append(shifts, Shift{Change: change, Series: s})
			}
		}
	}
	return shifts
}

// Events gathers the shifts at each point, the newest point first. Within one, the worse come first, by their size.
func Events(shifts []Shift) [][]Shift {
	events := lists.Partition(shifts, func(s Shift) [2]string { return [2]string{s.Series.By, s.At.String()} })
	for _, event := range events {
		slices.SortStableFunc(event, CompareShifts)
	}

	slices.SortStableFunc(events, func(a, b []Shift) int {
		if a[0].Series.Order == record.OrderTime && b[0].Series.Order == record.OrderTime {
			if byTime := CompareTimes(b[0].Time, a[0].Time); byTime != 0 {
				return byTime
			}
		}
		return cmp.Compare(age(a), age(b))
	})
	return events
}

// CompareTimes orders two times as records hold them. One that is missing comes first.
func CompareTimes(a, b string) int {
	x, _ := parse.Time(a)
	y, _ := parse.Time(b)
	return x.Compare(y)
}

// age counts the points since an event, in the series that has the most of them.
func age(event []Shift) int {
	return slices.Max(lists.Map(event, func(s Shift) int { return len(s.Series.Points) - s.Index }))
}

// CompareShifts puts the worse first, and the largest first within each verdict.
func CompareShifts(a, b Shift) int {
	order := []string{record.Worse, record.Changed, record.Better}
	return cmp.Or(
		slices.Index(order, a.Verdict)-slices.Index(order, b.Verdict),
		cmp.Compare(b.Size(), a.Size()),
	)
}

// MostTelling orders series for a place that cannot show them all: those that keep a gate from passing, then those
// with firm changes, then those with tentative ones.
func MostTelling(all []*Series) []*Series {
	order := map[*Series]int{}
	add := func(s *Series) {
		if _, known := order[s]; !known {
			order[s] = len(order)
		}
	}

	for _, verdict := range []string{record.GateFail, record.GateInconclusive} {
		for _, s := range all {
			if s.Gate == verdict && s.Check != nil {
				add(s)
			}
		}
	}
	for _, firm := range []bool{true, false} {
		shifts := Shifts(all, firm)
		slices.SortStableFunc(shifts, CompareShifts)
		for _, shift := range shifts {
			add(shift.Series)
		}
	}
	for _, s := range all {
		add(s)
	}
	return slices.SortedFunc(slices.Values(all), func(a, b *Series) int { return order[a] - order[b] })
}

// GateOfHistories returns the worst verdict of the set's histories, or "" if no gate judged any.
// No gate passes if some of the input could not be read.
func (s *Set) GateOfHistories() string {
	verdicts := lists.Map(s.Histories, func(h *record.History) string { return h.Gate })
	passed := slices.Contains(verdicts, record.GatePass)
	switch {
	case slices.Contains(verdicts, record.GateFail):
		return record.GateFail
	case slices.Contains(verdicts, record.GateInconclusive), passed && len(s.Problems) > 0:
		return record.GateInconclusive
	case passed:
		return record.GatePass
	}
	return ""
}
