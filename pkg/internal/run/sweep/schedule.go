package sweep

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
)

// A Schedule chooses the values of a sweep. It either lists them, or describes a
// search for whole numbers over which a metric covers a target range.
type Schedule struct {
	// Values are run in rising order. If there are none, the sweep is a search.
	Values []float64
	// Min and Max bound the values.
	Min, Max int

	// Reference is where the search starts.
	Reference int
	// The search takes at most BracketSteps steps down and as many up, each by BracketFactor.
	BracketSteps  int
	BracketFactor float64
	// It steps down until the metric is within Tolerance of TargetMin, and up likewise to TargetMax.
	TargetMin, TargetMax, Tolerance float64
	// Points is the number of values that are then spread over the range that it found. It is 2 or more.
	Points int
}

// A measureFunc runs one value. It returns the metric that steers a search, or NaN if there is none.
type measureFunc func(value float64) (metric float64, err error)

// defaultSchedule returns the search that powersched's own sweep makes.
func defaultSchedule() Schedule {
	return Schedule{
		Min:           100,
		Max:           12000,
		Reference:     2000,
		BracketSteps:  2,
		BracketFactor: 2,
		TargetMin:     20,
		TargetMax:     100,
		Tolerance:     2,
		Points:        7,
	}
}

// AddValues adds a list such as "1,2,4.5" to Values.
func (s *Schedule) AddValues(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		value, ok := parse.Number(strings.TrimSpace(item))
		if !ok {
			return errors.New("want numbers with commas between them")
		}
		s.Values = append(s.Values, value)
	}
	return nil
}

func (s *Schedule) isSearch() bool {
	return len(s.Values) == 0
}

// check refuses a schedule that contradicts itself. Min and Max always bound a
// search, and boundsApply says whether they bound listed values too.
func (s *Schedule) check(boundsApply bool) error {
	switch {
	case s.Max < s.Min:
		return errors.New("--max-lambda is below --min-lambda")
	case s.BracketFactor <= 1:
		return errors.New("--bracket-factor must be above 1")
	case s.TargetMax < s.TargetMin:
		return errors.New("--target-occupancy-max is below --target-occupancy-min")
	case s.isSearch():
		return s.checkBounds(float64(s.Reference))
	case boundsApply:
		return s.checkBounds(s.Values...)
	}
	return nil
}

// checkBounds refuses a value outside Min and Max. Moving it inside would run something that was not asked for.
func (s *Schedule) checkBounds(values ...float64) error {
	for _, value := range values {
		if value < float64(s.Min) || value > float64(s.Max) {
			return fmt.Errorf("%g lies outside the limits %d to %d; change it, or --min-lambda or --max-lambda",
				value, s.Min, s.Max)
		}
	}
	return nil
}

// follow calls measure once for each value, and stops at its first error.
// It returns a warning for each target that a search missed.
func (s *Schedule) follow(measure measureFunc) (warnings []string, err error) {
	if s.isSearch() {
		return newSearch(s, measure).run()
	}

	sorted := slices.Sorted(slices.Values(s.Values))
	for _, value := range slices.Compact(sorted) {
		if _, err := measure(value); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
