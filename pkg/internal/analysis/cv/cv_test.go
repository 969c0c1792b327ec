package cv

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// timesOf returns an unfinished stat of the metric "time".
func timesOf(values ...float64) *record.Stat {
	return &record.Stat{Metric: "time", Values: values}
}

// with adds a setting to a stat.
func with(key, value string, s *record.Stat) *record.Stat {
	s.Config.Set(key, record.Infer(value))
	return s
}

func computed(t *testing.T, options Options, given ...*record.Stat) []*record.Stat {
	t.Helper()
	stats, err := Compute(given, options)
	if err != nil {
		t.Fatal(err)
	}
	return stats
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestSplitGivesEachMetricItsOwnStat(t *testing.T) {
	general := record.Flag{Type: record.FlagMixed}
	ofRate := record.Flag{Type: record.FlagSkewed, Metric: "rate"}
	roles := record.Roles{{Key: "worker", Value: record.RolePeer}}
	stats := Split(&record.Group{
		Roles:    roles,
		Units:    record.Map[string]{{Key: "time", Value: "s"}},
		Ungraded: []string{"rate"},
		Flags:    []record.Flag{general, ofRate},
		Values: record.Map[record.Series]{
			{Key: "time", Value: record.Series{1}},
			{Key: "rate", Value: record.Series{2}},
		},
	})

	wantEqual(t, "stats", stats, []*record.Stat{
		{Metric: "time", Unit: "s", Roles: roles, Values: record.Series{1}, Flags: []record.Flag{general}},
		{Metric: "rate", Ungraded: true, Roles: roles, Values: record.Series{2}, Flags: []record.Flag{general, ofRate}},
	})
}

// 98, 100 and 102 have a mean of 100 and a sample deviation of 2. Student's t for
// two degrees of freedom is 4.3027, so the mean's interval is 100 ± 4.3027 × 2 / √3.
func TestSummaryOfThreeRuns(t *testing.T) {
	s := computed(t, Defaults(), timesOf(102, math.NaN(), 98, 100))[0]

	wantEqual(t, "n", s.N, 3)
	wantEqual(t, "min, median, mean, max", []float64{*s.Min, *s.Median, *s.Mean, *s.Max}, []float64{98, 100, 100, 102})
	fixture.Near(t, "std", *s.Std, 2, 1e-12)
	fixture.Near(t, "cv", *s.CV, 2, 1e-12)
	fixture.Near(t, "the mean's upper bound", s.MeanCI.High, 104.9683, 1e-6)
	wantEqual(t, "better", s.Better, record.Lower)
	wantEqual(t, "grade", s.Grade, record.Good)
	wantEqual(t, "grade range", s.GradeRange, []string{record.Excellent, record.Poor})
	wantEqual(t, "settled", s.Settled, false)
}

func TestPopulationDeviationLeavesTheIntervalsAlone(t *testing.T) {
	options := Defaults()
	options.DDOF = 0
	population := computed(t, options, timesOf(98, 100, 102))[0]
	sample := computed(t, Defaults(), timesOf(98, 100, 102))[0]

	fixture.Near(t, "std", *population.Std, math.Sqrt(8.0/3), 1e-12)
	wantEqual(t, "the CV's interval", population.CVCI, sample.CVCI)
}

func TestUndefinedCVHasAReason(t *testing.T) {
	for reason, values := range map[string][]float64{
		"no run has this metric":     {math.NaN()},
		"only one run":               {5},
		"the values have both signs": {-1, 2},
		"the mean is 0":              {0, 0},
	} {
		s := computed(t, Defaults(), timesOf(values...))[0]
		wantEqual(t, "reason", s.Reason, reason)
		wantEqual(t, reason+": cv", s.CV, nil)
		wantEqual(t, reason+": grade", s.Grade, record.NoGrade)
		wantEqual(t, reason+": overall", s.Overall, nil)
	}
}

func TestCVOnAThresholdGetsTheWorseGrade(t *testing.T) {
	grades := lists.Map([]float64{0.99, 1, 3, 5}, func(cv float64) string { return Grade(cv, []float64{1, 3, 5}) })
	wantEqual(t, "grades", grades, []string{"Excellent", "Good", "Acceptable", "Poor"})

	letters := lists.Map([]float64{0.49, 0.5, 1, 2, 3, 5, 7.5}, letter)
	wantEqual(t, "letters", letters, []string{"A+", "A", "A-", "B+", "B", "B-", "C"})
}

func TestThresholdsAreThreeRisingPercentages(t *testing.T) {
	thresholds, err := ParseThresholds("0.5%, 2 ,10")
	wantEqual(t, "error", err, nil)
	wantEqual(t, "thresholds", thresholds, []float64{0.5, 2, 10})

	for _, text := range []string{"", "1,3", "1,3,5,7", "0,3,5", "1,1,5", "5,3,1", "1,x,5", "1,3,inf"} {
		if _, err := ParseThresholds(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestOverallSpansTheAxisAndSkipsUngradedMetrics(t *testing.T) {
	ungraded := with("threads", "1", &record.Stat{Metric: "count", Ungraded: true, Values: record.Series{1, 9}})
	options := Defaults()
	options.Across = "threads"
	stats := computed(t, options,
		with("name", "a", with("threads", "8", timesOf(96, 100, 104))),
		with("name", "a", with("threads", "1", timesOf(99, 100, 101))),
		with("name", "a", ungraded),
	)

	wantEqual(t, "first config", settings.Describe(stats[0].Config), "name=a, threads=1")
	wantEqual(t, "axis", stats[0].Axis, "threads")
	for _, s := range stats {
		fixture.Near(t, "average CV", s.Overall.AvgCV, 2.5, 1e-12)
		fixture.Near(t, "highest CV", s.Overall.MaxCV, 4, 1e-12)
	}
}

func TestPatternsChooseTheMetrics(t *testing.T) {
	options := Defaults()
	options.Metrics = []string{"t*"}
	stats := computed(t, options, &record.Stat{Metric: "size"}, timesOf(1))
	wantEqual(t, "metrics", lists.Map(stats, func(s *record.Stat) string { return s.Metric }), []string{"time"})
}

func TestUnknownNamesAreErrors(t *testing.T) {
	for want, options := range map[string]Options{
		`unknown metric "size"`:     {Metrics: []string{"size"}},
		`unknown config key "host"`: {Across: "host"},
	} {
		_, err := Compute([]*record.Stat{timesOf(1)}, options)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got the error %v, want %s", err, want)
		}
	}
}

func TestComputingAgainChangesNothing(t *testing.T) {
	once := computed(t, Defaults(), timesOf(100, 101, 99, 100, 150))
	wantEqual(t, "flags", len(once[0].Flags), 1)
	wantEqual(t, "stats", computed(t, Defaults(), once...), once)
}

func TestDropFirstSaysWhetherTheOrderIsKnown(t *testing.T) {
	options := Defaults()
	options.DropFirst = 1
	ordered := timesOf(20, 10, 11)
	ordered.Ordered = true
	ordered.Runs = []record.RunRef{{Source: "a"}, {Source: "b"}, {Source: "c"}}
	stats := computed(t, options, ordered, timesOf(30, 10))

	wantEqual(t, "values", stats[0].Values, record.Series{10, 11})
	wantEqual(t, "runs", stats[0].Runs, []record.RunRef{{Source: "b"}, {Source: "c"}})
	wantEqual(t, "the given values", ordered.Values, record.Series{20, 10, 11})
	wantEqual(t, "dropped in order", stats[0].Dropped, []record.Dropped{
		{Source: "a", Value: 20, Reason: "--drop-first 1", Option: "--drop-first 1"},
	})
	wantEqual(t, "dropped as listed", stats[1].Dropped, []record.Dropped{{
		Value:  30,
		Reason: "--drop-first 1, in the order listed, as the order of the runs is not known",
		Option: "--drop-first 1",
		Note:   "in the order listed, as the order of the runs is not known",
	}})
}

func TestDropOutliersDropsOnlyAnOutlier(t *testing.T) {
	options := Defaults()
	options.DropOutliers = true
	stats := computed(t, options, timesOf(100, 101, 150, 99, 100), timesOf(90, 100, 110))

	wantEqual(t, "dropped", stats[0].Dropped, []record.Dropped{
		{Value: 150, Reason: "--drop-outliers", Option: "--drop-outliers"},
	})
	wantEqual(t, "mean", *stats[0].Mean, 100)
	wantEqual(t, "runs of the clean series", stats[1].N, 3)
}

func TestNameThatHoldsTheAxisDoesNotPartItsPoints(t *testing.T) {
	var given []*record.Stat
	for _, jobs := range []string{"8", "2"} {
		given = append(given, Split(&record.Group{
			Config: record.Fields{
				{Key: "jobs", Value: record.Infer(jobs)},
				{Key: "name", Value: record.Text("sort -j " + jobs)},
			},
			NamePattern: "sort -j {jobs}",
			Meta:        record.Fields{{Key: "host", Value: record.Text("h")}},
			Exact:       []string{"t"},
			Values:      record.Map[record.Series]{{Key: "t", Value: record.Series{1, 2}}},
		})...)
	}

	options := Defaults()
	options.Across = "jobs"
	got, err := Compute(given, options)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"name=sort -j {jobs}, jobs=2", "name=sort -j {jobs}, jobs=8"} {
		if settings.Describe(got[i].Config) != want || !got[i].Exact || len(got[i].Meta) != 1 {
			t.Errorf("want an exact stat of %s with its host, got %+v", want, got[i])
		}
	}
}
