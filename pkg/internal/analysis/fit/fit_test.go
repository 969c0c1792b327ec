package fit

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// statAt returns a metric's runs at one point of the axis "n".
func statAt(n float64, metric string, values ...float64) *record.Stat {
	return &record.Stat{
		Config: record.Fields{{Key: "n", Value: record.Number(n)}},
		Axis:   "n",
		Metric: metric,
		Values: values,
	}
}

// along returns a metric with one run at each of n = 1, 2 and so on.
func along(metric string, values ...float64) []*record.Stat {
	var stats []*record.Stat
	for i, y := range values {
		stats = append(stats, statAt(float64(i+1), metric, y))
	}
	return stats
}

// named adds the setting "name" to stats.
func named(name string, stats []*record.Stat) []*record.Stat {
	for _, s := range stats {
		s.Config.Set("name", record.Text(name))
	}
	return stats
}

// polynomial returns the options for a polynomial against x.
func polynomial(degree int, x string) Options {
	options := Defaults()
	options.Degree = degree
	options.X = x
	return options
}

// onlyFit fits stats that must give one curve and no problem.
func onlyFit(t *testing.T, options Options, stats []*record.Stat, failed ...*record.Run) *record.Fit {
	t.Helper()
	fits, problems, err := Fit(stats, failed, options)
	if err != nil || len(problems) > 0 || len(fits) != 1 {
		t.Fatalf("got %d fits, the problems %v and the error %v", len(fits), problems, err)
	}
	return fits[0]
}

func messages(f *record.Fit) []string {
	return lists.Map(f.Flags, func(flag record.Flag) string { return flag.Message })
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func wantCoefficients(t *testing.T, f *record.Fit, want ...float64) {
	t.Helper()
	if len(f.Coefficients) != len(want) {
		t.Fatalf("the coefficients are %v, want %v", f.Coefficients, want)
	}
	for i := range want {
		fixture.Near(t, "a coefficient", f.Coefficients[i], want[i], 1e-6)
	}
}

func TestMeansAreFittedAlongTheAxis(t *testing.T) {
	stats := []*record.Stat{statAt(3, "y", 7), statAt(1, "y", 2, 3, 4), statAt(2, "y", 5, math.NaN())}
	f := onlyFit(t, polynomial(1, ""), stats)

	wantCoefficients(t, f, 1, 2)
	wantEqual(t, "points", f.Points, []record.FitPoint{
		{X: 1, Y: 3, YStd: new(1.0), N: 3},
		{X: 2, Y: 5, N: 1},
		{X: 3, Y: 7, N: 1},
	})
	wantEqual(t, "flags", f.Flags, nil)
}

func TestEachRunCanBeAPoint(t *testing.T) {
	options := polynomial(1, "")
	options.EachRun = true
	f := onlyFit(t, options, []*record.Stat{statAt(1, "y", 2, 4), statAt(2, "y", 5)})

	wantEqual(t, "points", f.Points, []record.FitPoint{{X: 1, Y: 2, N: 1}, {X: 1, Y: 4, N: 1}, {X: 2, Y: 5, N: 1}})
}

func TestMetricAsXKeepsThePlaceOnTheAxis(t *testing.T) {
	f := onlyFit(t, polynomial(1, "busy"), append(along("busy", 30, 10), along("y", 6, 2)...))

	wantEqual(t, "axis", f.Axis, "n")
	wantEqual(t, "points", f.Points, []record.FitPoint{
		{X: 10, Y: 2, N: 1, At: new(2.0)},
		{X: 30, Y: 6, N: 1, At: new(1.0)},
	})
}

func TestPlainTableHasAPointForEachX(t *testing.T) {
	f := onlyFit(t, polynomial(1, "x"), []*record.Stat{
		{Metric: "x", Values: record.Series{2, 1, 2, 3, 2}},
		{Metric: "y", Values: record.Series{4, 3, 6, 7, 5}},
	})

	wantEqual(t, "points", f.Points, []record.FitPoint{
		{X: 1, Y: 3, N: 1},
		{X: 2, Y: 5, XStd: new(0.0), YStd: new(1.0), N: 3},
		{X: 3, Y: 7, N: 1},
	})
}

func TestValuesArePairedByTheirRuns(t *testing.T) {
	f := onlyFit(t, polynomial(1, "x"), []*record.Stat{
		{Metric: "x", Values: record.Series{1, 2, 3}, Runs: []record.RunRef{{Run: "a"}, {Run: "b"}, {Run: "c"}}},
		{Metric: "y", Values: record.Series{20, 30, 40}, Runs: []record.RunRef{{Run: "b"}, {Run: "c"}, {Run: "d"}}},
	})
	wantEqual(t, "points", f.Points, []record.FitPoint{{X: 2, Y: 20, N: 1}, {X: 3, Y: 30, N: 1}})
}

func TestValuesTakeTheFirstUnitOrAreExcluded(t *testing.T) {
	stats := along("y", 1, 2000, 3, 4)
	for i, name := range []string{"s", "ms", "s", "MB"} {
		stats[i].Unit = name
	}
	f := onlyFit(t, polynomial(1, ""), stats)

	wantCoefficients(t, f, 0, 1)
	wantEqual(t, "unit", f.YUnit, "s")
	wantEqual(t, "flags", messages(f), []string{"1 point is not fitted: one without a number for n or y"})
}

func TestFailedRunsAreNamedAndNotFitted(t *testing.T) {
	failedAt := func(n float64, step *record.Step) *record.Run {
		return &record.Run{
			Config:  record.Fields{{Key: "n", Value: record.Number(n)}},
			Metrics: record.Map[float64]{{Key: "y", Value: 99}},
			Reason:  "crashed",
			Step:    step,
		}
	}
	f := onlyFit(t, polynomial(1, ""), along("y", 1, 2, 3),
		failedAt(4, nil),
		failedAt(5, &record.Step{Verdict: "unstable", Criterion: "too slow"}),
		failedAt(6, &record.Step{Verdict: record.StepCompleted}),
		&record.Run{Reason: "it has no place on the axis"},
	)

	wantCoefficients(t, f, 0, 1)
	wantEqual(t, "first excluded", f.Excluded[0], record.ExcludedPoint{X: new(4.0), Y: new(99.0), Reason: "crashed"})
	wantEqual(t, "flags", messages(f), []string{
		"3 points are not fitted: n 4 (failed), n 5 (unstable: too slow) and n 6 (unexplained)",
	})
}

func TestFitKeepsItsStatsDoubtsAndRoles(t *testing.T) {
	mixed := record.Flag{Type: record.FlagMixed, Basis: record.BasisKeys}
	stats := named("a", along("y", 1, 2, 3))
	for _, s := range stats {
		s.Roles = record.Roles{{Key: "n", Value: record.RolePeer}, {Key: "name", Value: record.RoleCase}}
		s.Flags = []record.Flag{
			{Type: record.FlagMixed, Basis: record.BasisNumericSetting},
			{Type: record.FlagDrift},
			mixed,
		}
	}
	f := onlyFit(t, polynomial(1, ""), stats)

	wantEqual(t, "flags", f.Flags, []record.Flag{mixed})
	wantEqual(t, "roles", f.Roles, record.Roles{{Key: "name", Value: record.RoleCase}})
}

func TestPresetSkipsThePairsThatTheInputLacks(t *testing.T) {
	options := Defaults()
	options.Preset = &Preset{Name: "p", Pairs: []Pair{{X: "n", Y: "absent"}, {X: "n", Y: "y"}}}
	f := onlyFit(t, options, append(along("other", 1, 2), along("y", 1, 2)...))
	wantEqual(t, "y", f.Y, "y")
}

func TestSweepThatCannotBeFittedIsOneProblem(t *testing.T) {
	lone := named("b", append(along("y", 1), along("z", 1)...))
	fits, problems, err := Fit(append(named("a", along("y", 1, 2)), lone...), nil, Defaults())

	wantEqual(t, "error", err, nil)
	wantEqual(t, "fits", len(fits), 1)
	wantEqual(t, "problems", problems, []*record.Problem{
		{Source: "name=b", Message: "y against n cannot be fitted: it has 1 value of n, and needs at least 2"},
	})
}

func TestErrorsSayWhatCouldBeFitted(t *testing.T) {
	sweep := named("a", along("y", 1, 2))
	tests := []struct {
		stats   []*record.Stat
		options Options
		want    string
	}{
		{want: "no run succeeded"},
		{stats: sweep, options: Options{X: "name"}, want: "cannot be x; numeric config keys: n; metrics: y"},
		{stats: sweep, options: Options{X: "names"}, want: `unknown x "names" (did you mean name?)`},
		{stats: sweep, options: Options{X: "y"}, want: "no configuration has both x and y"},
		{stats: sweep, options: Options{Y: []string{"z"}}, want: `unknown metric "z"`},
		{stats: sweep, options: Options{Preset: &Preset{Name: "p"}}, want: "nothing that --preset p draws"},
		{stats: sweep, options: Options{Model: record.ModelUSL}, want: "it has 2 values of n, and needs at least 3"},
		{stats: []*record.Stat{{Metric: "y"}}, want: "name one with -x; numeric config keys: none"},
	}
	for _, test := range tests {
		_, _, err := Fit(test.stats, nil, test.options)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got the error %v, want %s", err, test.want)
		}
	}
}

func TestNameThatHoldsXDoesNotPartTheCurve(t *testing.T) {
	stats := along("time", 3, 5, 7)
	for _, stat := range stats {
		name := "sort -j " + stat.Config.Get("n").String()
		stat.Config = append(record.Fields{{Key: "name", Value: record.Text(name)}}, stat.Config...)
		stat.NamePattern = "sort -j {n}"
	}

	f := onlyFit(t, polynomial(1, "n"), stats)
	wantEqual(t, "the name", f.Config.Get("name").String(), "sort -j {n}")
	wantCoefficients(t, f, 1, 2)
}

func TestFailedRequestsAndIncompleteWorkReachTheFit(t *testing.T) {
	stats := along("time", 3, 5, 7)
	stats[1].Runs = []record.RunRef{{Source: "b.json", Requests: 100, Errors: 40}}
	stats[2].Flags = []record.Flag{{Type: record.FlagIncomplete, Message: "half were cut off"}}

	wantEqual(t, "the flags", messages(onlyFit(t, polynomial(1, "n"), stats)), []string{
		"40 of 100 requests failed in b.json; the curve covers the successful ones only",
		"half were cut off",
	})
}

func TestRunsWithMetaOfTheirOwnArePairedInSavedStats(t *testing.T) {
	stats := slices.Concat(along("x", 1, 2, 3), along("y", 3, 5, 7))
	for _, stat := range stats {
		meta := record.Fields{{Key: "host", Value: record.Text("a")}}
		stat.Runs = []record.RunRef{{Run: stat.Config.Get("n").String(), Meta: &meta}}
	}

	options := polynomial(1, "x")
	options.Y = []string{"y"}
	wantCoefficients(t, onlyFit(t, options, stats), 1, 2)
}
