package html

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/plot"
	"bx/pkg/record"
)

func TestEachRowHasItsSettingsFilesAndNotes(t *testing.T) {
	d := newDashboard(plot.Arrange(setOf(t, sampleStats...), "").Points, nil)
	textAt := func(index int) string { return d.Texts[index] }

	var got []string
	for _, r := range d.Rows {
		var values []string
		for _, setting := range d.Configs[r.Config].Settings {
			values = append(values, d.Keys[setting[0]].Values[setting[1]].Text)
		}

		files := lists.Map(r.Files, textAt)
		notes := lists.Map(r.Notes, textAt)
		got = append(got, fmt.Sprintf("%v %s %s %v %v", values, r.Metric, r.Shown, files, notes))
	}

	slices.Sort(got)
	want := []string{
		"[h </script><b>] time – [y] [note: odd]",
		"[h a] time 2.00 ms [x y] []",
		"[h a] twice 4.00 [] []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConfigsKeepTheirValuesWhenTheseRepeatOutOfOrder(t *testing.T) {
	var points []*dataset.Point
	for _, threads := range []float64{8, 1, 8, 2} {
		point := &dataset.Point{Stats: []*record.Stat{{}}}
		point.Config.Set("threads", record.Number(threads))
		points = append(points, point)
	}
	d := newDashboard(points, nil)

	values := lists.Map(d.Keys[0].Values, func(v value) string { return v.Text })
	indexes := lists.Map(d.Configs, func(c config) int { return c.Settings[0][1] })
	if !slices.Equal(values, []string{"1", "2", "8"}) || !slices.Equal(indexes, []int{2, 0, 2, 1}) {
		t.Errorf("the values are %q, and the configurations have %v", values, indexes)
	}
}

func TestUnitsAreSizedInSecondsAndBytes(t *testing.T) {
	tests := map[string]unitSize{
		"":        {Size: 1},
		"ms":      {Base: "s", Size: 0.001, Kind: "s"},
		"ns/op":   {Base: "s/op", Size: 1e-9, Kind: "s"},
		"KiB/s":   {Base: "B/s", Size: 1024, Kind: "B/s"},
		"ops/ms":  {Base: "ops/s", Size: 1000, Kind: "ops/s"},
		"widgets": {Base: "widgets", Size: 1, Kind: "widgets"},
	}
	for name, want := range tests {
		got := sizeOfUnit(name)
		sizeFits := math.Abs(got.Size/want.Size-1) < 1e-12
		if got.Base != want.Base || got.Kind != want.Kind || !sizeFits {
			t.Errorf("%q: got %+v, want %+v", name, got, want)
		}
	}
}

func TestFlagsMarkTheRightRunsAmongRepeatsInOneFile(t *testing.T) {
	stat := &record.Stat{
		Unit:   "s",
		Values: record.Series{0.012, 0.01, 0.05, 0.0105},
		Runs:   slices.Repeat([]record.RunRef{{Run: "r", Source: "a.txt"}}, 4),
		Flags: []record.Flag{
			{Type: record.FlagWarmup, Run: "r", Source: "a.txt"},
			{Type: record.FlagOutlier, Run: "r", Source: "a.txt"},
			// These name every run, and none.
			{Type: record.FlagErrors, Run: "r", Source: "a.txt"},
			{Type: record.FlagDrift},
		},
	}
	d := newDashboard(nil, nil)

	got := lists.Map(d.listRuns(stat, "ms"), func(r run) string { return fmt.Sprint(r.Value, r.Flags) })
	want := []string{"12 ms[warmup]", "10 ms[]", "50 ms[outlier]", "10.5 ms[]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADroppedValueIsNotedInTheUnitOfItsRow(t *testing.T) {
	stat := &record.Stat{Unit: "s", Dropped: []record.Dropped{{Source: "a.json", Value: 0.5, Reason: "--drop-first 1"}}}

	want := []string{"Left out by --drop-first 1: 500 ms in a.json"}
	if got := notesOn(stat, "ms"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
