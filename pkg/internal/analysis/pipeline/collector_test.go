package pipeline

import (
	"slices"
	"testing"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

func named(name string) record.Fields {
	return record.Fields{{Key: "name", Value: record.Text(name)}}
}

func runOf(name string, x float64) *record.Run {
	return &record.Run{Config: named(name), Metrics: record.Map[float64]{{Key: "t", Value: x}}}
}

func groupOf(name string, values ...float64) *record.Group {
	return &record.Group{Config: named(name), Values: record.Map[record.Series]{{Key: "t", Value: values}}}
}

func wantMeans(t *testing.T, stats []*record.Stat, want ...float64) {
	t.Helper()
	got := lists.Map(stats, func(s *record.Stat) float64 { return *s.Mean })
	if !slices.Equal(got, want) {
		t.Errorf("the means are %v, want %v", got, want)
	}
}

func TestRunsGroupsAndStatsAllBecomeStats(t *testing.T) {
	c := New(group.Options{})
	records := []record.Record{
		&record.Stat{Config: named("stat"), Metric: "t", Values: record.Series{1, 3}},
		groupOf("group", 10, 30),
		runOf("runs", 100),
		runOf("runs", 300),
	}
	for _, rec := range records {
		if !c.Add(rec) {
			t.Errorf("a %s was not taken", rec.Kind())
		}
	}

	stats, err := c.Stats(cv.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	wantMeans(t, stats, 2, 20, 200)
}

func TestProblemIsLeftToTheCaller(t *testing.T) {
	if New(group.Options{}).Take(ndjson.Item{Record: &record.Problem{}}) {
		t.Error("a problem was taken")
	}
}

func TestFailedRunOutlivesTheStreamsBuffer(t *testing.T) {
	c := New(group.Options{})
	reused := runOf("crashed", 1)
	reused.Status = record.StatusFailed
	if c.Take(ndjson.Item{Record: reused}) {
		t.Error("a failed run was taken")
	}

	reused.Config.Set("name", record.Text("next"))
	if len(c.Failed) != 1 || c.Failed[0].Config.Get("name").String() != "crashed" {
		t.Errorf("the failed runs are %+v", c.Failed)
	}
}

func TestOnlyNewGroupsHaveTheirFlagsTold(t *testing.T) {
	toldBefore := groupOf("group", 1)
	toldBefore.Flags = []record.Flag{{Message: "old"}}
	run := runOf("runs", 1)
	run.Flags = []record.Flag{{Message: "new"}}

	c := New(group.Options{})
	c.Add(toldBefore)
	c.Add(run)
	if _, err := c.Values(); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(c.Flags, run.Flags) {
		t.Errorf("the flags are %+v", c.Flags)
	}
}

func TestUnknownKeyIsAnError(t *testing.T) {
	c := New(group.Options{Also: []string{"host"}})
	c.Add(runOf("a", 1))
	if _, err := c.Stats(cv.Defaults()); err == nil {
		t.Error("grouping by a key that no run has gave no error")
	}
}

func TestStatsOfRunsAndGroups(t *testing.T) {
	stats, err := StatsOf([]*record.Run{runOf("a", 1), runOf("a", 2)}, []*record.Group{groupOf("b", 4, 6)})
	if err != nil {
		t.Fatal(err)
	}
	wantMeans(t, stats, 5, 1.5)
}
