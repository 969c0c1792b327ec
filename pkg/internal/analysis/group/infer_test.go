package group

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// withSettings returns one run for each meta, whose keys all have the role that their names suggest.
func withSettings(metas ...string) []string {
	const roles = `{"tp":"setting","shards":"setting","cache":"setting",` +
		`"port":"setting","tag":"label","tokens":"length"}`

	var runs []string
	for i, meta := range metas {
		runs = append(runs, fmt.Sprintf(
			`"format":"f","run":"r%d","source":"%d.json","meta":{%s},"roles":%s,"metrics":{"t":%d}`,
			i+1, i+1, meta, roles, i+1))
	}
	return runs
}

func TestKeysAreTakenFromNames(t *testing.T) {
	groups := groupsOf(t, Options{}, inFiles("old/tp2_1", "old/tp2_2", "old/tp4_1", "new/tp2_1")...)
	wantOutlines(t, groups, `setup=new, tp=2 {"t":[4]}`, `setup=old, tp=2 {"t":[1,2]}`, `setup=old, tp=4 {"t":[3]}`)

	for _, group := range groups {
		wantEqual(t, "axis", group.Axis, "tp")
		wantEqual(t, "role", group.Roles.Get("tp"), record.RoleFromName)
		wantFlags(t, group, record.Flag{
			Type: record.FlagInferred,
			Fix:  "bx-group --ignore dir,file",
			Message: "the runs were split by setup (new and old) and tp (2 and 4) " +
				"from the names of files and folders; undo that with `bx-group --ignore dir,file`",
		})
	}
}

func TestOptionsActOnKeysInNames(t *testing.T) {
	runs := inFiles("old/tp2/1", "old/tp4/1", "new/tp2/1", "new/tp4/1")
	bySetup := []string{`setup=new {"t":[3,4]}`, `setup=old {"t":[1,2]}`}

	wantOutlines(t, groupsOf(t, Options{Ignore: []string{"dir", "file"}}, runs...), `all runs {"t":[3,4,1,2]}`)
	wantOutlines(t, groupsOf(t, Options{Ignore: []string{"tp"}}, runs...), bySetup...)
	wantOutlines(t, groupsOf(t, Options{By: []string{"setup"}}, runs...), bySetup...)
	wantOutlines(t, groupsOf(t, Options{By: []string{"tp"}}, runs...), `tp=2 {"t":[3,1]}`, `tp=4 {"t":[4,2]}`)
	wantOutlines(t, groupsOf(t, Options{By: []string{"file"}}, runs...), `file=1 {"t":[3,4,1,2]}`)
	wantOutlines(t, groupsOf(t, Options{Also: []string{"tp"}}, runs[0]), `tp=2 {"t":[1]}`)

	wantFlags(t, onlyGroup(t, Options{Ignore: []string{"tp"}}, inFiles("tp2/1", "tp2/2", "tp4/1", "tp4/2")...))
}

func TestSecondSweepLeavesNoAxis(t *testing.T) {
	for _, group := range groupsOf(t, Options{}, inFiles("tp2_bs1", "tp4_bs1", "tp4_bs8")...) {
		wantEqual(t, "axis", group.Axis, "")
	}
}

func TestDoubtfulNamesAreMixed(t *testing.T) {
	files := onlyGroup(t, Options{}, inFiles("r/alice", "r/bob")...)
	wantEqual(t, "fixes", fixes(files), []string{"bx-group --also file"})

	folders := onlyGroup(t, Options{}, inFiles("alice/r", "bob/r")...)
	wantEqual(t, "fixes", fixes(folders), []string{"bx-group --also dir"})

	sets := onlyGroup(t, Options{}, inFiles("alice", "alice", "bob", "bob")...)
	wantEqual(t, "fixes", fixes(sets), []string{"bx-group --also file"})
}

func TestFilesOfOneRunAreNotTornApart(t *testing.T) {
	wantOutlines(t, groupsOf(t, Options{},
		`"run":"x","source":"tp2/threads1","seq":1,"metrics":{"t":1}`,
		`"run":"x","source":"tp2/threads8","seq":1,"metrics":{"t":3}`,
		`"run":"y","source":"tp4/threads1","folder":"tp4","metrics":{"t":5}`,
	), `tp=2 {"t":[2]}`, `tp=4 {"t":[5]}`)
}

func TestCopyUnderAnotherNameMakesNoSetup(t *testing.T) {
	groups := groupsOf(t, Options{},
		`"run":"x","source":"best","metrics":{"t":1}`,
		`"run":"x","source":"tp2","metrics":{"t":1}`,
		`"run":"y","source":"tp4","metrics":{"t":2}`,
	)
	wantOutlines(t, groups, `tp=2 {"t":[1]}`, `tp=4 {"t":[2]}`)
	wantEqual(t, "message", groups[0].Flags[1].Message, "best is a copy of tp2, and counts once")
}

func TestSetupWhoseRunsAllFailedIsSeen(t *testing.T) {
	runs := runsOf(t, inFiles("tp2/1", "tp2/2", "tp4/1")...)
	grouper := New(Options{})
	grouper.Add(runs[0])
	grouper.AddFailed(runs[1])
	grouper.AddFailed(runs[2])

	wantOutlines(t, finished(t, grouper), `tp=2 {"t":[1]}`)
	wantEqual(t, "first failed run", settings.Describe(runs[1].Config), "tp=2")
	wantEqual(t, "second failed run", settings.Describe(runs[2].Config), "tp=4")
}

func TestDeclaredSettingsDivideRuns(t *testing.T) {
	tests := []struct {
		name  string
		metas []string
		want  []string
		fixes []string
	}{
		{
			name:  "two settings",
			metas: []string{`"tp":1,"cache":"on"`, `"tp":2,"cache":"off"`},
			want:  []string{`cache=off, tp=2 {"t":[2]}`, `cache=on, tp=1 {"t":[1]}`},
			fixes: []string{"bx-group --ignore cache,tp"},
		},
		{
			name:  "keys that restate another",
			metas: []string{`"shards":1,"tp":1,"tag":"small"`, `"shards":2,"tp":2,"tag":"large"`},
			want:  []string{`shards=1 {"t":[1]}`, `shards=2 {"t":[2]}`},
			fixes: []string{"bx-group --ignore shards,tp,tag"},
		},
		{
			name:  "labels with counters",
			metas: []string{`"tag":"fast_run1"`, `"tag":"fast_run2"`, `"tag":"safe_run1"`},
			want:  []string{`tag=fast {"t":[1,2]}`, `tag=safe {"t":[3]}`},
			fixes: []string{"bx-group --ignore tag"},
		},
		{
			name:  "names of runs",
			metas: []string{`"tag":"run1","port":8001`, `"tag":"run2","port":8002`},
			want:  []string{`all runs {"t":[1,2]}`},
			fixes: []string{},
		},
		{
			name:  "a key that one run lacks",
			metas: []string{`"tp":1`, `"tp":1,"cache":"on"`},
			want:  []string{`all runs {"t":[1,2]}`},
			fixes: []string{"bx-group --also cache"},
		},
		{
			name:  "lengths far apart",
			metas: []string{`"tokens":127.6`, `"tokens":128`, `"tokens":4070.5`},
			want:  []string{`tokens=128 {"t":[1,2]}`, `tokens=4096 {"t":[3]}`},
			fixes: []string{"bx-group --ignore tokens"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			groups := groupsOf(t, Options{}, withSettings(test.metas...)...)
			wantOutlines(t, groups, test.want...)
			wantEqual(t, "fixes", fixes(groups[0]), test.fixes)
		})
	}
}

func TestNamesAndDeclaredSettingsDoNotRestateEachOther(t *testing.T) {
	runs := func(paths ...string) []string {
		var runs []string
		for i, run := range inFiles(paths...) {
			meta := fmt.Sprintf(`"roles":{"cache":"setting"},"meta":{"cache":%t,`, i < 2)
			runs = append(runs, strings.Replace(run, `"meta":{`, meta, 1))
		}
		return runs
	}

	two := runs("old/1", "old/2", "new/1")
	wantOutlines(t, groupsOf(t, Options{}, two...), `cache=false {"t":[3]}`, `cache=true {"t":[1,2]}`)
	wantOutlines(t, groupsOf(t, Options{Also: []string{"setup"}}, two...),
		`setup=new {"t":[3]}`, `setup=old {"t":[1,2]}`)

	three := runs("old/1", "old/2", "new/1", "new/2", "next/1")
	wantOutlines(t, groupsOf(t, Options{}, three...),
		`setup=new {"t":[3,4]}`, `setup=next {"t":[5]}`, `setup=old {"t":[1,2]}`)
}

func TestLengthsThatDifferALittleAreNoted(t *testing.T) {
	wantFlags(t, onlyGroup(t, Options{}, withSettings(`"tokens":500`, `"tokens":504`)...))
	wantFlags(t, onlyGroup(t, Options{}, withSettings(`"tokens":500`, `"tokens":600`)...), record.Flag{
		Type:    record.FlagNote,
		Basis:   record.BasisLengths,
		Message: "the runs did unequal work: tokens ranges from 500 to 600",
	})
}

func TestSidesOfAComparisonGetTheSameKeys(t *testing.T) {
	tests := []struct {
		name     string
		old, new []string
		want     []string
	}{
		{name: "a number", old: inFiles("o/tp2", "o/tp4"), new: inFiles("n/tp4"), want: []string{"tp=4"}},
		{
			name: "a variant",
			old:  inFiles("o/agg_c8", "o/pd_up_c8", "o/pd_down_c8"),
			new:  inFiles("n/pd_up_c8", "n/pd_down_c8"),
			want: []string{"variant=pd_down", "variant=pd_up"},
		},
		{
			name: "another variant than the plain one",
			old:  inFiles("o/bench_c8", "o/bench_fast_c8"),
			new:  inFiles("n/bench_safe_c8"),
			want: []string{"all runs"},
		},
		{
			name: "a level of setups",
			old:  inFiles("o/h100/fp8/1", "o/h100/fp16/1", "o/b200/fp8/1", "o/b200/fp16/1"),
			new:  inFiles("n/h100/fp8/1", "n/h100/fp16/1"),
			want: []string{"setup=h100, setup_2=fp8", "setup=h100, setup_2=fp16"},
		},
		{name: "a setting", old: withSettings(`"tp":1`, `"tp":2`), new: withSettings(`"tp":2`), want: []string{"tp=2"}},
		{
			name: "a length",
			old:  withSettings(`"tokens":128`, `"tokens":1020`),
			new:  withSettings(`"tokens":1030`),
			want: []string{"tokens=1024"},
		},
		{name: "what parts the sides", old: inFiles("tp2/1"), new: inFiles("tp4/1"), want: []string{"all runs"}},
	}
	for _, test := range tests {
		for _, saved := range []bool{false, true} {
			t.Run(fmt.Sprint(test.name, " saved ", saved), func(t *testing.T) {
				old := grouperOf(t, Options{}, test.old...)
				if saved {
					old = grouperOfSaved(Options{}, finished(t, old))
				}
				new := grouperOf(t, Options{}, test.new...)
				Align(old, new)

				describe := func(group *record.Group) string { return settings.Describe(group.Config) }
				wantEqual(t, "new configs", lists.Map(finished(t, new), describe), test.want)

				oldConfigs := lists.Map(finished(t, old), describe)
				if test.want[0] != "all runs" && !slices.Contains(oldConfigs, test.want[0]) {
					t.Errorf("the old configs are %q", oldConfigs)
				}
			})
		}
	}
}
