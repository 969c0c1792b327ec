// Package sweep runs a command for a series of values, and reads its results as they come.
package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Schedule chooses the values: those given, or ones that bracket a target of the steering metric.
type Schedule struct {
	Values              []float64
	Reference, Min, Max int
	Points              int
	BracketSteps        int
	BracketFactor       float64
	// The search goes down until the metric is within Tolerance of TargetMin, and up likewise to TargetMax.
	TargetMin, TargetMax, Tolerance float64
}

// DefaultSchedule is powersched's.
func DefaultSchedule() Schedule {
	return Schedule{Reference: 2000, Min: 100, Max: 12000, Points: 7, BracketSteps: 2, BracketFactor: 2, TargetMin: 20, TargetMax: 100, Tolerance: 2}
}

// Check refuses a value outside the limits, instead of moving it. limited says whether they apply to given Values.
func (s *Schedule) Check(limited bool) error {
	switch {
	case s.Max < s.Min:
		return errors.New("--max-lambda is below --min-lambda")
	case s.BracketFactor <= 1:
		return errors.New("--bracket-factor must be above 1")
	case s.TargetMax < s.TargetMin:
		return errors.New("--target-occupancy-max is below --target-occupancy-min")
	}
	values := s.Values
	if len(values) == 0 {
		values, limited = []float64{float64(s.Reference)}, true
	}
	for _, value := range values {
		if limited && (value < float64(s.Min) || value > float64(s.Max)) {
			return fmt.Errorf("%g lies outside the limits %d to %d; change it, or --min-lambda or --max-lambda", value, s.Min, s.Max)
		}
	}
	return nil
}

// A search remembers what has been run, so that nothing is run twice.
type search struct {
	*Schedule
	run    func(value float64) (metric float64, err error)
	metric map[float64]float64
	err    error
}

// Follow calls run for each value in turn, until that returns an error. run
// returns the steering metric, NaN if there is none. Follow returns the warnings.
func (s *Schedule) Follow(run func(value float64) (metric float64, err error)) (warnings []string, err error) {
	q := &search{Schedule: s, run: run, metric: map[float64]float64{}}
	if len(s.Values) > 0 {
		for _, value := range slices.Sorted(slices.Values(s.Values)) {
			q.visit(value)
		}
		return nil, q.err
	}
	q.bracket(1/s.BracketFactor, func(metric float64) bool { return metric <= s.TargetMin+s.Tolerance })
	q.bracket(s.BracketFactor, func(metric float64) bool { return metric >= s.TargetMax-s.Tolerance })
	q.fill()
	return q.misses(), q.err
}

func (q *search) visit(value float64) float64 {
	if _, done := q.metric[value]; !done && q.err == nil {
		q.metric[value], q.err = q.run(value)
	}
	return q.metric[value]
}

func (q *search) visited() (values []float64) {
	for value := range q.metric {
		values = append(values, value)
	}
	slices.Sort(values)
	return values
}

func (q *search) bracket(factor float64, reached func(metric float64) bool) {
	x := float64(q.Reference)
	q.visit(x)
	for step := 0; step < q.BracketSteps && !reached(q.visit(x)); step++ {
		next := x * factor
		if factor < 1 {
			next = x / q.BracketFactor // dividing rounds as upstream does
		}
		if next = max(float64(q.Min), min(math.RoundToEven(next), float64(q.Max))); next == x {
			return
		}
		x = next
		q.visit(x)
	}
}

// fill spreads values geometrically between the extremes, and then halves the widest gaps.
func (q *search) fill() {
	values := q.visited()
	low, high, wanted := values[0], values[len(values)-1], max(q.Points, len(values))
	for i := range wanted {
		q.visit(math.RoundToEven(low * math.Pow(high/low, float64(i)/float64(wanted-1))))
	}
	for len(q.metric) < wanted && q.err == nil {
		values = q.visited()
		var gaps [][2]float64
		for i := 1; i < len(values); i++ {
			if values[i]-values[i-1] > 1 {
				gaps = append(gaps, [2]float64{values[i-1], values[i]})
			}
		}
		if len(gaps) == 0 {
			return
		}
		gap := slices.MaxFunc(gaps, func(a, b [2]float64) int { return cmp.Or(cmp.Compare(a[1]-a[0], b[1]-b[0]), cmp.Compare(a[0], b[0])) })
		middle := math.RoundToEven(math.Sqrt(gap[0] * gap[1]))
		if middle == gap[0] || middle == gap[1] {
			middle = math.Floor((gap[0] + gap[1]) / 2)
		}
		q.visit(middle)
	}
}

func (q *search) misses() (warnings []string) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, metric := range q.metric {
		if !math.IsNaN(metric) {
			low, high = min(low, metric), max(high, metric)
		}
	}
	if low > high {
		return nil
	}
	if low > q.TargetMin+q.Tolerance {
		warnings = append(warnings, fmt.Sprintf("came down only to %.4g, short of the target %g; raise --bracket-steps or lower --min-lambda", low, q.TargetMin))
	}
	if high < q.TargetMax-q.Tolerance {
		warnings = append(warnings, fmt.Sprintf("rose only to %.4g, short of the target %g; raise --bracket-steps or --max-lambda", high, q.TargetMax))
	}
	return warnings
}
