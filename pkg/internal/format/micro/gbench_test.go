package micro_test

import (
	"strings"
	"testing"

	ft "bx/pkg/internal/format/formattest"
)

// gbenchFile makes a file of the given rows.
func gbenchFile(rows ...string) string {
	const context = `{"date": "2026-03-01T10:00:00Z", "num_cpus": 4, "mhz_per_cpu": 3000}`
	return `{"context": ` + context + `, "benchmarks": [` + strings.Join(rows, ",") + `]}`
}

func TestGoogleBenchmarksRepetitionsAreRepeatsInOrder(t *testing.T) {
	run := ft.Read(t, "g.json", gbenchFile(
		`{"name": "Copy", "run_type": "iteration", "repetition_index": 1, "threads": 2, "iterations": 9,
		  "real_time": 3000, "cpu_time": 2000, "time_unit": "ns", "bytes_per_second": 50}`,
		`{"name": "Copy", "run_type": "iteration", "repetition_index": 0, "threads": 2, "iterations": 9,
		  "real_time": 1, "cpu_time": 1, "time_unit": "us", "misses": 7, "label": "12"}`,
		`{"name": "Copy_mean", "run_name": "Copy", "run_type": "aggregate", "aggregate_name": "mean", "threads": 2,
		  "real_time": 99, "cpu_time": 99, "time_unit": "us"}`,
	)).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "name=Copy threads=2")
	ft.Want(t, "meta", ft.Meta(run), "num_cpus=4")
	ft.Want(t, "time", run.Time, "2026-03-01T10:00:00Z")
	ft.Want(t, "metrics", ft.Metrics(run), "time=2us cpu_time=1.5us misses=7 bytes_per_second=50B/s")
	ft.Want(t, "repeats", ft.Pairs(run.Repeats), "time=[1 3] cpu_time=[1 2] misses=[7 NaN] bytes_per_second=[NaN 50]")
	ft.Want(t, "ungraded", run.Ungraded, "[misses bytes_per_second]")
}

func TestGoogleBenchmarksMeanStandsInWhereThereAreOnlyAggregates(t *testing.T) {
	run := ft.Read(t, "g.json", gbenchFile(
		`{"name": "Copy_mean", "real_time": 5, "time_unit": "ns"}`,
		`{"name": "Copy_stddev", "real_time": 1, "time_unit": "ns"}`,
	)).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "name=Copy")
	ft.Want(t, "metrics", ft.Metrics(run), "time=5ns")
	ft.Want(t, "flag", run.Flags[0].Message, "the file holds aggregates only, so their mean counts as one run")
}

func TestGoogleBenchmarksFailuresAreFailedRuns(t *testing.T) {
	runs := ft.Read(t, "g.json", gbenchFile(
		`{"name": "A", "real_time": 0, "time_unit": "ns", "error_occurred": true, "error_message": "no device"}`,
		`{"name": "B", "real_time": 0, "time_unit": "ns", "skipped": true, "skip_message": "too slow"}`,
		`{"name": "C", "time_unit": "ns"}`,
	)).Clean(t, 3)

	ft.Want(t, "reason", runs[0].Reason, "the benchmark failed or was skipped: no device")
	ft.Want(t, "metrics", ft.Metrics(runs[0]), "")
	ft.Want(t, "reason", runs[1].Reason, "the benchmark failed or was skipped: too slow")
	ft.Want(t, "reason", runs[2].Reason, "it has no times")

	ft.Read(t, "g.json", gbenchFile()).WantProblems(t, "there are no Google Benchmark results")
}

func TestOnlyASkippedGoogleBenchmarkWasLeftOutOnPurpose(t *testing.T) {
	runs := ft.Read(t, "g.json", gbenchFile(
		`{"name": "A", "time_unit": "ns", "skipped": true}`,
		`{"name": "B", "time_unit": "ns", "skipped": true}`,
		`{"name": "B", "time_unit": "ns", "error_occurred": true}`,
	)).Clean(t, 2)
	ft.Want(t, "skipped", []bool{runs[0].Skipped, runs[1].Skipped}, "[true false]")
}

func TestGoogleBenchmarksContextHoldsCircumstancesAndSettings(t *testing.T) {
	run := ft.Read(t, "g.json", `{"context": {"host_name": "a", "load_avg": [1], "library_build_type": "debug",
		"git_sha": "abc", "build_id": "17", "allocator": "arena"},
		"benchmarks": [{"name": "A", "real_time": 1, "time_unit": "ns", "time": 9}]}`).Clean(t, 1)[0]

	ft.Want(t, "meta", ft.Meta(run), "host_name=a library_build_type=debug git_sha=abc allocator=arena")
	ft.Want(t, "roles", ft.Pairs(run.Roles), "allocator=setting")
	ft.Want(t, "metrics", ft.Metrics(run), "time=1ns counter_time=9")
}
