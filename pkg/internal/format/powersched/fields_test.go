package powersched

import (
	"slices"
	"testing"
)

const newestLine = "Episode 1: Agent Cost=€7, Savings=€2/€1, AvgWait=1.5h, P95Wait=n/ah, TailMeanWait=6.0h, " +
	"Lost=3, Dropped=4, NextYearsField=8, TimelineMaxQueue=9\n"

func TestNewFieldsAreExtraMetrics(t *testing.T) {
	found, err := testLog{text: newestLine, all: true}.tryRead(t)
	if err != nil {
		t.Fatal(err)
	}

	wants := map[string][]float64{
		"avg_wait":           {1.5},
		"tail_mean_wait":     {6},
		"lost":               {3},
		"dropped":            {4},
		"next_years_field":   {8},
		"p95_wait":           nil,
		"timeline_max_queue": nil,
	}
	for metric, want := range wants {
		if got := found.values(metric); !slices.Equal(got, want) {
			t.Errorf("%s is %v, want %v", metric, got, want)
		}
	}
}

func TestAScaleInTheNameIsTheAxisAndWeightsAreSettings(t *testing.T) {
	log := testLog{path: "replay_scale_0p25.log", text: "Weights: price=0.4, idle=0.6. sum=1.00\n" + newestLine}
	found, err := log.tryRead(t)
	if err != nil {
		t.Fatal(err)
	}

	run := found.runs[0]
	if run.Axis != "scale" || run.Config.Get("scale").String() != "0.25" || len(found.notes) > 0 {
		t.Errorf("the axis is %q in %v, with the notes %q", run.Axis, run.Config, found.notes)
	}
	if run.Meta.Get("idle_weight").String() != "0.6" || run.Roles.Get("idle_weight") != "setting" {
		t.Errorf("the meta is %v, with the roles %v", run.Meta, run.Roles)
	}
}
