package micro_test

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

func TestHyperfineGivesARunForEachExecution(t *testing.T) {
	runs := ft.Read(t, "h.json", `{"results": [{
		"command": "make -j 2", "mean": 1, "parameters": {"jobs": "2", "name": "all"},
		"times": [0.5, 1.5, 2.5, null], "exit_codes": [0, 3, null, 0], "memory_usage_byte": [4096, 0]
	}]}`).Clean(t, 4)

	ft.Want(t, "config", ft.Pairs(runs[0].Config), "name=make -j 2 jobs=2 param_name=all")
	ft.Want(t, "metrics", ft.Metrics(runs[0]), "time=0.5s memory=4096B")
	ft.Want(t, "ungraded", runs[0].Ungraded, "[memory]")
	ft.Want(t, "status", runs[0].Status, "ok")

	ft.Want(t, "metrics without memory", ft.Metrics(runs[1]), "time=1.5s")
	ft.Want(t, "reason", runs[1].Reason, "the command exited with status 3")
	ft.Want(t, "reason", runs[2].Reason, "the command was killed by a signal")
	ft.Want(t, "reason", runs[3].Reason, "its time is not a number")
}

func TestHyperfinesRepeatedExportsCountOnce(t *testing.T) {
	const (
		a       = `{"command": "a", "mean": 1, "times": [1]}`
		b       = `{"command": "b", "mean": 2, "times": [2]}`
		exports = "{\n\"results\": [" + a + "]\n}\n{\n\"results\": [" + a + ", " + b + "]\n}\n"
	)

	for _, text := range []string{
		exports,
		"Benchmark 1: a\n" + exports + "Summary\n",
		"\x1b[1mBenchmark \x1b[0m\x1b[1m#1\x1b[0m: a\n" + exports,
	} {
		runs := ft.Read(t, "out", text).Clean(t, 2)
		ft.Want(t, "first", ft.Metrics(runs[0]), "time=1s")
		ft.Want(t, "second", ft.Metrics(runs[1]), "time=2s")
	}
}

func TestHyperfinesEqualExportsInTwoFilesBothCount(t *testing.T) {
	const export = `{"results": [{"command": "a", "mean": 1, "times": [1]}]}`
	ft.Scan(t, format.Options{}, ft.Files{"1.json": export, "2.json": export}).Clean(t, 2)
}

func TestHyperfineSaysWhatIsMissing(t *testing.T) {
	ft.Read(t, "out", "Benchmark 1: a\n  Time: 1 s\n").WantSkip(t, "out", scan.SkipNoResults, "add --export-json")
	ft.Read(t, "out", "Benchmark 1: a\n\n{\n\"results\": oops\n}\n").WantProblems(t, "out:4: ")
	ft.Read(t, "h.json", `{"results": [{"command": "a", "mean": 1}]}`).WantProblems(t, `for "a" has no times`)

	forced := ft.Scan(t, format.Options{Forced: "hyperfine"}, ft.Files{"h.json": `{"results": []}`})
	forced.WantProblems(t, "there are no hyperfine results")
}

func TestHyperfinesMemoryIsLeftOutWhereItIsAnEarlierCommands(t *testing.T) {
	read := func(peaks ...int) []*record.Run {
		results := lists.Map(peaks, func(peak int) string {
			return fmt.Sprintf(`{"command": "a", "mean": 1, "times": [1], "memory_usage_byte": [%d]}`, peak)
		})
		return ft.Read(t, "h.json", `{"results": [`+strings.Join(results, ",")+`]}`).Clean(t, len(peaks))
	}

	runs := read(8, 8, 9)
	ft.Want(t, "rising", lists.Map(runs, ft.Metrics), "[time=1s memory=8B time=1s time=1s memory=9B]")
	ft.Want(t, "flag", runs[1].Flags[0].Type, "note")
	ft.Want(t, "measured apart", ft.Metrics(read(8, 8, 7)[1]), "time=1s memory=8B")
}

func TestHyperfineThatStoppedEarlyIsAProblem(t *testing.T) {
	const first = "Benchmark 1: a\n{\n" + `"results": [{"command": "a", "mean": 1, "times": [1]}]` + "\n}\n"
	const failure = "Error: Command terminated with non-zero exit code 1.\n"

	ft.Read(t, "out", first+"Benchmark 2: b\n").WantProblems(t, "out:5: hyperfine started a command")
	ft.Read(t, "out", first+"Benchmark 2: b\n"+failure).WantProblems(t, "out:6: hyperfine gave up")
	ft.Read(t, "out", "Benchmark 1: a\n"+failure).WantProblems(t, "out:2: hyperfine gave up")
}
