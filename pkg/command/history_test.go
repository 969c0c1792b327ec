package command

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// Each history in these tests has 30 nights. Its values are about 100, and from night 18 on about 120.
const (
	nightCount = 30
	stepNight  = 18
)

func valueOfNight(night int) float64 {
	wobble := []float64{0, 0.5, -0.5, 1, -1}[night%5]
	if night >= stepNight {
		return 120 + wobble
	}
	return 100 + wobble
}

func dateOfNight(night int) string {
	return time.Date(2026, time.February, 15+night, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func commitOfNight(night int) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte{byte(night)}))[:40]
}

// fillIn replaces the placeholders in a text with what they are in one night.
func fillIn(text string, night int) string {
	return strings.NewReplacer(
		"{date}", dateOfNight(night),
		"{week}", dateOfNight(night/7*7),
		"{commit}", commitOfNight(night),
		"{build}", fmt.Sprint(night+85),
		"{version}", fmt.Sprint("1.", night/4+7),
		"{python}", fmt.Sprint("3.", 12+night/stepNight, ".0"),
		"{author}", []string{"ann", "bo"}[night%2],
		"{value}", fmt.Sprint(valueOfNight(night)),
		"{double}", fmt.Sprint(2*valueOfNight(night)),
	).Replace(text)
}

func rowsOfNights(row string) []string {
	var rows []string
	for night := range nightCount {
		rows = append(rows, strings.Split(fillIn(row, night), "\n")...)
	}
	return rows
}

func shuffledRows(rows []string) []string {
	rows = slices.Clone(rows)
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows
}

func writeRows(t *testing.T, name, header string, rows []string) string {
	t.Helper()
	text := strings.TrimSpace(header+"\n"+strings.Join(rows, "\n")) + "\n"
	return fixture.Write(t, filepath.Join(t.TempDir(), name), text)
}

// writeNights writes each of some files once for each night, and returns their folder.
func writeNights(t *testing.T, files map[string]string) string {
	t.Helper()

	folder := t.TempDir()
	for night := range nightCount {
		for name, text := range files {
			fixture.Write(t, filepath.Join(folder, fillIn(name, night)), fillIn(text, night))
		}
	}
	return folder
}

// wantSteps checks that there are so many histories, each whole, and with the one change.
func wantSteps(t *testing.T, ndjson string, count int) []*record.History {
	t.Helper()

	histories := only[*record.History](t, ndjson)
	if len(histories) != count {
		configs := lists.Map(histories, func(h *record.History) record.Fields { return h.Config })
		t.Fatalf("%d histories, want %d: %.600s", len(histories), count, fmt.Sprint(configs))
	}
	for _, h := range histories {
		if len(h.Points) != nightCount || h.Ended || len(h.Changes) != 1 {
			t.Fatalf("%v has %d points and the changes %+v; ended: %t", h.Config, len(h.Points), h.Changes, h.Ended)
		}
		if change := h.Changes[0]; change.Index != stepNight || !change.Firm {
			t.Errorf("%v has the change %+v", h.Config, change)
		}
		fixture.Near(t, "percent", *h.Changes[0].Percent, 20, 0.02)
	}
	return histories
}

// wantStepsAfterAnyStage follows a path itself, and what each earlier filter makes of it.
func wantStepsAfterAnyStage(t *testing.T, path string, count int, flags ...string) {
	t.Helper()

	wantSteps(t, pipe(t, "", slices.Concat([]string{"bx-history", path}, flags)...), count)
	for _, stage := range []string{"bx-scan", "bx-group", "bx-cv"} {
		t.Run(stage, func(t *testing.T) {
			wantSteps(t, pipe(t, "", slices.Concat([]string{stage, path, "|", "bx-history"}, flags)...), count)
		})
	}
}

func TestHistoriesInTables(t *testing.T) {
	for name, c := range map[string]struct {
		header, row, flags string
		series             int
	}{
		"commits": {
			header: "date,commit,benchmark,value",
			row:    "{date},{commit},a,{value}\n{date},{commit},b,{double}", series: 2,
		},
		"keys that restate the commit": {
			header: "date,commit,version,author,job,python,name,time_ms",
			row:    "{date},{commit},{version},{author},job-{build},{python},a,{value}", series: 1,
		},
		"another name for the commit": {header: "date,git_sha,time_ms", row: "{date},{commit},{value}", series: 1},
		"dates alone": {
			header: "date,name,time_ms", row: "{date},a,{value}\n{date},a,{value}", series: 1,
		},
		"commits ordered by builds": {header: "commit,build,time_ms", row: "{commit},{build},{value}", series: 1},
		"dates that builds refine": {
			header: "date,commit,build,time_ms", row: "{week},{commit},{build},{value}", series: 1,
		},
		"versions side by side": {
			header: "date,commit,python_version,time_ms",
			row:    "{date},{commit},3.12,{value}\n{date},{commit},3.13,{double}", series: 2,
		},
		"a moment for each run": {
			header: "timestamp,python_version,time_ms",
			row:    "{date}T02:00:00Z,3.12,{value}\n{date}T02:05:00Z,3.13,{double}", series: 2,
		},
		"a rented machine for each job": {
			header: "date,commit,runner,time_ms",
			row:    "{date},{commit},a{build}x,{value}\n{date},{commit},b{build}x,{value}", series: 1,
		},
		"bursts gathered by day": {
			header: "timestamp,time_ms", row: "{date}T02:00:00Z,{value}\n{date}T02:01:00Z,{value}",
			flags: "--by day", series: 1,
		},
		"versions alone":          {header: "version,time_ms", row: "v1.{build},{value}", series: 1},
		"a counter of the user's": {header: "n,time_ms", row: "{build},{value}", flags: "--by n", series: 1},
		"a numeric setting": {
			header: "date,commit,threads,time_ms", row: "{date},{commit},1,{double}\n{date},{commit},2,{value}",
			flags: "--also threads", series: 2,
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := writeRows(t, "results.csv", c.header, shuffledRows(rowsOfNights(c.row)))
			wantStepsAfterAnyStage(t, path, c.series, strings.Fields(c.flags)...)
		})
	}
}

// bx-group keeps no number of a build from a table's rows, so this history must not go through it.
func TestAHistoryOfBuildsWithoutDates(t *testing.T) {
	path := writeRows(t, "r.csv", "build,name,time_ms", shuffledRows(rowsOfNights("{build},a,{value}")))
	if h := wantSteps(t, pipe(t, "", "bx-history", path), 1)[0]; h.By != "build" {
		t.Errorf("the points are by %s", h.By)
	}
}

func TestHistoriesInFolders(t *testing.T) {
	const (
		hyperfine = `{"results":[{"command":"sort big","mean":1,"times":[{value},{value},{value}]}]}`
		slower    = `{"results":[{"command":"sort big","mean":1,"times":[{double},{double}]}]}`
		goBench   = "goos: linux\npkg: example.com/x\n" +
			"BenchmarkSort-4 100 {value} ns/op\nBenchmarkSort-4 100 {value} ns/op\n"
		pytest = `{"machine_info":{"python_version":"{python}"},"commit_info":{"id":"{commit}"},` +
			`"datetime":"{date}T03:00:00+00:00","version":"4.0.0","benchmarks":[{"name":"test_a",` +
			`"fullname":"t.py::test_a","stats":{"min":1,"mean":{value},"rounds":5}}]}`
	)

	for name, c := range map[string]struct {
		files  map[string]string
		series int
	}{
		"nights":            {files: map[string]string{"{date}/sort.json": hyperfine}, series: 1},
		"builds":            {files: map[string]string{"build-{build}/go.txt": goBench}, series: 1},
		"bare numbers":      {files: map[string]string{"{build}/go.txt": goBench}, series: 1},
		"a file each":       {files: map[string]string{"bench_{date}_{commit}.txt": goBench}, series: 1},
		"saved by pytest":   {files: map[string]string{"0{build}_{commit}.json": pytest}, series: 1},
		"commits in folder": {files: map[string]string{"{build}/go.txt": "commit: {commit}\n" + goBench}, series: 1},
		"repeats": {
			files: map[string]string{"{date}/run1.txt": goBench, "{date}/run2.txt": goBench}, series: 1,
		},
		"several tools": {
			files:  map[string]string{"{date}/h.json": hyperfine, "{date}/go.txt": goBench, "{date}/py.json": pytest},
			series: 3,
		},
		"setups in files": {
			files: map[string]string{"{date}/gcc.json": hyperfine, "{date}/clang.json": slower}, series: 2,
		},
		"setups in folders": {
			files: map[string]string{"linux/b{build}/h.json": hyperfine, "mac/b{build}/h.json": slower}, series: 2,
		},
	} {
		t.Run(name, func(t *testing.T) { wantStepsAfterAnyStage(t, writeNights(t, c.files), c.series) })
	}
}

func TestAHistoryOfJSONLinesTellsWhatElseChanged(t *testing.T) {
	rows := rowsOfNights(`{"date":"{date}","commit":"{commit}","python_version":"{python}","time_ms":{value}}`)
	out := pipe(t, strings.Join(shuffledRows(rows), "\n"), "bx-history")

	if got := fmt.Sprint(wantSteps(t, out, 1)[0].Changes[0].Differs); got != "[{python_version [3.12.0 3.13.0]}]" {
		t.Errorf("what differs is %s", got)
	}
	if report := pipe(t, out, "bx-render", "md"); !strings.Contains(report, "python_version from 3.12.0 to 3.13.0") {
		t.Errorf("the report does not tell of it:\n%s", report)
	}
}

func TestAHistoryGoesOnThroughAChangeOfUnit(t *testing.T) {
	var entries []string
	for night := range nightCount {
		value, unit := valueOfNight(night)*1000, "us"
		if night >= 9 {
			value, unit = valueOfNight(night), "ms"
		}
		entries = append(entries, fmt.Sprintf(`{"commit":{"id":%q},"date":%d,"tool":"customSmallerIsBetter",`+
			`"benches":[{"name":"a","value":%g,"unit":%q}]}`, commitOfNight(night), 1.77e12+night*1e8, value, unit))
	}
	script := `window.BENCHMARK_DATA = {"lastUpdate":1,"repoUrl":"","entries":{"s":[` +
		strings.Join(entries, ",") + "]}}"
	path := writeRows(t, "data.js", script, nil)

	wantStepsAfterAnyStage(t, path, 1)
	first := only[*record.History](t, pipe(t, "", "bx-history", path))[0]
	if first.Unit != "ms" || first.Points[0].Value != 100 {
		t.Errorf("the first point is %g %s", first.Points[0].Value, first.Unit)
	}
}

func TestRowsOfOneDateFollowTheFileInEitherDirection(t *testing.T) {
	rows := rowsOfNights("{week},{commit},{value}")
	for range 2 {
		wantSteps(t, pipe(t, "", "bx-history", writeRows(t, "r.csv", "date,commit,time_ms", rows)), 1)
		slices.Reverse(rows)
	}

	path := writeRows(t, "r.csv", "date,commit,time_ms", shuffledRows(rows))
	_, messages, code := call("", "bx-history", "--gate", path)
	if code != 3 || !strings.Contains(messages, "order of points that share a time is unknown") {
		t.Errorf("in no order, the gate exits %d: %s", code, messages)
	}
}

func TestAnOrderIsNeverGuessed(t *testing.T) {
	for header, row := range map[string]string{
		"commit,time_ms":      "{commit},{value}",
		"name,time_ms":        "a,{value}",
		"date,commit,time_ms": "2026-03-01,{commit},{value}",
	} {
		path := writeRows(t, "r.csv", header, rowsOfNights(row))
		out, messages, code := call("", "bx-history", path)
		saysWhatIsNeeded := strings.Contains(messages, "no order") && strings.Contains(messages, "--order input")
		if code != 2 || out != "" || !saysWhatIsNeeded {
			t.Errorf("%s: exit code %d: %s", header, code, messages)
		}
		wantSteps(t, pipe(t, "", "bx-history", path, "--order", "input"), 1)
	}

	folder := writeNights(t, map[string]string{"{commit}/go.txt": "BenchmarkSort-4 100 {value} ns/op\n"})
	if _, messages, code := call("", "bx-history", folder); code != 2 || !strings.Contains(messages, "no order") {
		t.Errorf("folders of hashes: exit code %d: %s", code, messages)
	}
}

func TestARerunOfTheNewestCommitIsTheNextPoint(t *testing.T) {
	rows := append(rowsOfNights("{date}T02:00:00Z,{commit},{value}"), "2026-04-01T02:00:00Z,abc1234,150")
	for _, c := range []struct {
		reruns []int
		code   int
	}{
		{code: 3},
		{reruns: []int{151}, code: 1},
		{reruns: []int{120}, code: 0},
		{reruns: []int{151, 120}, code: 1},
	} {
		all := slices.Clone(rows)
		for i, value := range c.reruns {
			all = append(all, fmt.Sprintf("2026-04-01T1%d:00:00Z,abc1234,%d", i, value))
		}

		_, messages, code := call("", "bx-history", "--gate", writeRows(t, "r.csv", "date,commit,time_ms", all))
		if code != c.code || !strings.Contains(messages, "against a limit of 126 ms") {
			t.Errorf("reruns of %v: exit code %d, want %d: %s", c.reruns, code, c.code, messages)
		}
	}
}

func TestBenchmarksThatCameOrWentHoldUpTheGateUntilExcepted(t *testing.T) {
	rows := slices.Concat(
		rowsOfNights("{date},{commit},steady,{value}"),
		rowsOfNights("{date},{commit},gone,{value}")[:20],
		rowsOfNights("{date},{commit},late,{value}")[26:],
	)
	path := writeRows(t, "r.csv", "date,commit,name,time_ms", rows)

	out, messages, code := call("", "bx-history", "--gate", path)
	if code != 3 || !strings.Contains(messages, "name=gone: it has no value at the newest commit") ||
		!strings.Contains(messages, "name=late: it has 4 points, and the gate needs 13") {
		t.Errorf("exit code %d: %s", code, messages)
	}
	report := pipe(t, out, "bx-render", "md", "--brief")
	wanted := []string{"gate is inconclusive", "**Not in the newest point**: gone", "**Not searched**: late"}
	for _, want := range wanted {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
	pipe(t, "", "bx-history", "--gate", path, "--except", "gone", "--except", "la*")
}

func TestACreepLeadsTheReportAndThePicture(t *testing.T) {
	var rows []string
	for night := range 60 {
		rows = append(rows, fmt.Sprintf("%s,%d", dateOfNight(night), 100+night))
	}
	out := pipe(t, "", "bx-history", writeRows(t, "r.csv", "date,time_ms", rows))

	// These are the levels of the first five points and of the last five.
	const size = "it went from 102 ms to 157 ms"
	for format, wanted := range map[string][]string{
		"md":  {"**A drift** over 60 points", "**Drift** in time_ms: " + size, "▁▁▂▂▂▃▃▃▄▄▅▅▅▆▆▆▇▇██"},
		"svg": {"<title>A drift</title>", size},
	} {
		rendered := pipe(t, out, "bx-render", format)
		for _, want := range wanted {
			if !strings.Contains(rendered, want) || strings.Contains(rendered, "off the scale") {
				t.Errorf("the %s lacks %q, or hides points:\n%.2000s", format, want, rendered)
			}
		}
	}
}

func TestMachinesThatTakeTurnsSpanAllTheCommits(t *testing.T) {
	rows := rowsOfNights("{date},{commit},{author},{value}")
	report := pipe(t, "", "bx-history", writeRows(t, "r.csv", "date,commit,host,time_ms", rows), "|", "bx-render", "md")
	if want := "over 30 commits, from 2026-02-15 to 2026-03-16"; !strings.Contains(report, want) {
		t.Errorf("the report lacks %q:\n%s", want, report)
	}
}

func TestAMachineThatWasJustAddedIsASeriesOfItsOwn(t *testing.T) {
	for _, nights := range []int{1, 2} {
		added := rowsOfNights("{date},{commit},slow,{double}")[nightCount-nights:]
		rows := append(rowsOfNights("{date},{commit},fast,{value}"), added...)
		path := writeRows(t, "r.csv", "date,commit,host,time_ms", rows)

		out := pipe(t, "", "bx-history", path, "--gate", "--except", "slow")
		if histories := only[*record.History](t, out); len(histories) != 2 {
			t.Errorf("after %d nights there are %d histories", nights, len(histories))
		}
	}
}

// A historyDamage spoils runs that pass the gate. newest is the last run of one of their benchmarks.
type historyDamage func(runs []*record.Run, newest *record.Run) []*record.Run

func changingNewest(change func(*record.Run)) historyDamage {
	return func(runs []*record.Run, newest *record.Run) []*record.Run {
		change(newest)
		return runs
	}
}

func addingCopy(change func(*record.Run)) historyDamage {
	return func(runs []*record.Run, newest *record.Run) []*record.Run {
		added := *newest
		added.Config = slices.Clone(newest.Config)
		change(&added)
		return append(runs, &added)
	}
}

func failRun(run *record.Run) { run.Status, run.Metrics = record.StatusFailed, nil }

var historyDamages = map[string]historyDamage{
	"slower": changingNewest(func(run *record.Run) { run.Metrics[0].Value *= 2 }),
	"failed": changingNewest(failRun),
	"skipped": changingNewest(func(run *record.Run) {
		failRun(run)
		run.Skipped = true
	}),
	"metric lost":       changingNewest(func(run *record.Run) { run.Metrics = run.Metrics[1:] }),
	"larger unit":       changingNewest(func(run *record.Run) { run.Units.Set("time", "s") }),
	"foreign unit":      changingNewest(func(run *record.Run) { run.Units.Set("time", "B") }),
	"renamed":           changingNewest(func(run *record.Run) { run.Config.Set("name", record.Text("other")) }),
	"less work":         changingNewest(func(run *record.Run) { run.Meta.Set("prompts", record.Number(10)) }),
	"requests failed":   changingNewest(func(run *record.Run) { run.Requests, run.Errors = 100, 60 }),
	"status in config":  changingNewest(func(run *record.Run) { run.Config.Set("success", record.Infer("false")) }),
	"unknown direction": changingNewest(func(run *record.Run) { run.AddMetric("foo", 1, "") }),
	"incomplete": changingNewest(func(run *record.Run) {
		run.Flags = []record.Flag{{Type: record.FlagIncomplete, Message: "cut off"}}
	}),
	"place lost": changingNewest(func(run *record.Run) { run.Config, run.Time = run.Config.Without("commit"), "" }),
	"missing": func(runs []*record.Run, newest *record.Run) []*record.Run {
		return slices.DeleteFunc(runs, func(run *record.Run) bool { return run == newest })
	},
	"too few points":  func(runs []*record.Run, _ *record.Run) []*record.Run { return runs[len(runs)-12:] },
	"a repeat failed": addingCopy(failRun),
	"a later commit failed": addingCopy(func(run *record.Run) {
		failRun(run)
		run.Config.Set("commit", record.Text("abc1234"))
		run.Time = "2027-01-01T00:00:00Z"
	}),
	"a run failed before it had settings": addingCopy(func(run *record.Run) {
		failRun(run)
		run.Config, run.Time = nil, ""
	}),
	"a new benchmark failed": addingCopy(func(run *record.Run) {
		failRun(run)
		run.Config.Set("name", record.Text("new"))
	}),
}

// steadyRuns returns a history that passes, with or without commits. Its last runs are one of each benchmark.
func steadyRuns(random *rand.Rand) (runs []*record.Run, benchmarks int) {
	benchmarks = 2 + random.IntN(3)
	hasCommits := random.IntN(3) > 0
	minutesApart := random.IntN(2) * 5

	for night := range 14 + random.IntN(30) {
		for i := range benchmarks {
			run := &record.Run{Time: fmt.Sprintf("%sT02:%02d:00Z", dateOfNight(night), i*minutesApart)}
			run.Config.Set("name", record.Text(fmt.Sprint("b", i)))
			if hasCommits {
				run.Config.Set("commit", record.Text(commitOfNight(night)))
			}
			run.Meta.Set("prompts", record.Number(100))
			run.Roles.Set("prompts", record.RoleWorkload)
			run.AddMetric("time", 100+2*random.Float64(), "ms")
			run.AddMetric("memory", 64, "B")
			runs = append(runs, run)
		}
	}
	return runs, benchmarks
}

func encodeShuffled(t *testing.T, runs []*record.Run) string {
	t.Helper()
	return strings.Join(shuffledRows(lists.Map(runs, func(run *record.Run) string {
		line, err := record.Append(nil, run)
		if err != nil {
			t.Fatal(err)
		}
		return string(line)
	})), "")
}

func TestDamageNeverLeavesTheHistoryGatePassing(t *testing.T) {
	for seed := range uint64(25) {
		whole, _ := steadyRuns(rand.New(rand.NewPCG(seed, 0)))
		input := encodeShuffled(t, whole)
		pipe(t, input, "bx-history", "--gate")

		const problem = `{"kind":"problem","source":"x","message":"cut"}`
		if _, _, code := call(input+problem, "bx-history", "--gate"); code != 3 {
			t.Errorf("seed %d: with a problem, the gate exits %d", seed, code)
		}

		for name, damage := range historyDamages {
			random := rand.New(rand.NewPCG(seed, 0))
			runs, benchmarks := steadyRuns(random)
			damaged := damage(runs, runs[len(runs)-1-random.IntN(benchmarks)])

			out, messages, code := call(encodeShuffled(t, damaged), "bx-history", "--gate")
			if code != 1 && code != 3 {
				t.Errorf("seed %d, %s: the gate exits %d: %s", seed, name, code, messages)
			} else if report := pipe(t, out, "bx-render", "md", "--brief"); strings.Contains(report, "gate passed") {
				t.Errorf("seed %d, %s: the report says that the gate passed", seed, name)
			}
		}
	}
}

func TestHistoriesOfExtremeValuesCanBeRendered(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		numbers := extremeValues[:len(extremeValues)-1]
		levels := []string{pickOne(random, numbers...), pickOne(random, numbers...), pickOne(random, numbers...)}

		var rows []string
		for night := range 1 + random.IntN(nightCount) {
			value := pickOne(random, levels[night/10], levels[night/10], levels[night/10], pickOne(random, levels...))
			rows = append(rows, fmt.Sprintf(`{"date":%q,"time_ms":%s}`, dateOfNight(night), value))
		}

		out, messages, code := call(strings.Join(rows, "\n"), "bx-history", "--gate")
		if code == 2 {
			t.Fatalf("seed %d: %s", seed, messages)
		}
		for _, format := range []string{"md", "csv", "json", "svg", "html"} {
			if rendered := pipe(t, out, "bx-render", format); strings.Contains(rendered, "NaN ms") {
				t.Errorf("seed %d: the %s has a NaN", seed, format)
			}
		}
	}
}

func TestAReportOfManyHistoriesFitsAndKeepsNamesAsText(t *testing.T) {
	var rows []string
	for i := range 40 {
		name := fmt.Sprintf("=<script>|*%s_%d_%s", strings.Repeat("long", 12), i, strings.Repeat("tail", 12))
		rows = append(rows, rowsOfNights("{date},{commit},"+name+",{value},ns/iter")...)
	}
	out := pipe(t, "", "bx-history", "--gate", writeRows(t, "r.csv", "date,commit,name,value,unit", rows))

	report := pipe(t, out, "bx-render", "md")
	for line := range strings.Lines(report) {
		if document.Width(strings.TrimSpace(line)) > document.PageWidth {
			t.Errorf("a line is too wide: %s", line)
		}
	}
	if want := "40 series moved together at commit " + commitOfNight(stepNight)[:7]; !strings.Contains(report, want) {
		t.Errorf("the report lacks %q:\n%s", want, report)
	}

	if !strings.Contains(report, "|   120 | ns/iter | **+20.0%** | worse") {
		t.Errorf("the figures gave way to the names:\n%s", report)
	}

	markup := map[string]string{"md": " =<script>", "svg": "<script>", "html": "=<script>", "csv": "\n="}
	for format, unwanted := range markup {
		if strings.Contains(pipe(t, out, "bx-render", format), unwanted) {
			t.Errorf("the %s has %q", format, unwanted)
		}
	}
}

func TestRealHistoriesHaveASeriesForEachBenchmark(t *testing.T) {
	// The counts are those of the names in the files.
	for file, want := range map[string]int{"custom-bigger": 4, "custom-smaller": 27, "pytest": 15} {
		path := fixture.Shared(t, "more/github-action-benchmark-history/"+file+".data.js")
		if got := len(only[*record.History](t, pipe(t, "", "bx-history", path))); got != want {
			t.Errorf("%s has %d histories, want %d", file, got, want)
		}
	}
}
