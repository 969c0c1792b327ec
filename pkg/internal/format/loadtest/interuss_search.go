package loadtest

import (
	"fmt"
	"maps"
	"slices"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// A search is an InterUSS load that goes up and down to find the limit, so that a bad step does not end it.
type search struct {
	// good and bad are how many neighbouring loads it wants below the limit, and above it.
	good, bad int
	// reach is the largest difference between two loads that are neighbours.
	reach float64
	// hasOthers says that it also has criteria on where to measure the throughput.
	hasOthers bool
}

// parseSearch returns the search in the settings of a load, or nil if the load is a ramp.
func parseSearch(loadSettings jsondoc.Node) *search {
	settings := loadSettings.Get("user_search")
	if !settings.Exists() {
		return nil
	}

	wanted := settings.Get("search_completion_criteria")
	s := &search{reach: 1}
	s.good, _ = wanted.Get("consecutive_stable_user_counts").Int()
	s.bad, _ = wanted.Get("consecutive_unstable_user_counts").Int()
	if reach, ok := wanted.Get("adjacency_user_count").Float(); ok {
		s.reach = reach
	}
	s.hasOthers = wanted.First("max_throughput_adjacent_user_counts", "maximum_left_side_spacing").Exists()
	return s
}

// whyEnded says whether the recorded steps meet the search's criteria.
func (s *search) whyEnded(steps []recordedStep) string {
	if s.good <= 0 && s.bad <= 0 {
		return "it was a search for the peak throughput, whose criteria bx does not check"
	}

	// Of several steps at one load, the last counts.
	isGood := map[float64]bool{}
	for _, step := range steps {
		isGood[step.load] = step.outcome.Verdict == record.StepCompleted
	}
	loads := slices.Sorted(maps.Keys(isGood))

	var limit string
	var mostGood, mostBad int
	for i := 1; i < len(loads); i++ {
		below, above := loads[i-1], loads[i]
		if !isGood[below] || isGood[above] || above-below > s.reach {
			continue
		}

		limit = fmt.Sprintf("load %g is good, and load %g is bad", below, above)
		mostGood = max(mostGood, s.countAlike(loads, isGood, i-1, -1))
		mostBad = max(mostBad, s.countAlike(loads, isGood, i, +1))
	}

	switch {
	case mostGood < s.good || mostBad < s.bad:
		return "the search had not met its criteria: the test was stopped, or the report is an intermediate one"
	case s.hasOthers:
		return "the search met its own criteria for the limit: " + limit
	default:
		return "the search ended by its own criteria: " + limit
	}
}

// countAlike counts the neighbouring loads with the verdict of loads[from], going from there in one direction.
func (s *search) countAlike(loads []float64, isGood map[float64]bool, from, direction int) int {
	count := 1
	for i := from + direction; i >= 0 && i < len(loads); i += direction {
		distance := (loads[i] - loads[i-direction]) * float64(direction)
		if distance > s.reach || isGood[loads[i]] != isGood[loads[from]] {
			break
		}
		count++
	}
	return count
}
