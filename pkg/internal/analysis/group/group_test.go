package group

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// runsOf decodes runs, each written as the members of its JSON object.
func runsOf(t *testing.T, members ...string) []*record.Run {
	t.Helper()
	return lists.Map(members, func(text string) *record.Run {
		rec, err := record.Decode([]byte(`{"kind":"run",` + text + `}`))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		return rec.(*record.Run)
	})
}

// groupsOf groups runs that are written as for runsOf.
func groupsOf(t *testing.T, options Options, members ...string) []*record.Group {
	t.Helper()
	return finished(t, grouperOf(t, options, members...))
}

// onlyGroup is groupsOf for runs that must make one group.
func onlyGroup(t *testing.T, options Options, members ...string) *record.Group {
	t.Helper()
	groups := groupsOf(t, options, members...)
	if len(groups) != 1 {
		t.Fatalf("got the groups %q, want one", lists.Map(groups, outline))
	}
	return groups[0]
}

// outline gives a group's settings and values, as in `name=a {"t":[1,null]}`.
func outline(group *record.Group) string {
	values, err := group.Values.MarshalJSON()
	if err != nil {
		return err.Error()
	}
	return settings.Describe(group.Config) + " " + string(values)
}

func wantOutlines(t *testing.T, groups []*record.Group, want ...string) {
	t.Helper()
	wantEqual(t, "groups", lists.Map(groups, outline), want)
}

func wantFlags(t *testing.T, group *record.Group, want ...record.Flag) {
	t.Helper()
	wantEqual(t, "flags", group.Flags, want)
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestRunsWithEqualSettingsMakeOneGroup(t *testing.T) {
	groups := groupsOf(t, Options{},
		`"config":{"model":"m","threads":10},"metrics":{"t":1}`,
		`"config":{"threads":"2","model":"m"},"metrics":{"t":2}`,
		`"config":{"model":"m","threads":2},"metrics":{"t":3}`,
	)
	wantOutlines(t, groups, `model=m, threads=2 {"t":[2,3]}`, `model=m, threads=10 {"t":[1]}`)
}

func TestMetricThatARunLacksIsMissing(t *testing.T) {
	groups := groupsOf(t, Options{},
		`"inferred":true,"metrics":{"a":1.5,"b":2.5}`,
		`"inferred":true,"metrics":{"a":3.5,"b":4.5}`,
		`"inferred":true,"metrics":{"a":5.5}`,
		`"inferred":true,"metrics":{"a":6.5,"c":7.5}`,
	)
	wantOutlines(t, groups, `all runs {"a":[1.5,3.5,5.5,6.5],"b":[2.5,4.5,null,null],"c":[null,null,null,7.5]}`)
}

func TestOptionsChooseTheKeys(t *testing.T) {
	runs := []string{
		`"format":"f","config":{"a":1,"b":1},"meta":{"host":"x","dir":"p/q"},"metrics":{"t":1}`,
		`"format":"f","config":{"a":1,"b":2},"meta":{"host":"y","dir":"p/r"},"metrics":{"t":2}`,
	}
	tests := []struct {
		name    string
		options Options
		want    []string
	}{
		{name: "by a config key", options: Options{By: []string{"a"}}, want: []string{`a=1 {"t":[1,2]}`}},
		{name: "by the format", options: Options{By: []string{"format"}}, want: []string{`format=f {"t":[1,2]}`}},
		{name: "by a folder above", options: Options{By: []string{"dir.1"}}, want: []string{`dir.1=p {"t":[1,2]}`}},
		{name: "above the top", options: Options{By: []string{"dir.5"}}, want: []string{`dir.5=. {"t":[1,2]}`}},
		{name: "ignoring a key", options: Options{Ignore: []string{"b"}}, want: []string{`a=1 {"t":[1,2]}`}},
		{
			name:    "also by a meta key",
			options: Options{Also: []string{"host"}},
			want:    []string{`a=1, b=1, host=x {"t":[1]}`, `a=1, b=2, host=y {"t":[2]}`},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			wantOutlines(t, groupsOf(t, test.options, runs...), test.want...)
		})
	}
}

func TestUnknownKeyIsAnError(t *testing.T) {
	grouper := New(Options{Also: []string{"versions"}})
	grouper.Add(runsOf(t, `"config":{"version":1},"metrics":{"t":1}`)[0])

	_, err := grouper.Groups()
	if err == nil || !strings.Contains(err.Error(), `unknown key "versions" (did you mean version?)`) {
		t.Errorf("got the error %v", err)
	}
}

func TestRecordsOfOneRunCountOnceUnlessPooled(t *testing.T) {
	runs := []string{
		`"run":"x","seq":1,"requests":10,"errors":1,"metrics":{"t":1}`,
		`"run":"x","seq":2,"requests":20,"errors":2,"metrics":{"t":3}`,
		`"run":"y","seq":3,"metrics":{"t":7}`,
	}

	group := onlyGroup(t, Options{}, runs...)
	wantEqual(t, "values", group.Values.Get("t"), record.Series{2, 7})
	wantEqual(t, "runs", group.Runs, []record.RunRef{{Run: "x", Requests: 30, Errors: 3}, {Run: "y"}})

	pooled := onlyGroup(t, Options{Pool: true}, runs...)
	wantEqual(t, "pooled values", pooled.Values.Get("t"), record.Series{1, 3, 7})
}

func TestRunsAreOrderedOnlyWhereTheirOrderIsKnown(t *testing.T) {
	const early = `"source":"z","time":"2026-03-01T10:00:00Z","metrics":{"t":1}`
	tests := []struct {
		name    string
		runs    []string
		ordered bool
	}{
		{
			name:    "by time",
			runs:    []string{`"source":"a","time":"2026-03-01T11:00:00Z","metrics":{"t":2}`, early},
			ordered: true,
		},
		{
			name: "by position in a file",
			runs: []string{
				`"source":"a","seq":2,"in_order":true,"metrics":{"t":2}`,
				`"source":"a","seq":1,"in_order":true,"metrics":{"t":1}`,
			},
			ordered: true,
		},
		{name: "an unknown time last", runs: []string{`"source":"a","metrics":{"t":2}`, early}},
		{name: "by name", runs: []string{`"source":"r10","metrics":{"t":2}`, `"source":"r9","metrics":{"t":1}`}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			group := onlyGroup(t, Options{}, test.runs...)
			wantEqual(t, "values", group.Values.Get("t"), record.Series{1, 2})
			wantEqual(t, "ordered", group.Ordered, test.ordered)
		})
	}
}

func TestUnitsAreConvertedOrKeptApart(t *testing.T) {
	group := onlyGroup(t, Options{},
		`"source":"a","metrics":{"t":2},"units":{"t":"s"},"better":{"t":"lower"},"ungraded":["t"]`,
		`"source":"b","metrics":{"t":3000},"units":{"t":"ms"}`,
		`"source":"c","metrics":{"t":4}`,
	)

	wantEqual(t, "group", outline(group), `all runs {"t":[2,3,null],"t (no unit)":[null,null,4]}`)
	wantEqual(t, "unit", group.Units.Get("t"), "s")
	wantEqual(t, "better", group.Better.Get("t"), record.Lower)
	wantEqual(t, "ungraded", group.Ungraded, []string{"t"})
	wantFlags(t, group, record.Flag{
		Type:    record.FlagNote,
		Message: "t comes in units that cannot be converted, so t (no unit) is kept apart",
	})
}

func TestRepeatsStandInForALoneRun(t *testing.T) {
	group := onlyGroup(t, Options{}, `"source":"a","metrics":{"t":2,"size":9},"repeats":{"t":[1,2,3]}`)

	wantEqual(t, "group", outline(group), `all runs {"t":[1,2,3],"size":[9,null,null]}`)
	wantEqual(t, "n", group.N, 3)
	wantEqual(t, "runs", len(group.Runs), 3)
	wantEqual(t, "ordered", group.Ordered, true)
	wantEqual(t, "flag", group.Flags[0].Type, record.FlagWithinProcess)
}

func TestRepeatsOfSeveralRunsAreUsedOnlyWhenPooled(t *testing.T) {
	runs := []string{
		`"source":"a","metrics":{"t":2},"units":{"t":"s"},"repeats":{"t":[1,3]}`,
		`"source":"b","metrics":{"t":5000},"units":{"t":"ms"},"repeats":{"t":[4000,6000]}`,
	}
	wantOutlines(t, groupsOf(t, Options{}, runs...), `all runs {"t":[2,5]}`)
	wantOutlines(t, groupsOf(t, Options{Pool: true}, runs...), `all runs {"t":[1,3,4,6]}`)
}

func TestFlagsOfRunsAreCarriedOnce(t *testing.T) {
	const flagged = `"flags":[{"type":"note","message":"throttled"}]`
	group := onlyGroup(t, Options{}, flagged+`,"metrics":{"t":1}`, flagged+`,"metrics":{"t":2}`)
	wantFlags(t, group, record.Flag{Type: record.FlagNote, Message: "throttled"})
}

func TestAxisStandsLastAndIsDescribedByRoles(t *testing.T) {
	const point = `"axis":"stage","config":{"stage":1,"model":"m"},"roles":{"how":"axis-type","pace":"axis-rate"},`
	slow := point + `"source":"a","meta":{"how":"constant","pace":4.1},"metrics":{"t":1}`
	fast := point + `"source":"b","meta":{"how":"constant","pace":4.25},"metrics":{"t":2}`

	group := onlyGroup(t, Options{}, slow, fast)
	wantEqual(t, "config", settings.Describe(group.Config), "model=m, stage=1")
	wantEqual(t, "note", group.AxisNote, "constant 4.10–4.25/s")
	wantFlags(t, group)

	wantEqual(t, "note of one run", onlyGroup(t, Options{}, slow).AxisNote, "constant 4.10/s")
}

func TestGroupHasTheRolesOfItsConfigKeys(t *testing.T) {
	const run = `"config":{"worker":1},"meta":{"batch":7},"roles":{"batch":"per-run","worker":"peer"},"metrics":{"t":1}`
	group := onlyGroup(t, Options{}, run)
	wantEqual(t, "roles", group.Roles, record.Roles{{Key: "worker", Value: record.RolePeer}})
}

func TestOrderOfRunsDoesNotMatter(t *testing.T) {
	runs := []string{
		`"source":"a","config":{"x":1,"y":1},"roles":{"x":"peer"},"metrics":{"t":1,"u":2},"units":{"t":"s"}`,
		`"source":"b","config":{"y":1,"x":1},"roles":{"y":"case"},"metrics":{"u":3,"t":4},"units":{"t":"ms"}`,
		`"source":"c","config":{"x":1,"y":1},"roles":{"x":"case"},"axis":"x","metrics":{"t":5},"units":{"t":"s"}`,
		`"source":"d","config":{"x":1,"y":1},"axis":"y","meta":{"host":"h"},"metrics":{"v":6}`,
		`"source":"e","config":{"x":2},"metrics":{"t":7}`,
	}
	encode := func(group *record.Group) string {
		line, err := record.Append(nil, group)
		if err != nil {
			t.Fatal(err)
		}
		return string(line)
	}
	want := lists.Map(groupsOf(t, Options{}, runs...), encode)

	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		shuffled := slices.Clone(runs)
		random.Shuffle(len(shuffled), reflect.Swapper(shuffled))
		wantEqual(t, "groups", lists.Map(groupsOf(t, Options{}, shuffled...), encode), want)
	}
}
