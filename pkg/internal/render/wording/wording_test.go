package wording

import (
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

func TestVersusNamesBothSides(t *testing.T) {
	diff := func(by, other string) *record.Diff {
		return &record.Diff{By: by, Base: record.Text("old"), Case: record.Text(other)}
	}
	comparisons := [][]*record.Diff{
		{diff("build", "new")},
		{diff("build", "")},
		{diff("input", "new")},
		{diff("build", "new"), diff("build", "newer")},
	}

	datasettest.Equal(t, "phrases", lists.Map(comparisons, Versus),
		"build new against old", "build none against old", "new against old", "Each build against old")
}

func TestModelsHaveNames(t *testing.T) {
	fits := []*record.Fit{{Model: record.ModelUSL}, {Degree: 1}, {Degree: 2}, {Degree: 3}, {Degree: 4}}
	datasettest.Equal(t, "names", lists.Map(fits, ModelName), "USL", "linear", "quadratic", "cubic", "degree 4")
}

func TestAPeakIsToldOrDenied(t *testing.T) {
	fits := []*record.Fit{{X: "users", YUnit: "req/s", Peak: &record.Peak{Load: 31.26, Throughput: 500}}, {}}
	datasettest.Equal(t, "phrases", lists.Map(fits, Peak),
		"peaks at users 31.3, with 500 req/s", "has no peak: it never turns down")
}

func TestHeadingsShowNotesAndMissingKeys(t *testing.T) {
	byRate := []*record.Stat{{Axis: "rate"}}
	bySize := []*record.Stat{{Axis: "size", Roles: record.Roles{{Key: "size", Value: record.RoleSize}}}}
	points := []*dataset.Point{
		{At: record.Number(3), Stats: byRate},
		{At: record.Number(3), Stats: byRate, Note: "constant"},
		{At: record.Number(4096), Stats: bySize},
	}
	datasettest.Equal(t, "points", lists.Map(points, PointHeading), "3", "3: constant", "4 KiB")

	pivot := &dataset.Pivot{Key: "os"}
	headings := []string{
		ColumnHeading(pivot, dataset.Column{Value: record.Text("mac")}),
		ColumnHeading(pivot, dataset.Column{}),
	}
	datasettest.Equal(t, "columns", headings, "mac", "no os")
}

func TestSpanGivesOneCountOrARange(t *testing.T) {
	datasettest.Equal(t, "spans", lists.Map([][]int{{3, 3}, {5, 3, 4}}, Span), "3", "3–5")
}
