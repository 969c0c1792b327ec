package micro_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

func formatSample(t *testing.T, name string) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "formats", name))
}

// eachExpectedValue calls check for each reference value of the real files in a folder, with the runs of its file.
func eachExpectedValue(t *testing.T, folder string, check func(runs []*record.Run, selector, metric, want string)) {
	t.Helper()
	root := fixture.Shared(t, "more")

	runsOf := map[string][]*record.Run{}
	for _, row := range fixture.Rows(t, root+"/expected.tsv", "\t") {
		file := row[0]
		if !strings.HasPrefix(file, folder) {
			continue
		}
		if runsOf[file] == nil {
			result := ft.Read(t, "result", fixture.Read(t, root+"/"+file))
			result.WantProblems(t)
			runsOf[file] = result.Runs
		}
		check(runsOf[file], row[1], row[2], row[3])
	}
	if len(runsOf) == 0 {
		t.Fatalf("there are no reference values for %s", folder)
	}
}

// wantRounded checks a value against a reference that has few digits.
func wantRounded(t *testing.T, what string, got float64, want string) {
	t.Helper()
	reference, _ := record.Infer(want).Float()
	if reference == 0 {
		ft.Want(t, what, got, want)
		return
	}
	fixture.Near(t, what, got/reference, 1, 5e-4)
}

func TestActionsCustomValuesKeepTheirNameAndUnit(t *testing.T) {
	runs := ft.Read(t, "out.json", `[{"name": "a", "unit": "Milliseconds", "value": "2.5", "range": 1, "extra": "x"},
		{"name": "b", "unit": "ms", "value": null}]`).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[0].Config), "name=a unit=Milliseconds")
	ft.Want(t, "metrics", ft.Metrics(runs[0]), "value=2.5ms")
	ft.Want(t, "reason", runs[1].Reason, "its value is not a number")
}

func TestRecordWithFurtherKeysIsNotActionsInput(t *testing.T) {
	run := ft.Read(t, "out.json", `[{"name": "a", "unit": "ms", "value": 2, "engine": "x"}]`).Clean(t, 1)[0]
	ft.Want(t, "format", run.Format, "json")
}

func TestActionsInputCanBeReadAsPlainJSON(t *testing.T) {
	files := ft.Files{"out.json": `[{"name": "a", "unit": "ms", "value": 2}]`}
	ft.Want(t, "format", ft.Scan(t, format.Options{Forced: "json"}, files).Clean(t, 1)[0].Format, "json")
}

func TestActionsHistoryKeepsCommitsApartAndNamesNobody(t *testing.T) {
	runs := ft.Read(t, "data.js", formatSample(t, "action-benchmark.js")+";\n").Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[1].Config),
		"name=orders unit=orders suite=Shop commit=f9e8d7c6b5a40312f9e8d7c6b5a40312f9e8d7c6")
	ft.Want(t, "time", runs[1].Time, "2026-03-02T10:00:00Z")
	ft.Want(t, "better", ft.Pairs(runs[1].Better), "value=higher")
	ft.Want(t, "meta", ft.Meta(runs[1]), "")
}

func TestActionsDirectionFollowsTheToolOrItsRates(t *testing.T) {
	const history = `{"lastUpdate": 1, "repoUrl": "", "entries": {"s": [
		{"commit": {"id": "a"}, "tool": %q, "benches": [{"name": "n", "value": 1, "unit": %q}]}]}}`
	for _, c := range [][3]string{
		{"go", "ns/op", "lower"}, {"go", "MB/s", "higher"}, {"jmh", "ops/ms", "higher"},
		{"pytest", "iter/sec", "higher"}, {"customSmallerIsBetter", "MB/s", "lower"},
	} {
		run := ft.Read(t, "data.json", fmt.Sprintf(history, c[0], c[1])).Clean(t, 1)[0]
		ft.Want(t, c[0]+" "+c[1], run.Better.Get("value"), c[2])
	}
}

func TestActionsDamagedHistoryIsAProblem(t *testing.T) {
	history := formatSample(t, "action-benchmark.js")
	ft.Read(t, "data.js", history[:len(history)/2]).WantProblems(t, "data.js")
	ft.Read(t, "data.js", strings.Replace(history, `"id"`, `"no"`, 1)).
		WantProblems(t, `entry 1 of "Shop" names no commit`)
}

func TestActionsRealFilesGiveTheReferenceValues(t *testing.T) {
	eachExpectedValue(t, "github-action-benchmark", func(runs []*record.Run, selector, metric, want string) {
		times := map[string]bool{}
		var found []float64
		for _, run := range runs {
			times[run.Time] = true
			if actionSelector(t, run) == selector {
				found = append(found, run.Metrics.Get("value"))
			}
		}

		switch {
		case metric == "entries":
			ft.Want(t, selector, len(times), want)
		case metric == "benchmarks":
			ft.Want(t, selector, len(runs), want)
		case len(found) != 1:
			t.Errorf("%d runs are %s", len(found), selector)
		default:
			wantRounded(t, selector, found[0], want)
		}
	})
}

// actionSelector names a run as the reference values do.
func actionSelector(t *testing.T, run *record.Run) string {
	name := "name=" + run.Config.Get("name").String()
	if run.Time == "" {
		return name
	}

	when, err := time.Parse(time.RFC3339, run.Time)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("suite=%s,date=%d,commit=%.7s,%s",
		run.Config.Get("suite").String(), when.UnixMilli(), run.Config.Get("commit").String(), name)
}
