package micro_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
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
