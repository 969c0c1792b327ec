package gpu_test

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "formats", name))
}

func TestSamplesAreReadWithAnyRankPrefix(t *testing.T) {
	cases := []struct {
		file, size, metrics string
		runs                int
	}{
		{file: "nccl.log", runs: 2, size: "8 B", metrics: "busbw=0.0008GB/s algbw=0.0008GB/s time=10us"},
		{file: "osu.txt", runs: 2, size: "1 B", metrics: "latency=1.5us"},
		{file: "nixlbench.txt", runs: 2, size: "4 KiB", metrics: "bandwidth=1.024GB/s latency=4us"},
		{
			file: "ucx.txt", runs: 1, size: "4 KiB",
			metrics: "bandwidth=1562.5MiB/s message_rate=400000msg/s overhead=2.5us",
		},
	}
	for _, c := range cases {
		text := sample(t, c.file)
		for _, prefix := range []string{"", "[1,0]<stdout>:", " 0: ", "[0] "} {
			prefixed := prefix + strings.ReplaceAll(text, "\n", "\n"+prefix)
			run := ft.Read(t, "log", prefixed).Clean(t, c.runs)[0]
			ft.Want(t, "status", run.Status, "ok")
			ft.Want(t, "metrics", ft.Metrics(run), c.metrics)
			ft.Want(t, "size", settings.Spell(run.Config.Get(run.Axis), run.Roles.Get(run.Axis)), c.size)
		}
	}
}

func TestALaunchThatWentWrongFailsAllItsRuns(t *testing.T) {
	nccl := sample(t, "nccl.log")
	logs := map[string]string{
		"footer":       nccl[:strings.Index(nccl, "# Out of")],
		"FAILED":       strings.Replace(nccl, "0 OK", "3 FAILED", 1),
		"wrong values": strings.Replace(nccl, "16.00      0", "16.00      7", 1),
		"srun":         sample(t, "osu.txt") + "srun: error: gpu1: task 0: Killed\n",
		"largest size": strings.Replace(sample(t, "nixlbench.txt"), ": 8192", ": 16384", 1),
		"no final row": strings.Replace(sample(t, "ucx.txt"), "Final:", "[thread 0]", 1),
	}
	for reason, text := range logs {
		runs := ft.Read(t, "log", text).Runs
		isMissed := func(run *record.Run) bool { return !run.Failed() || !strings.Contains(run.Reason, reason) }
		if len(runs) == 0 || slices.ContainsFunc(runs, isMissed) {
			t.Errorf("not every run fails with %q", reason)
		}
	}
}

func TestNCCLJoinsARowThatAMessageInterrupts(t *testing.T) {
	text := strings.Replace(sample(t, "nccl.log"), "-1  52.43", "-1gpu1:11:11 [0] NCCL INFO Launch\n  52.43", 1)
	run := ft.Read(t, "log", text).Clean(t, 2)[1]
	ft.Want(t, "metrics", ft.Metrics(run), "busbw=20GB/s algbw=20GB/s time=52.43us")
}

func TestOSUReportsARowThatIsCutOff(t *testing.T) {
	ft.Read(t, "log", strings.TrimSuffix(sample(t, "osu.txt"), ".25\n")).WantProblems(t, "cut off")
}

// referenceNames turns the reference table's names of metrics into bx's.
var referenceNames = strings.NewReplacer("out-of-place ", "", "in-place ", "in_place_", " overall", "",
	"B/W", "bandwidth", "Avg Lat.", "latency", "message rate", "message_rate",
	"Overall", "overall", "Pure Comm.", "pure_comm", "Overlap", "overlap")

func TestRealFilesAgreeWithTheReference(t *testing.T) {
	folder := fixture.Shared(t, "more")
	families := []string{"nccl-tests", "nccl-tests-repeats", "nixlbench", "osu", "ucx_perftest"}
	rows := lists.Filter(fixture.Rows(t, path.Join(folder, "expected.tsv"), "\t"), func(row []string) bool {
		return slices.Contains(families, path.Dir(row[0]))
	})
	if len(rows) == 0 {
		t.Fatal("the reference has no rows for these formats")
	}

	for _, ofFile := range lists.Partition(rows, func(row []string) string { return row[0] }) {
		result := ft.Scan(t, format.Options{All: true}, nil, path.Join(folder, ofFile[0][0]))
		result.WantProblems(t)
		for _, row := range ofFile {
			checkReference(t, result.Runs, row)
		}
	}
}

func checkReference(t *testing.T, runs []*record.Run, row []string) {
	t.Helper()
	what := strings.Join(row, " ")
	metric, value, unit := row[2], row[3], row[4]
	for pair := range strings.SplitSeq(strings.Replace(row[1], "test=", "name=", 1), ",") {
		key, wanted, _ := strings.Cut(pair, "=")
		runs = lists.Filter(runs, func(run *record.Run) bool { return run.Config.Get(key).String() == wanted })
	}
	if len(runs) == 0 {
		t.Fatalf("%s: no such run", what)
	}

	switch unit {
	case "count":
		ft.Want(t, what, len(lists.Filter(runs, func(run *record.Run) bool { return !run.Failed() })), value)
	case "setting":
		ft.Want(t, what, runs[0].Config.Get(metric), value)
	case "-":
		ft.Want(t, what, runs[0].Status, value)
	default:
		name := referenceNames.Replace(metric)
		want, _ := strconv.ParseFloat(value, 64)
		fixture.Near(t, what, runs[0].Metrics.Get(name), want, 1e-9)
		ft.Want(t, what, runs[0].Units.Get(name), unit)
	}
}
