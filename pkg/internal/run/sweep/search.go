package sweep

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// A search finds the range of values over which a metric covers its targets, and then fills that range.
//
// It assumes that the metric rises with the value. It runs the same values in the
// same order as powersched's own sweep, and so rounds halves to even as Python does.
type search struct {
	*Schedule
	measure measureFunc
	// metrics holds the metric at each value that has been run, so that none is run twice.
	metrics map[float64]float64
}

func newSearch(schedule *Schedule, measure measureFunc) *search {
	return &search{Schedule: schedule, measure: measure, metrics: map[float64]float64{}}
}

// run carries out the search, and returns a warning for each target that it missed.
func (s *search) run() (warnings []string, err error) {
	if err := s.bracket(s.stepDown, s.reachesMin); err != nil {
		return nil, err
	}
	if err := s.bracket(s.stepUp, s.reachesMax); err != nil {
		return nil, err
	}
	if err := s.fill(); err != nil {
		return nil, err
	}
	return s.missedTargets(), nil
}

func (s *search) stepDown(value float64) float64 { return value / s.BracketFactor }
func (s *search) stepUp(value float64) float64   { return value * s.BracketFactor }

// A value that failed has NaN as its metric, and so reaches neither target.
func (s *search) reachesMin(metric float64) bool { return metric <= s.TargetMin+s.Tolerance }
func (s *search) reachesMax(metric float64) bool { return metric >= s.TargetMax-s.Tolerance }

// visit runs a value, unless it has been run already.
func (s *search) visit(value float64) error {
	if _, done := s.metrics[value]; done {
		return nil
	}

	metric, err := s.measure(value)
	s.metrics[value] = metric
	return err
}

// visited returns the values that have been run, in rising order.
func (s *search) visited() []float64 {
	return slices.Sorted(maps.Keys(s.metrics))
}

// bracket steps away from the reference until the metric reaches its target, or the steps run out.
func (s *search) bracket(step func(value float64) float64, reached func(metric float64) bool) error {
	value := float64(s.Reference)
	if err := s.visit(value); err != nil {
		return err
	}

	for range s.BracketSteps {
		if reached(s.metrics[value]) {
			break
		}

		// At a bound the value stays as it is, and visiting it again costs nothing.
		value = math.RoundToEven(step(value))
		value = max(float64(s.Min), min(value, float64(s.Max)))
		if err := s.visit(value); err != nil {
			return err
		}
	}
	return nil
}

// fill spreads values geometrically between the lowest and the highest that were run.
func (s *search) fill() error {
	values := s.visited()
	low := values[0]
	high := values[len(values)-1]
	wanted := max(s.Points, len(values))

	for i := range wanted {
		position := float64(i) / float64(wanted-1)
		value := math.RoundToEven(low * math.Pow(high/low, position))
		if err := s.visit(value); err != nil {
			return err
		}
	}

	// In a narrow range several of those round to the same number, which leaves too few.
	for len(s.metrics) < wanted {
		value, found := middleOfWidestGap(s.visited())
		if !found {
			break
		}
		if err := s.visit(value); err != nil {
			return err
		}
	}
	return nil
}

// middleOfWidestGap returns a whole number in the widest gap between sorted whole
// numbers, taking the highest of equal gaps. It returns false if there is no room for one.
func middleOfWidestGap(sorted []float64) (float64, bool) {
	var low, high float64
	for i := 1; i < len(sorted); i++ {
		if sorted[i]-sorted[i-1] >= high-low {
			low, high = sorted[i-1], sorted[i]
		}
	}
	if high-low <= 1 {
		return 0, false
	}

	middle := math.RoundToEven(math.Sqrt(low * high))
	if middle == low || middle == high {
		middle = math.Floor((low + high) / 2)
	}
	return middle, true
}

// missedTargets words each target that no value reached, to follow the metric's name.
func (s *search) missedTargets() []string {
	measured := slices.Collect(maps.Values(s.metrics))
	measured = slices.DeleteFunc(measured, math.IsNaN)
	if len(measured) == 0 {
		return nil
	}

	var warnings []string
	if lowest := slices.Min(measured); !s.reachesMin(lowest) {
		const text = "came down only to %.4g, short of the target %g; raise --bracket-steps or lower --min-lambda"
		warnings = append(warnings, fmt.Sprintf(text, lowest, s.TargetMin))
	}
	if highest := slices.Max(measured); !s.reachesMax(highest) {
		const text = "rose only to %.4g, short of the target %g; raise --bracket-steps or --max-lambda"
		warnings = append(warnings, fmt.Sprintf(text, highest, s.TargetMax))
	}
	return warnings
}
