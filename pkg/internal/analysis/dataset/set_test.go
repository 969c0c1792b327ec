package dataset_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/dataset/datasettest"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

const everyKind = `
{"kind":"run","source":"r10","config":{"os":"linux"},"metrics":{"time":1,"size":2}}
{"kind":"run","source":"r2","config":{"os":"mac"},"metrics":{"time":1}}
{"kind":"run","source":"f1","status":"failed","config":{"os":"mac"}}
{"kind":"run","source":"f2","status":"failed","config":{}}
{"kind":"group","config":{"os":"mac"},"values":{"time":[1],"size":[2]}}
{"kind":"stat","config":{"os":"linux"},"metric":"time"}
{"kind":"stat","config":{"os":"bsd"},"metric":"size"}
{"kind":"diff","config":{"os":"mac"},"metric":"size"}
{"kind":"fit","config":{"os":"mac"},"y":"size"}
{"kind":"workload","source":"jobs.log"}
{"kind":"problem","source":"b","message":"cut short"}
{"kind":"problem","source":"a","message":"empty"}
{"kind":"problem","source":"b","message":"cut short"}`

func sources(runs []*record.Run) []string {
	return lists.Map(runs, func(run *record.Run) string { return run.Source })
}

func TestRecordsAreSortedAndAProblemIsKeptOnce(t *testing.T) {
	set := datasettest.Parse(t, everyKind)

	datasettest.Equal(t, "runs", sources(set.Measurements()), "r2", "r10")
	datasettest.Equal(t, "left out", sources(set.LeftOut()), "f1", "f2")
	datasettest.Equal(t, "problems", lists.Map(set.Problems, (*record.Problem).Error), "a: empty", "b: cut short")
}

func TestSelectKeepsAMetricInEveryKind(t *testing.T) {
	set := datasettest.Parse(t, everyKind)
	if err := set.Select([]string{"t*"}); err != nil {
		t.Fatal(err)
	}

	datasettest.Equal(t, "metrics of a run", set.Runs[1].Metrics, record.Entry[float64]{Key: "time", Value: 1})
	datasettest.Equal(t, "metrics of the stats", dataset.Metrics(set.Stats), "time")
	counts := []int{len(set.Groups[0].Values), len(set.Diffs), len(set.Fits)}
	datasettest.Equal(t, "metrics of the group, diffs and fits", counts, 1, 0, 0)
}

func TestWhereTakesAlternativesAndKeepsFailedRunsWithoutTheKey(t *testing.T) {
	set := datasettest.Parse(t, everyKind)
	if err := set.Where([]string{"os=lin*", "os=bsd"}); err != nil {
		t.Fatal(err)
	}

	datasettest.Equal(t, "runs", sources(set.Runs), "r10")
	datasettest.Equal(t, "failed runs", sources(set.Failed), "f2")
	counts := []int{len(set.Stats), len(set.Groups), len(set.Diffs), len(set.Fits)}
	datasettest.Equal(t, "stats, groups, diffs and fits", counts, 2, 0, 0, 0)
}

func TestWhereRefusesWhatMatchesNothing(t *testing.T) {
	wants := map[string]string{"cpu=arm": `unknown config key "cpu"`, "os=plan9": `unknown os "plan9"`}
	for condition, want := range wants {
		err := datasettest.Parse(t, everyKind).Where([]string{condition})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v", condition, err)
		}
	}
}

const (
	goodSteps = `
{"kind":"run","source":"out/b.csv","seq":1,"axis":"users","config":{"users":5},"step":{"verdict":"Completed"}}
{"kind":"run","source":"out/a.csv","seq":2,"axis":"users","config":{"users":20},"step":{"verdict":"Completed"}}`
	unexplainedStep = `
{"kind":"run","source":"out/a.csv","seq":1,"axis":"users","config":{"users":10},"step":{"unexplained":true}}`
)

func TestStepsAreGatheredAlongTheirAxis(t *testing.T) {
	set := datasettest.Parse(t, goodSteps+unexplainedStep)
	tests := set.LoadTests()

	names := lists.Map(tests, func(test dataset.LoadTest) string { return test.Name })
	datasettest.Equal(t, "names", names, "a.csv", "b.csv")
	datasettest.Equal(t, "loads", lists.Map(tests[0].Steps, dataset.Load), record.Number(10), record.Number(20))
	datasettest.Equal(t, "good", lists.Map(tests[0].Steps, dataset.IsGoodStep), false, true)
	datasettest.Equal(t, "left out", sources(set.LeftOut()))
}

func TestBadStepsAloneAreLeftOutOfAFit(t *testing.T) {
	set := datasettest.Parse(t, `{"kind":"fit"}`+unexplainedStep)

	if len(set.LoadTests()) != 0 {
		t.Error("a lone bad step is no load test")
	}
	datasettest.Equal(t, "left out", sources(set.LeftOut()), "out/a.csv")
}

func TestChangesPutGateFailuresAndLargeRegressionsFirst(t *testing.T) {
	set := datasettest.Parse(t, `
{"kind":"diff","metric":"same","verdict":"same","change":0.1}
{"kind":"diff","metric":"better","verdict":"better","change":-50}
{"kind":"diff","metric":"small","verdict":"worse","change":3}
{"kind":"diff","metric":"large","verdict":"worse","change":-9}
{"kind":"diff","metric":"from zero","verdict":"worse"}
{"kind":"diff","metric":"gate","verdict":"changed","change":1,"gate":"fail"}`)

	changes, _ := dataset.Changes(set.Diffs)
	metrics := lists.Map(changes, func(change dataset.Change) string { return change.Metric })
	datasettest.Equal(t, "order", metrics, "gate", "from zero", "large", "small", "better", "same")
}

func TestSeveralCasesAreNamedInTheLabels(t *testing.T) {
	set := datasettest.Parse(t, `
{"kind":"diff","config":{"n":1},"by":"variant","case":"b","roles":{"variant":"case"}}
{"kind":"diff","config":{"n":2},"by":"variant","case":"c","roles":{"variant":"case"}}`)

	_, labels := dataset.Changes(set.Diffs)
	datasettest.Equal(t, "names", labels.Names, "b, n=1", "c, n=2")
}
