package dataset_test

import (
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

func setupsOf(stats ...*record.Stat) []*dataset.Setup {
	setups, _ := dataset.Setups(stats)
	return setups
}

func describePoints(points []*dataset.Point) []string {
	return lists.Map(points, func(point *dataset.Point) string { return settings.Describe(point.Config) })
}

func TestASetupHoldsItsPointsInTheOrderOfTheAxis(t *testing.T) {
	setups := setupsOf(
		datasettest.Stat("n=10 model=b", "n", "time", 1),
		datasettest.Stat("n=2 model=b", "n", "time", 1),
		datasettest.Stat("n=2 model=a", "n", "time", 1),
		datasettest.Stat("model=b n=2", "n", "size", 1),
	)

	names := lists.Map(setups, func(setup *dataset.Setup) string { return setup.Name })
	datasettest.Equal(t, "names", names, "a", "b")
	datasettest.Equal(t, "points", describePoints(setups[1].Points), "model=b, n=2", "model=b, n=10")
	datasettest.Equal(t, "metrics", dataset.Metrics(setups[1].Points[0].Stats), "time", "size")
}

func TestJoinedStreamsAreKeptApart(t *testing.T) {
	stat := datasettest.Stat("n=1", "", "time", 1)

	points := dataset.Points(setupsOf(stat, stat, stat))
	datasettest.Equal(t, "points", describePoints(points), "n=1", "n=1, stream=2", "n=1, stream=3")
}

func TestTheUngradedRankLast(t *testing.T) {
	setups := []*dataset.Setup{{}, {Overall: &record.Overall{AvgCV: 4}}, {Overall: &record.Overall{AvgCV: 1}}}
	datasettest.Equal(t, "ranking", dataset.Ranked(setups), 2, 1, 0)
}

func TestPeersAreKnownByTheirRole(t *testing.T) {
	gpu := datasettest.WithRole("gpu", record.RolePeer, datasettest.Stat("gpu=0", "gpu", "time", 1))
	setups := setupsOf(gpu[0], datasettest.Stat("rank=0", "rank", "time", 1))

	datasettest.Equal(t, "gpu and rank", lists.Map(setups, (*dataset.Setup).HasPeers), true, false)
}

func TestCasesStandSideBySideByDefault(t *testing.T) {
	tests := []struct {
		name, role, axis, want string
		configs                []string
	}{
		{name: "two cases", role: record.RoleCase, configs: []string{"v=a", "v=b"}, want: "v"},
		{name: "another role", role: record.RolePhase, configs: []string{"v=a", "v=b"}},
		{name: "one case", role: record.RoleCase, configs: []string{"v=a n=1", "v=a n=2"}},
		{name: "a sweep", role: record.RoleCase, axis: "n", configs: []string{"v=a n=1", "v=b n=1"}},
		{name: "a setup without a case", role: record.RoleCase, configs: []string{"v=a", "v=b", "n=1"}},
	}
	for _, test := range tests {
		stats := lists.Map(test.configs, func(config string) *record.Stat {
			return datasettest.Stat(config, test.axis, "time", 1)
		})

		got := dataset.DefaultColumns(setupsOf(datasettest.WithRole("v", test.role, stats...)...))
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTheDisplayUnitSuitsTheMedian(t *testing.T) {
	stats := lists.Map([]float64{1, 20000, 30000}, func(ms float64) *record.Stat {
		return datasettest.Stat("", "", "time", ms)
	})

	units := []string{dataset.DisplayUnit(stats), dataset.DisplayUnit([]*record.Stat{{Unit: "ms"}})}
	datasettest.Equal(t, "with and without means", units, "s", "")
}

func TestThresholdsComeFromTheStats(t *testing.T) {
	datasettest.Equal(t, "stated", dataset.Thresholds([]*record.Stat{{}, {Thresholds: []float64{2, 4, 8}}}), 2, 4, 8)
	datasettest.Equal(t, "default", dataset.Thresholds(nil), 1, 3, 5)
}

// sparsePoints has no point for model a at 10 threads, and one without threads.
func sparsePoints() []*dataset.Point {
	return dataset.Points(setupsOf(
		datasettest.Stat("threads=10 model=b", "", "time", 1),
		datasettest.Stat("threads=2 model=b", "", "time", 2),
		datasettest.Stat("threads=2 model=a", "", "time", 3),
		datasettest.Stat("model=c", "", "size", 4),
	))
}

func TestAPivotPutsTheValuesOfAKeyAcross(t *testing.T) {
	pivot := dataset.NewPivot(sparsePoints(), "threads")

	values := lists.Map(pivot.Columns, func(column dataset.Column) string { return column.Value.String() })
	datasettest.Equal(t, "columns", values, "2", "10", "")
	datasettest.Equal(t, "rows", pivot.Labels().Names, "a", "b", "c")
	datasettest.Equal(t, "rows with 10 threads or none", pivot.RowsIn(pivot.Columns[1:]), 1, 2)
	datasettest.Equal(t, "columns of b", lists.Map(pivot.Rows[1].Points, pivot.ColumnOf), 0, 1)

	ten := pivot.Columns[1]
	if ten.Stat(0, "time") != nil || *ten.Stat(1, "time").Mean != 1 {
		t.Error("at 10 threads, a should have no time, and b a time of 1")
	}
}

func TestAPivotThatIsCutShortCoversWhatIsLeft(t *testing.T) {
	pivot := dataset.NewPivot(sparsePoints(), "threads")
	pivot.Rows = pivot.Rows[:2]
	datasettest.Equal(t, "metrics", pivot.Metrics(), "time")
	datasettest.Equal(t, "rows", pivot.RowsIn(pivot.Columns), 0, 1)

	pivot.Columns = pivot.Columns[:1]
	datasettest.Equal(t, "columns of b", lists.Map(pivot.Rows[1].Points, pivot.ColumnOf), 0, -1)
}

func TestAPivotWithoutAKeyHasARowForEachPoint(t *testing.T) {
	points := sparsePoints()
	pivot := dataset.NewPivot(points, "")
	datasettest.Equal(t, "points", pivot.Points(), points...)

	modelC := pivot.Rows[0]
	if modelC.Stat("time") != nil || *modelC.Stat("size").Mean != 4 || modelC.Runs() != 1 {
		t.Error("c should have no time, and a size of 4 from one run")
	}
}
