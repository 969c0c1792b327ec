package cv

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/record"
)

// dropValues removes the missing values, and those that the user asked to leave out.
func (s summary) dropValues() {
	// A run that lacks the metric still counts among the first, so both go in one pass.
	count := s.options.DropFirst
	if count > 0 || slices.ContainsFunc(s.Values, math.IsNaN) {
		why := dropReason{option: fmt.Sprintf("--drop-first %d", count)}
		if !s.Ordered {
			why.note = "in the order listed, as the order of the runs is not known"
		}
		s.dropWhere(why, func(index int) bool { return index < count })
	}

	if s.options.DropOutliers && len(s.Values) > 0 {
		found, ok := findOutlier(s.Values, logsIfPositive(s.Values))
		if ok {
			s.dropWhere(dropReason{option: "--drop-outliers"}, func(index int) bool { return index == found.index })
		}
	}
}

// A dropReason is the option that leaves values out, and any doubt about which values it chose.
type dropReason struct {
	option string
	note   string
}

func (r dropReason) String() string {
	if r.note == "" {
		return r.option
	}
	return r.option + ", " + r.note
}

// dropWhere moves the chosen values to Dropped, and removes the missing ones.
// It makes new lists, because the stats of one group share theirs.
func (s summary) dropWhere(why dropReason, chosen func(index int) bool) {
	var values record.Series
	var runs []record.RunRef
	for i, x := range s.Values {
		if math.IsNaN(x) {
			continue
		}

		run := s.runAt(i)
		if chosen(i) {
			s.Dropped = append(s.Dropped, record.Dropped{
				Run:    run.Run,
				Source: run.Source,
				Value:  x,
				Reason: why.String(),
				Option: why.option,
				Note:   why.note,
			})
			continue
		}

		values = append(values, x)
		if s.Runs != nil {
			runs = append(runs, run)
		}
	}

	s.Values = values
	s.Runs = runs
}
