package generic_test

import (
	"testing"

	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/input/scan"
)

func TestPathsFindSettingsAndMetrics(t *testing.T) {
	options := generic.Options{
		Each:    "trials",
		Configs: []string{"size=in.n", "suite"},
		Metrics: []string{"wall (ms)=t", "ops"},
	}
	runs := readWith(t, options, "r.json", `{"suite": "s", "trials": [
		[{"in": {"n": 5}, "t": [2, 4], "ops": 9}],
		{"in": {"n": 6}, "t": 7, "ops": 8, "suite": "own"}
	]}`).Clean(t, 2)

	ft.Want(t, "first config", ft.Pairs(runs[0].Config), "size=5 suite=s")
	ft.Want(t, "first metrics", ft.Metrics(runs[0]), "wall=3ms ops=9")
	ft.Want(t, "first repeats", ft.Pairs(runs[0].Repeats), "wall=[2 4]")
	ft.Want(t, "second config", ft.Pairs(runs[1].Config), "size=6 suite=own")
}

func TestWithoutMetricsAnElementIsAPlainRecord(t *testing.T) {
	options := generic.Options{Each: "byHost", Configs: []string{"size=n"}}
	run := readWith(t, options, "r.json", `{"byHost": {"a": {"n": 5, "time": 2}}}`).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "size=5")
	ft.Want(t, "metrics", ft.Metrics(run), "time=2")
}

func TestEachSeesATopLevelArrayWhole(t *testing.T) {
	run := readWith(t, generic.Options{Each: "1.rows"}, "r.json", `[{}, {"rows": [{"time": 2}]}]`).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), "time=2")
}

func TestPathsThatFindNothingAreReported(t *testing.T) {
	options := generic.Options{Each: "rows", Configs: []string{"size=n"}, Metrics: []string{"time=t"}}

	result := readWith(t, options, "r.json", `{"rows": [{"n": 1, "t": 2}, {}]}`)
	result.WantProblems(t, "r.json:1: element 2 of rows has no number")
	result.WantNotes(t, "--config size: n finds nothing", "--metric time: t finds no number")

	readWith(t, options, "r.json", `{"rows": [{}]}`).WantSkip(t, "r.json", scan.SkipNoResults, "find no number")
	readWith(t, options, "r.json", `{}`).WantSkip(t, "r.json", scan.SkipNoResults, "--each rows finds nothing")
}

func TestAddConfigSplitsNamesButNotPaths(t *testing.T) {
	var options generic.Options
	if err := options.AddConfig("a,b"); err != nil || options.HasPaths() {
		t.Errorf("bare names give %v, or count as paths", err)
	}
	if err := options.AddConfig("c=[x,y]"); err != nil || !options.HasPaths() {
		t.Errorf("a path gives %v, or does not count as one", err)
	}
	ft.Want(t, "configs", options.Configs, "[a b c=[x,y]]")

	for _, text := range []string{"", "=x", "x="} {
		if err := options.AddConfig(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
