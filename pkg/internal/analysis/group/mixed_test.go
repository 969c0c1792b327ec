package group

import (
	"fmt"
	"path"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// withMeta returns one run for each value of a meta key that has a role.
func withMeta(key, role string, values ...string) []string {
	var runs []string
	for i, value := range values {
		runs = append(runs, fmt.Sprintf(`"source":"run%d","meta":{%q:%q},"roles":{%q:%q},"metrics":{"t":%d}`,
			i, key, value, key, role, i+1))
	}
	return runs
}

// inFiles returns one run for each path, with the values 1, 2 and so on.
func inFiles(paths ...string) []string {
	var runs []string
	for i, file := range paths {
		runs = append(runs, fmt.Sprintf(`"source":%q,"meta":{"dir":%q,"file":%q},"metrics":{"t":%d}`,
			file, path.Dir(file), path.Base(file), i+1))
	}
	return runs
}

// inStages returns one run, with a record for each stage's rate.
func inStages(rates ...float64) []string {
	var runs []string
	for i, rate := range rates {
		runs = append(runs, fmt.Sprintf(
			`"run":"job","meta":{"stage":%d},"roles":{"stage":"phase"},"metrics":{"bw":%g},"units":{"bw":"GB/s"}`,
			i, rate))
	}
	return runs
}

// fixes returns the command that each of a group's flags recommends.
func fixes(group *record.Group) []string {
	return lists.Map(group.Flags, func(flag record.Flag) string { return flag.Fix })
}

func TestHiddenSettingMakesAGroupMixed(t *testing.T) {
	runs := withMeta("host", "", "b", "a", "")

	group := onlyGroup(t, Options{}, runs...)
	wantEqual(t, "varies", group.Varies.Get("host"), []record.Value{record.Text("a"), record.Text("b"), {}})
	wantFlags(t, group, record.Flag{
		Type:  record.FlagMixed,
		Basis: record.BasisKeys,
		Fix:   "bx-group --also host",
		Message: "the runs differ in host (a, b and none); " +
			"split them with `bx-group --also host`, or accept that with `--ignore`",
	})

	wantFlags(t, onlyGroup(t, Options{Ignore: []string{"host"}}, runs...))
}

func TestRoleDecidesWhetherAKeyMakesAGroupMixed(t *testing.T) {
	tests := []struct {
		name  string
		runs  []string
		bases []string
	}{
		{name: "a per-run key", runs: withMeta("batch", record.RolePerRun, "1", "1", "2")},
		{name: "times", runs: withMeta("launch", "", "1772355600.5", "1772355603.5")},
		{name: "a per-run name", runs: withMeta("seed", "", "1", "2")},
		{name: "a label for each run", runs: withMeta("title", record.RoleLabel, "a", "b", "c")},
		{name: "a shared label", runs: withMeta("title", record.RoleLabel, "a", "a", "b"), bases: []string{"keys"}},
		{name: "a name without its role", runs: withMeta("episode", "", "1", "2"), bases: []string{"keys"}},
		{name: "a phase", runs: withMeta("stage", record.RolePhase, "1", "2"), bases: []string{"phases"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var bases []string
			for _, flag := range onlyGroup(t, Options{}, test.runs...).Flags {
				bases = append(bases, flag.Basis)
			}
			wantEqual(t, "bases", bases, test.bases)
		})
	}
}

func TestJobsOnTheSameNodesAreNotMixed(t *testing.T) {
	group := onlyGroup(t, Options{},
		`"run":"x","meta":{"host":"a"},"metrics":{"t":1}`,
		`"run":"x","meta":{"host":"b"},"metrics":{"t":2}`,
		`"run":"y","meta":{"host":"b"},"metrics":{"t":3}`,
		`"run":"y","meta":{"host":"a"},"metrics":{"t":4}`,
	)
	wantFlags(t, group)
}

func TestFoldersThatEachHoldSeveralRunsAreMixed(t *testing.T) {
	group := onlyGroup(t, Options{}, inFiles("r/day1/1", "r/day1/2", "r/day2/1", "r/day2/2")...)
	wantFlags(t, group, record.Flag{
		Type:  record.FlagMixed,
		Basis: record.BasisPlaces,
		Fix:   "bx-group --also dir",
		Message: "the runs fall into 2 folders that each hold several (day1 and day2); " +
			"if those are different settings, " +
			"split them with `bx-group --also dir`, or name the folders with `bx-scan --path`",
	})
}

func TestPlacesRecommendTheKeyThatPartsThem(t *testing.T) {
	tests := []struct {
		name   string
		paths  []string
		ignore []string
		want   string
	}{
		{name: "a folder for each run", paths: []string{"r/1/f", "r/2/f", "r/3/f"}},
		{name: "one folder of several", paths: []string{"day1/1", "day1/2", "day2/1"}},
		{name: "folders of folders", paths: []string{"day1/1/f", "day1/2/f", "day2/1/f", "day2/2/f"}, want: "dir.1"},
		{name: "files", paths: []string{"r/al", "r/al", "r/bo", "r/bo"}, want: "file"},
		{name: "files with reruns", paths: []string{"al_run1", "al_run1", "al_run2", "bo", "bo"}, want: "file_part"},
		{name: "ignored files", paths: []string{"r/a", "r/a", "r/b", "r/b"}, ignore: []string{"file"}},
		{name: "ignored folders", paths: []string{"a/1", "a/2", "b/1", "b/2"}, ignore: []string{"dir"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			want := []string{}
			if test.want != "" {
				want = append(want, "bx-group --also "+test.want)
			}
			group := onlyGroup(t, Options{Ignore: test.ignore}, inFiles(test.paths...)...)
			wantEqual(t, "fixes", fixes(group), want)
		})
	}
}

func TestFilesOfRepeatsAreMixedUnlessTheyAreNamedAsReruns(t *testing.T) {
	withRepeats := func(paths ...string) *record.Group {
		runs := lists.Map(inFiles(paths...), func(run string) string { return run + `,"repeats":{"t":[1,2]}` })
		return onlyGroup(t, Options{}, runs...)
	}

	wantEqual(t, "fixes", fixes(withRepeats("r/old", "r/new")), []string{"bx-group --also file"})
	wantFlags(t, withRepeats("r/a", "r/b"))
	wantFlags(t, withRepeats("r/bench", "r/bench-rerun"))
}

func TestUnlikePhasesAreMixed(t *testing.T) {
	wantFlags(t, onlyGroup(t, Options{}, inStages(10, 12)...))

	wantFlags(t, onlyGroup(t, Options{}, inStages(10, 13)...), record.Flag{
		Type:  record.FlagMixed,
		Basis: record.BasisPhases,
		Fix:   "bx-group --also stage",
		Message: "each run averages unlike phases, whose bw ranges from 10.0 GB/s to 13.0 GB/s; " +
			"split them with `bx-group --also stage`",
	})
}

// The mean of 10 and 90 is 50, and their harmonic mean is 2 / (1/10 + 1/90) = 18.
func TestSkewedRatesAreFlagged(t *testing.T) {
	group := onlyGroup(t, Options{},
		`"run":"job","metrics":{"bw":10},"units":{"bw":"GB/s"}`,
		`"run":"job","metrics":{"bw":90},"units":{"bw":"GB/s"}`,
	)
	wantFlags(t, group, record.Flag{
		Type:   record.FlagSkewed,
		Metric: "bw",
		Message: "the rates averaged into bw are so skewed that their mean, 50.0 GB/s, misleads: " +
			"work over mean time gives 18.0 GB/s; judge by the times",
	})
}
