package sweep

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// orderOf follows a schedule with a made-up metric, and returns the values in the order in which they ran.
func orderOf(t *testing.T, schedule Schedule, metric func(value float64) float64) (order []float64, warnings []string) {
	t.Helper()

	warnings, err := schedule.follow(func(value float64) (float64, error) {
		order = append(order, value)
		return metric(value), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return order, warnings
}

// fullAt returns an occupancy that rises in a straight line, and stays at 100 from the given value on.
func fullAt(saturation float64) func(float64) float64 {
	return func(value float64) float64 { return min(100, 100*value/saturation) }
}

func wantOrder(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("ran %v, want %v", got, want)
	}
}

func TestListedValuesRunOnceEachInRisingOrder(t *testing.T) {
	var schedule Schedule
	if err := schedule.AddValues("3, 0.5,3,1"); err != nil {
		t.Fatal(err)
	}
	order, _ := orderOf(t, schedule, fullAt(1))
	wantOrder(t, order, 0.5, 1, 3)

	if schedule.AddValues("1,,2") == nil {
		t.Error("an empty value is accepted")
	}
}

// The occupancy is 50 at 2000, 25 at 1000, 12.5 at 500 and 100 at 4000.
// Seven points from 500 to 4000 are then a factor of √2 apart.
func TestASearchBracketsTheTargetsAndFillsTheRange(t *testing.T) {
	order, warnings := orderOf(t, defaultSchedule(), fullAt(4000))
	wantOrder(t, order, 2000, 1000, 500, 4000, 707, 1414, 2828)
	if len(warnings) > 0 {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestASearchStaysInBoundsAndWarnsOfMissedTargets(t *testing.T) {
	schedule := defaultSchedule()
	schedule.Min = 1600
	schedule.Max = 2500
	schedule.Points = 3

	order, warnings := orderOf(t, schedule, fullAt(4000))
	wantOrder(t, order, 2000, 1600, 2500)

	want := []string{
		"came down only to 40, short of the target 20; raise --bracket-steps or lower --min-lambda",
		"rose only to 62.5, short of the target 100; raise --bracket-steps or --max-lambda",
	}
	if !slices.Equal(warnings, want) {
		t.Errorf("got %q, want %q", warnings, want)
	}
}

// Nine points from 1 to 8 round to 1, 1, 2, 2, 3, 4, 5, 6 and 8. The gap at 7 is all that is left to fill.
func TestANarrowRangeIsFilledUntilNoGapIsLeft(t *testing.T) {
	schedule := Schedule{Min: 1, Max: 8, Reference: 1, BracketSteps: 1, BracketFactor: 8, Points: 9}

	order, warnings := orderOf(t, schedule, func(float64) float64 { return math.NaN() })
	wantOrder(t, order, 1, 8, 2, 3, 4, 5, 6, 7)
	if len(warnings) > 0 {
		t.Errorf("a search without any metric warns %q", warnings)
	}
}

func TestASearchStopsAtItsFirstError(t *testing.T) {
	broken := errors.New("broken")

	for failing := 1; failing <= 7; failing++ {
		calls := 0
		schedule := defaultSchedule()
		_, err := schedule.follow(func(value float64) (float64, error) {
			calls++
			if calls == failing {
				return 0, broken
			}
			return fullAt(4000)(value), nil
		})

		if !errors.Is(err, broken) || calls != failing {
			t.Errorf("with an error in call %d, there were %d calls and the error %v", failing, calls, err)
		}
	}
}

func TestSearchesRunTheSameValuesAsPowersched(t *testing.T) {
	type reference struct {
		Cases []struct {
			Saturation float64
			Flags      json.RawMessage
			Order      []float64 `json:"run_order"`
		}
	}
	cases := fixture.JSON[reference](t, fixture.Shared(t, "sweep/schedule_cases.json")).Cases
	if len(cases) != 11 {
		t.Fatalf("got %d cases, want 11", len(cases))
	}

	for _, c := range cases {
		order, _ := orderOf(t, scheduleWith(t, c.Flags), fullAt(c.Saturation))
		wantOrder(t, order, c.Order...)
	}
}

// scheduleWith returns the default schedule, changed by a JSON object of powersched's flags.
func scheduleWith(t *testing.T, flags []byte) Schedule {
	t.Helper()

	schedule := defaultSchedule()
	fields := struct {
		Reference *int     `json:"reference_lambda"`
		Min       *int     `json:"min_lambda"`
		Max       *int     `json:"max_lambda"`
		Points    *int     `json:"num_points"`
		Steps     *int     `json:"bracket_steps"`
		Factor    *float64 `json:"bracket_factor"`
	}{
		Reference: &schedule.Reference,
		Min:       &schedule.Min,
		Max:       &schedule.Max,
		Points:    &schedule.Points,
		Steps:     &schedule.BracketSteps,
		Factor:    &schedule.BracketFactor,
	}

	decoder := json.NewDecoder(bytes.NewReader(flags))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&fields); err != nil {
		t.Fatalf("%s: %v", flags, err)
	}
	return schedule
}
