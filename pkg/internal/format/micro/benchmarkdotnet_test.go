package micro_test

import (
	"slices"
	"strings"
	"testing"

	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

func TestBenchmarkDotNetGivesARunForEachLaunch(t *testing.T) {
	runs := ft.Read(t, "report.json", formatSample(t, "benchmarkdotnet.json")).Clean(t, 3)

	ft.Want(t, "config", ft.Pairs(runs[0].Config),
		`name=Shop.Sorting.Quick(N: 10, Order: "up") job=Job(LaunchCount=2) N=10 Order=up`)
	ft.Want(t, "pattern", runs[0].NamePattern, `Shop.Sorting.Quick(N: {N}, Order: "{Order}")`)
	ft.Want(t, "time", runs[0].Time, "2026-03-01T10:00:00Z")
	ft.Want(t, "first launch", ft.Metrics(runs[0]), "time=15ns")
	ft.Want(t, "last launch", ft.Metrics(runs[1]), "time=40ns memory=64B")
	ft.Want(t, "without statistics", runs[2].Status, "failed")
}

func TestBenchmarkDotNetsBriefReportIsOneRun(t *testing.T) {
	run := ft.Read(t, "report.json", `{"HostEnvironmentInfo": {}, "Benchmarks": [{"FullName": "a",
		"Statistics": {"OriginalValues": [1, 3]},
		"Memory": {"TotalOperations": 0, "BytesAllocatedPerOperation": 0}}]}`).Clean(t, 1)[0]

	ft.Want(t, "metrics", ft.Metrics(run), "time=2ns")
	ft.Want(t, "repeats", ft.Pairs(run.Repeats), "time=[1 3]")
}

func TestBenchmarkDotNetsRealFilesGiveTheReferenceValues(t *testing.T) {
	eachExpectedValue(t, "benchmarkdotnet/", func(runs []*record.Run, selector, metric, want string) {
		method, job, _ := strings.Cut(strings.TrimPrefix(selector, "DisplayInfo="), ": ")
		i := slices.IndexFunc(runs, func(run *record.Run) bool {
			return strings.HasSuffix(run.Config.Get("name").String(), method) && run.Config.Get("job").String() == job
		})
		if i < 0 {
			t.Fatalf("no run is %s", selector)
		}

		run := runs[i]
		switch metric {
		case "status":
			ft.Want(t, selector, run.Status, want)
		case "BytesAllocatedPerOperation":
			ft.Want(t, selector, strings.HasSuffix(ft.Metrics(run), " memory="+want+"B"), "true")
		case "CV of iterations":
			wantRounded(t, selector, percentCV(run.Repeats.Get("time")), want)
		default:
			wantRounded(t, selector, run.Metrics.Get("time"), want)
		}
	})
}
