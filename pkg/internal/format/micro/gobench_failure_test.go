package micro_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

const (
	goHeader = "goos: linux\ngoarch: arm64\npkg: p\n"
	goResult = "BenchmarkA-4 \t 100\t 10 ns/op\t 8 B/op\n"
	goFailed = "exit status 1\nFAIL\tp\t0.5s\nFAIL\n"
)

// configsOf lists the runs' configs, less the keys of the header.
func configsOf(runs []*record.Run) string {
	return strings.Join(lists.Map(runs, func(run *record.Run) string {
		return ft.Pairs(run.Config.Without("goos", "goarch", "pkg"))
	}), "; ")
}

func TestGoProcessThatDidNotPassIsOneProblem(t *testing.T) {
	wants := map[string]string{
		"BenchmarkB-4 \tpanic: no\n" + goFailed:             ":5: the benchmark crashed",
		"BenchmarkB-4 \tsignal: killed\nFAIL\tp\t1s\n":      ":5: the benchmark crashed",
		"SIGQUIT: quit\n*** Test killed: late\n" + goFailed: ":5: the benchmark crashed",
		"Killed\n":                            ":5: the benchmark crashed",
		"--- FAIL: BenchmarkB\nFAIL\n":        ":5: go test reported FAIL for BenchmarkB",
		"FAIL\n" + goFailed:                   ":5: go test failed",
		"PASS\n" + goFailed:                   ":6: ",
		"PASS\nFAIL\tq [build failed]\n":      ":6: go test failed",
		"BenchmarkB-4 \t":                     ":5: the output is cut off",
		"BenchmarkB-4 \t 100\t 10 ns":         ":5: the output is cut off",
		"make[1]: *** [b] Error 137\n":        ":5: the benchmark crashed",
		"b.sh: line 3:  71 Killed  go test\n": ":5: the benchmark crashed",
		"WARNING: DATA RACE\nPASS\n":          ":5: the race detector",
		"Bench":                               ":5: the output is cut off",
		"BenchmarkB-4 \t 100\t 10 ns/o":       ":5: the output is cut off",
		"BenchmarkA-4 \t 100\t 10 ns/op":      ":5: the output is cut off",
		"BenchmarkB-4 \t 100\t 1\n":           ":5: not a whole Go benchmark line",
		"BenchmarkB-4 \t\nPASS\n":             ":5: not a whole Go benchmark line",
		"PASS\n" + goHeader + goResult:        ":9: the output is cut off",
	}
	for ending, want := range wants {
		t.Run(ending, func(t *testing.T) {
			result := ft.Read(t, "go.txt", goHeader+goResult+ending)
			result.WantProblems(t, want)
			ft.Want(t, "the result before it", ft.Metrics(result.Runs[0]), "time=10ns/op memory=8B/op")
		})
	}
}

func TestGoFailureWithoutAnyResultIsAProblem(t *testing.T) {
	for _, text := range []string{
		"# p\n./a.go:3:1: syntax error\nFAIL\tp [build failed]\nFAIL\n",
		"--- FAIL: TestA (0.00s)\nFAIL\n" + goFailed,
		goHeader,
		`{"Action":"start","Package":"p"}` + "\n",
		`{"Action":"start","Package":"p"}` + "\n" + `{"Action":"fail","Package":"p"}` + "\n",
	} {
		ft.Read(t, "out", text).WantProblems(t, "out:")
	}
}

func TestGoOutputThatOnlyLooksLikeAFailureIsClean(t *testing.T) {
	for _, text := range []string{
		goHeader + goResult,
		strings.TrimSpace(goResult),
		goHeader + "BenchmarkA-4 \texit status 1\n 100\t 10 ns/op\nPASS\n",
		goHeader + "BenchmarkA-4 \t3 workers started\n 100\t 10 ns/op\nPASS\n",
		goHeader + "BenchmarkA-4 \tready     100\t 10 ns/op\nPASS\n",
		goHeader + "ready" + goResult + "PASS\n",
		goHeader + "BenchmarkParent\n" + goResult + "BenchmarkEmpty\nPASS\n",
		goResult + "BenchmarkA is faster now.\n",
	} {
		ft.Want(t, text, configsOf(ft.Read(t, "go.txt", text).Clean(t, 1)), "name=A gomaxprocs=4")
	}
}

func TestFailedGoBenchmarkHasTheConfigOfItsResults(t *testing.T) {
	const name = "BenchmarkB/n=8"
	passed := goHeader + goResult + name + "-4 1 5 ns/op\nPASS\nok  \tp\t1s\n"

	for _, failed := range []string{
		goHeader + goResult + name + "-4 \t--- FAIL: " + name + "-4\n--- FAIL: BenchmarkB\n",
		"--- FAIL: " + name + "\n--- FAIL: BenchmarkB\n" + goHeader + goResult,
		"--- FAIL: " + name + "\nFAIL\n",
		goHeader + name + "-4 \tpanic: no\n",
	} {
		runs := ft.Read(t, "go.txt", failed+goFailed+passed).Runs
		runs = lists.Filter(runs, (*record.Run).Failed)
		got := lists.Map(runs, func(r *record.Run) string { return ft.Pairs(r.Config) })
		ft.Want(t, failed, got, "[name=B n=8 gomaxprocs=4 goos=linux goarch=arm64 pkg=p]")
	}
}

func TestSkippedGoBenchmarkDoesNotHideTheNextHeader(t *testing.T) {
	text := goHeader + goResult + "BenchmarkB\n--- SKIP: BenchmarkB\nPASS\ngoos: linux\npkg: q\n" + goResult + "PASS\n"
	ft.Want(t, "package", ft.Read(t, "go.txt", text).Clean(t, 2)[1].Config.Get("pkg"), "q")
}

func TestSiblingsTellWhetherAGoNameEndsInItsOwnNumber(t *testing.T) {
	wants := map[string]string{
		"P/k-8 P/k-8-2":    "name=P/k-8 gomaxprocs=1; name=P/k-8 gomaxprocs=2",
		"Get P/k-8":        "name=Get; name=P/k-8 gomaxprocs=1",
		"P/k-10 P/k-10000": "name=P/k-10 gomaxprocs=1; name=P/k-10000 gomaxprocs=1",
		"P/k P/k-2":        "name=P/k; name=P/k gomaxprocs=2",
		"P/k-2 P/k-2-2":    "name=P/k gomaxprocs=2; name=P/k-2 gomaxprocs=2",
		"Get-4 P/k-8-4":    "name=Get gomaxprocs=4; name=P/k-8 gomaxprocs=4",

		"P/k-2 P/k-2-2 P/k-9 P/k-9-2": "name=P/k-2 gomaxprocs=1; name=P/k-2 gomaxprocs=2; " +
			"name=P/k-9 gomaxprocs=1; name=P/k-9 gomaxprocs=2",
	}
	for names, want := range wants {
		text := ""
		for name := range strings.FieldsSeq(names) {
			text += "Benchmark" + name + " 1 10 ns/op\n"
		}
		ft.Want(t, names, configsOf(ft.Read(t, "go.txt", text).Runs), want)
	}
}

func TestGoUnitMayBeDeclaredExact(t *testing.T) {
	run := ft.Read(t, "go.txt", "BenchmarkA\nUnit size assume=exact\nBenchmarkA 1 10 ns/op 5 size\n").Clean(t, 1)[0]
	ft.Want(t, "exact", run.Exact, "[size]")
}

func TestGoFailureOnOneProcessorIsNotChargedToOthers(t *testing.T) {
	text := "BenchmarkA 1 1 ns/op\nBenchmarkA-2 1 1 ns/op\nBenchmarkB \t--- FAIL: BenchmarkB\n"
	ft.Want(t, "configs", configsOf(ft.Read(t, "go.txt", text).Runs), "name=A; name=A gomaxprocs=2; name=B")
}

func TestGoOutputThatStopsAmongTheRepeatsIsCutOff(t *testing.T) {
	text := goHeader + goResult + goResult + strings.Replace(goResult, "A", "B", 1)
	ft.Read(t, "go.txt", text).WantProblems(t, "go.txt:6: the output is cut off")
}
