package sweep

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"bx/pkg/internal/base/fixture"
)

func TestSchedulesMatchUpstream(t *testing.T) {
	cases := fixture.JSON[struct {
		Cases []struct {
			Saturation float64
			Flags      json.RawMessage
			Order      []float64 `json:"run_order"`
		}
	}](t, fixture.Shared(t, "sweep/schedule_cases.json")).Cases
	if len(cases) != 11 {
		t.Fatalf("%d cases", len(cases))
	}
	for _, c := range cases {
		s := DefaultSchedule()
		flags := json.NewDecoder(bytes.NewReader(c.Flags))
		flags.DisallowUnknownFields()
		err := flags.Decode(&struct {
			Reference *int     `json:"reference_lambda"`
			Min       *int     `json:"min_lambda"`
			Max       *int     `json:"max_lambda"`
			Points    *int     `json:"num_points"`
			Steps     *int     `json:"bracket_steps"`
			Factor    *float64 `json:"bracket_factor"`
		}{&s.Reference, &s.Min, &s.Max, &s.Points, &s.BracketSteps, &s.BracketFactor})
		if err != nil {
			t.Fatalf("%s: %v", c.Flags, err)
		}
		var got []float64
		_, err = s.Follow(func(value float64) (float64, error) {
			got = append(got, value)
			return min(100, 100*value/c.Saturation), nil
		})
		if err != nil || !slices.Equal(got, c.Order) {
			t.Errorf("%s: ran %v, want %v", c.Flags, got, c.Order)
		}
	}
}
