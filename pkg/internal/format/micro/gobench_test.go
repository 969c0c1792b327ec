package micro_test

import (
	"testing"

	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
)

func TestGoNamesAndUnitsBecomeConfigAndMetrics(t *testing.T) {
	run := ft.Read(t, "go.txt", `goos: linux
Unit hits/op better=higher
BenchmarkSort/small/size=10-4 100 10 ns/op 8 MB/s 16 B/op 2 allocs/op
BenchmarkSort/small/size=10-4 100 30 ns/op 4 MB/s 16 B/op 2 allocs/op 3 hits/op
`).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "name=Sort/small size=10 gomaxprocs=4 goos=linux")
	ft.Want(t, "metrics", ft.Metrics(run),
		"time=20ns/op throughput=6MB/s memory=16B/op allocs=2allocs/op hits/op=3hits/op")
	ft.Want(t, "times", run.Repeats.Get("time"), "[10 30]")
	ft.Want(t, "a metric that one line lacks", run.Repeats.Get("hits/op"), "[NaN 3]")
	ft.Want(t, "better", ft.Pairs(run.Better), "hits/op=higher")
	ft.Want(t, "ungraded", run.Ungraded, "[throughput]")
}

func TestEachGoProcessIsARun(t *testing.T) {
	runs := ft.Read(t, "go.txt", "BenchmarkA 1 10 ns/op\nPASS\nok  \tp\t1s\nBenchmarkA 1 20 ns/op\n").Clean(t, 2)
	ft.Want(t, "first", ft.Metrics(runs[0]), "time=10ns/op")
	ft.Want(t, "second", ft.Metrics(runs[1]), "time=20ns/op")
}

func TestGoResultIsFoundAfterTheBenchmarksOwnOutput(t *testing.T) {
	runs := ft.Read(t, "go.txt", `BenchmarkQuiet 1 10 ns/op
BenchmarkLoud-2 connecting
status: connected
   500   20 ns/op
`).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[1].Config), "name=Loud gomaxprocs=2")
	ft.Want(t, "metrics", ft.Metrics(runs[1]), "time=20ns/op")
}

func TestGoCaseInANameHasItsRole(t *testing.T) {
	run := ft.Read(t, "go.txt", "BenchmarkA/case=old 1 10 ns/op\n").Clean(t, 1)[0]
	ft.Want(t, "roles", ft.Pairs(run.Roles), "case=case")
}

func TestGoFailuresAndCrashesAreReported(t *testing.T) {
	result := ft.Read(t, "go.txt", `BenchmarkA 1 10 ns/op
--- FAIL: BenchmarkB-4
BenchmarkC 1 10
panic: out of range
`)

	result.WantProblems(t, "go.txt:2: go test reported FAIL", "go.txt:3: not a whole Go benchmark line")
	ft.Want(t, "runs", len(result.Runs), "2")
	ft.Want(t, "config", ft.Pairs(result.Runs[1].Config), "name=B gomaxprocs=4")
	ft.Want(t, "reason", result.Runs[1].Reason, "go test reported FAIL")
}

func TestGoEventsAreJoinedForEachPackage(t *testing.T) {
	result := ft.Read(t, "go.json", `{"Action":"output","Package":"a","Output":"BenchmarkA \t"}
{"Action":"output","Package":"b","Output":"BenchmarkB \t"}
{"Action":"output","Package":"a","Output":"1\t10 ns/op\n"}
{"Action":"output","Package":"b","Output":"1\t20 ns/op\n"}
{"Action":"output","Pack
`)

	result.WantProblems(t, "go.json:5: ")
	ft.Want(t, "runs", len(result.Runs), "2")
	ft.Want(t, "first", ft.Pairs(result.Runs[0].Config)+" "+ft.Metrics(result.Runs[0]), "name=A time=10ns/op")
	ft.Want(t, "second", ft.Pairs(result.Runs[1].Config)+" "+ft.Metrics(result.Runs[1]), "name=B time=20ns/op")
}

func TestGoTestsWithoutBenchmarksAreNoResults(t *testing.T) {
	result := ft.Read(t, "go.json", `{"Action":"output","Package":"a","Output":"PASS\n"}`)
	result.WantSkip(t, "go.json", scan.SkipNoResults, "no benchmark results")
}
