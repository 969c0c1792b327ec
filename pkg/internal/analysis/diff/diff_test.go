package diff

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

// statOf returns a stat with settings that are written as "key=value key=value".
func statOf(config, metric string, values ...float64) *record.Stat {
	s := &record.Stat{Metric: metric, Values: values}
	for setting := range strings.FieldsSeq(config) {
		key, value, _ := strings.Cut(setting, "=")
		s.Config.Set(key, record.Infer(value))
	}
	return s
}

// around returns three runs with a CV of 1%.
func around(mean float64) []float64 {
	return []float64{0.99 * mean, mean, 1.01 * mean}
}

func side(stats ...*record.Stat) Input {
	return Input{Stats: stats}
}

func compared(t *testing.T, options Options, older, newer Input) []*record.Diff {
	t.Helper()
	return resultOf(t, options, older, newer).Diffs
}

func resultOf(t *testing.T, options Options, older, newer Input) Result {
	t.Helper()
	result, err := Compare(SidesOfInputs(older, newer), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// diffOf compares the values of one metric.
func diffOf(t *testing.T, options Options, metric string, base, other []float64) *record.Diff {
	t.Helper()
	return compared(t, options, side(statOf("", metric, base...)), side(statOf("", metric, other...)))[0]
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %s", err, want)
	}
}

// In logarithms to base 2, the sides are 0, 1, 2 and 3, 4, 5. They differ by 3, with a
// standard error of √(2/3) and four degrees of freedom, for which Student's t is 2.776445.
func TestChangeIsThatOfTheGeometricMean(t *testing.T) {
	d := diffOf(t, Defaults(), "time", []float64{1, 2, math.NaN(), 4}, []float64{8, 16, 32})

	halfWidth := 2.776445 * math.Sqrt(2.0/3)
	fixture.Near(t, "change", *d.Change, 700, 1e-12)
	fixture.Near(t, "lower bound", d.ChangeCI.Low, 100*(math.Exp2(3-halfWidth)-1), 1e-6)
	fixture.Near(t, "upper bound", d.ChangeCI.High, 100*(math.Exp2(3+halfWidth)-1), 1e-6)
	fixture.Near(t, "the base's mean", *d.BaseMean, 7.0/3, 1e-12)
	wantEqual(t, "the base's runs", d.BaseN, 3)
}

func TestValuesWithoutLogarithmsAreComparedAsTheyAre(t *testing.T) {
	d := diffOf(t, Defaults(), "gain", []float64{-3, -2, -1}, []float64{7, 8, 9})
	fixture.Near(t, "change", *d.Change, 500, 1e-12)

	fromZero := diffOf(t, Defaults(), "allocs", []float64{0, 0}, []float64{2, 2})
	wantEqual(t, "change from 0", fromZero.Change, nil)
	wantEqual(t, "verdict", fromZero.Verdict, record.Worse)
}

func TestVerdicts(t *testing.T) {
	tests := []struct {
		name        string
		metric      string
		base, other []float64
		want        string
	}{
		{name: "more time", metric: "time", base: around(100), other: around(120), want: record.Worse},
		{name: "less time", metric: "time", base: around(100), other: around(80), want: record.Better},
		{name: "more throughput", metric: "throughput", base: around(100), other: around(120), want: record.Better},
		{name: "no direction", metric: "score", base: around(100), other: around(120), want: record.Changed},
		{name: "within the margin", metric: "time", base: around(100), other: around(100), want: record.Same},
		{name: "noisy", metric: "time", base: []float64{80, 120}, other: []float64{85, 125}, want: record.Unsure},
		{name: "one run", metric: "time", base: []float64{1}, other: around(100), want: record.Unsure},
		{name: "on the margin", metric: "time", base: []float64{20, 20}, other: []float64{21, 21}, want: record.Same},
		{name: "no base", metric: "time", other: around(100), want: record.Missing},
		{name: "no case", metric: "time", base: around(100), want: record.Missing},
	}
	for _, test := range tests {
		d := diffOf(t, Defaults(), test.metric, test.base, test.other)
		wantEqual(t, test.name, d.Verdict, test.want)
		wantEqual(t, test.name+": advises more runs", d.RunsNeeded > 0, test.want == record.Unsure)
	}
}

func TestUsersDirectionOutranksTheName(t *testing.T) {
	d := diffOf(t, Options{Higher: []string{"t*"}}, "time", around(100), around(120))
	wantEqual(t, "time", d.Verdict, record.Better)

	d = diffOf(t, Options{Lower: []string{"t*"}}, "throughput", around(100), around(120))
	wantEqual(t, "throughput", d.Verdict, record.Worse)
}

func TestBadPatternsAreErrors(t *testing.T) {
	times := side(statOf("", "time", 1))
	for want, options := range map[string]Options{
		"both --higher and --lower match time": {Higher: []string{"*"}, Lower: []string{"time"}},
		`unknown metric "size"`:                {Metrics: []string{"size"}},
		`unknown metric "tim"`:                 {Lower: []string{"tim"}},
	} {
		_, err := Compare(SidesOfInputs(times, times), options)
		wantError(t, err, want)
	}
}

func TestCaseIsConvertedToTheBasesUnit(t *testing.T) {
	inUnit := func(name string, mean float64) Input {
		s := statOf("", "time", around(mean)...)
		s.Unit = name
		return side(s)
	}

	d := compared(t, Defaults(), inUnit("s", 1), inUnit("ms", 1500))[0]
	fixture.Near(t, "change", *d.Change, 50, 1e-9)

	d = compared(t, Defaults(), inUnit("s", 1), inUnit("MB", 1))[0]
	wantEqual(t, "verdict", d.Verdict, record.Missing)
	wantEqual(t, "reason", d.Reason, "the case is in MB, which cannot be compared with the base's unit")
}

// The ratios 2 and 8 have a geometric mean of 4.
func TestGeomeanSpansTheConfigurations(t *testing.T) {
	diffs := compared(t, Defaults(),
		side(statOf("name=a", "time", 1), statOf("name=b", "time", 1)),
		side(statOf("name=a", "time", 2), statOf("name=b", "time", 8)),
	)
	fixture.Near(t, "geomean", *diffs[0].Geomean, 300, 1e-12)
}

func TestUngradedMetricDoesNotWeakenTheOthers(t *testing.T) {
	restated := statOf("", "total_time", around(100)...)
	restated.Ungraded = true
	diffs := compared(t, Defaults(),
		side(statOf("", "time", around(100)...), restated),
		side(statOf("", "time", around(103)...), restated),
	)
	wantEqual(t, "adjusted p", *diffs[0].PAdjusted, *diffs[0].P)
}

func TestKeyThatOnlyTellsTheSidesApartIsOverlooked(t *testing.T) {
	diffs := compared(t, Defaults(),
		side(statOf("name=a build=x", "time", 1), statOf("name=b build=x", "time", 1)),
		side(statOf("name=a build=y lto=on", "time", 1), statOf("name=c build=y lto=on", "time", 1)),
	)

	outlines := lists.Map(diffs, func(d *record.Diff) string { return settings.Describe(d.Config) + ": " + d.Reason })
	wantEqual(t, "diffs", outlines, []string{
		"name=a: a side has only one run",
		"name=b: only in the base",
		"name=c: not in the base",
	})
	wantEqual(t, "flags", diffs[0].Flags, []record.Flag{{
		Type:    record.FlagNote,
		Basis:   record.BasisKeys,
		Message: "the sides also differ in build (x, y) and lto (none, on), which any change may be due to",
	}})
}

func TestKeyThatTellsConfigurationsApartIsKept(t *testing.T) {
	diffs := compared(t, Defaults(),
		side(statOf("name=a", "time", 1), statOf("name=a cache=on", "time", 1)),
		side(statOf("name=a", "time", 1)),
	)
	wantEqual(t, "reason", diffs[1].Reason, "only in the base")
}

func TestMetricTwiceOnOneSideIsAnError(t *testing.T) {
	s := statOf("name=a", "time", 1)
	for _, sides := range []Sides{SidesOfInputs(side(s, s), side(s)), SidesOfInputs(side(s), side(s, s))} {
		_, err := Compare(sides, Defaults())
		wantError(t, err, "time of name=a occurs twice on one side")
	}
}

func TestDiffKeepsItsSidesDoubtsAndRoles(t *testing.T) {
	mixed := record.Flag{Type: record.FlagMixed, Message: "mixed"}
	base := statOf("worker=1 build=x", "time", 1)
	base.Flags = []record.Flag{mixed, {Type: record.FlagDrift, Message: "drift"}}
	other := statOf("worker=1 build=y", "time", 1)
	other.Flags = []record.Flag{mixed}
	other.Roles = record.Roles{{Key: "build", Value: record.RoleCase}, {Key: "worker", Value: record.RolePeer}}

	d := compared(t, Defaults(), side(base), side(other))[0]
	types := lists.Map(d.Flags, func(flag record.Flag) string { return flag.Type })
	wantEqual(t, "flags", types, []string{record.FlagMixed, record.FlagNote})
	wantEqual(t, "roles", d.Roles, record.Roles{{Key: "worker", Value: record.RolePeer}})
}
