package micro_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
)

const criterionSample = `{"sampling_mode": "Linear", "iters": [10, 20, 40], "times": [1000, 2200, 4800]}`

func TestCriterionDividesEachBatchByItsIterations(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"sort/64/new/sample.json":    criterionSample,
		"sort/64/new/benchmark.json": `{"full_id": "sort/64"}`,
		"sort/64/new/estimates.json": `{"mean": {"point_estimate": 110}}`,
	})

	run := result.Clean(t, 1)[0]
	ft.Want(t, "config", ft.Pairs(run.Config), "name=sort/64")
	ft.Want(t, "metrics", ft.Metrics(run), "time=110ns")
	ft.Want(t, "repeats", ft.Pairs(run.Repeats), "time=[100 110 120]")
	ft.Want(t, "meta", ft.Meta(run), "baseline=new")
	result.WantSkip(t, "sort/64/new/estimates.json", scan.SkipSidecar, "criterion's sample.json")
}

func TestCriterionsCopyOfTheLatestSampleCountsOnce(t *testing.T) {
	files := ft.Files{
		"sort/base/sample.json":      criterionSample,
		"sort/change/estimates.json": `{"mean": {"point_estimate": 0.01}}`,
		"sort/main/sample.json":      `{"iters": [1], "times": [90]}`,
		"sort/new/sample.json":       criterionSample,
	}

	walked := ft.Scan(t, format.Options{}, files)
	runs := walked.Clean(t, 2)
	ft.Want(t, "first baseline", ft.Meta(runs[0]), "baseline=main")
	ft.Want(t, "name from the folder", ft.Pairs(runs[0].Config), "name=sort")
	walked.WantSkip(t, "sort/base/sample.json", scan.SkipRepeat, "copy of new/sample.json")
	walked.WantSkip(t, "sort/change/estimates.json", scan.SkipSidecar, "describes")

	// A copy that the user names is read.
	ft.Scan(t, format.Options{}, files, "sort/base/sample.json").Clean(t, 1)
}

func TestCriterionIsReadWithoutABrokenDescription(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"sort/new/sample.json":    criterionSample,
		"sort/new/benchmark.json": `[]`,
	})

	result.WantProblems(t, "sort/new/benchmark.json: it is not a JSON object")
	ft.Want(t, "config", ft.Pairs(result.Runs[0].Config), "name=sort")
}

func TestCriterionRefusesUnusableSamples(t *testing.T) {
	for sample, want := range map[string]string{
		`{"iters": [], "times": []}`:            "empty or differ in length",
		`{"iters": [1, 2], "times": [5]}`:       "empty or differ in length",
		`{"iters": [1, 0], "times": [5, 5]}`:    "not a positive number",
		`{"iters": [1, null], "times": [5, 5]}`: "not a positive number",
	} {
		ft.Read(t, "sample.json", sample).WantProblems(t, want)
	}
}
