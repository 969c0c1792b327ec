package report

import (
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/record"
)

// oneRecordOfEachKind returns sets that hold the same run, as each stage of the pipe leaves it.
func oneRecordOfEachKind(run record.RunRef, flags ...record.Flag) map[string]*dataset.Set {
	value := 7.0
	runs := []record.RunRef{run}
	return map[string]*dataset.Set{
		"run": {Runs: []*record.Run{{
			Source:   run.Source,
			Requests: run.Requests,
			Errors:   run.Errors,
			Metrics:  record.Map[float64]{{Key: "t", Value: value}},
			Flags:    flags,
		}}},
		"group": {Groups: []*record.Group{{
			N:      1,
			Runs:   runs,
			Values: record.Map[record.Series]{{Key: "t", Value: record.Series{value}}},
			Flags:  flags,
		}}},
		"stat": {Stats: []*record.Stat{
			{Metric: "t", N: 1, Mean: &value, Runs: runs, Values: record.Series{value}, Flags: flags},
			{Metric: "u", N: 1, Mean: &value, Runs: runs, Values: record.Series{value}, Flags: flags},
		}},
	}
}

func markdownOf(set *dataset.Set) string {
	return string(New(set, Options{}).Document().Markdown())
}

func TestManyFailedRequestsAreInTheFinding(t *testing.T) {
	for kind, set := range oneRecordOfEachKind(record.RunRef{Source: "a.json", Requests: 100, Errors: 90}) {
		finding := New(set, Options{}).Sections[0].Finding.String()
		if !strings.Contains(finding, "90.0% of the requests failed in 1 run;") {
			t.Errorf("%s: the finding is %q", kind, finding)
		}
	}
	for kind, set := range oneRecordOfEachKind(record.RunRef{Source: "a.json", Requests: 1000, Errors: 1}) {
		if text := markdownOf(set); strings.Contains(text, "of the requests failed") {
			t.Errorf("%s: one failure in a thousand raises an alarm:\n%s", kind, text)
		}
	}
}

func TestIncompleteWorkIsToldOnceInEveryReport(t *testing.T) {
	flag := record.Flag{Type: record.FlagIncomplete, Message: "half were cut off"}
	for kind, set := range oneRecordOfEachKind(record.RunRef{Source: "a.json"}, flag) {
		if text := markdownOf(set); strings.Count(text, "**Incomplete**: half were cut off.") != 1 {
			t.Errorf("%s:\n%s", kind, text)
		}
	}
}

func TestInferredKeysAreToldOnce(t *testing.T) {
	flag := record.Flag{Type: record.FlagInferred, Message: "tp came from the names", Fix: "undo"}
	sets := oneRecordOfEachKind(record.RunRef{Source: "a.json"}, flag)
	for _, kind := range []string{"group", "stat"} {
		text := markdownOf(sets[kind])
		if strings.Count(text, "tp came from the names") != 1 || !strings.Contains(text, "**Settings found**") {
			t.Errorf("%s:\n%s", kind, text)
		}
	}
}

func TestSkippedFilesAreCountedApartFromDamagedOnes(t *testing.T) {
	set := &dataset.Set{Problems: []*record.Problem{
		{Source: "a.json", Message: "it is cut short"},
		{Source: "b.json", Message: "it is of no known format", Skipped: true},
	}}
	if text := markdownOf(set); !strings.Contains(text, "Left out: 1 skipped file and 1 unusable file or line.") {
		t.Error(text)
	}
}

func TestARunWithFailedRequestsCountsOnceForAllItsMetrics(t *testing.T) {
	set := &dataset.Set{}
	for _, metric := range []string{"t", "u"} {
		run := record.RunRef{Source: "a.json", Requests: 100, Errors: 90, Meta: &record.Fields{}}
		set.Add(&record.Stat{Metric: metric, Runs: []record.RunRef{run}})
	}
	checkSays(t, markdownOf(set), "failed** in 1 run;")
}
