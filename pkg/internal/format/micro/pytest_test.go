package micro_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
)

// pytestFile makes a file of the given tests.
func pytestFile(tests ...string) string {
	return `{"machine_info": {"node": "ci", "release": "6.1"}, "commit_info": {"id": "abc"},
		"datetime": "2026-03-01T10:00:00", "benchmarks": [` + strings.Join(tests, ",") + `]}`
}

func TestPytestGivesARunForEachTest(t *testing.T) {
	files := ft.Files{"p.json": pytestFile(`{
		"fullname": "a.py::test_parse", "params": {"size": 8, "codec": "UNSERIALIZABLE[<Codec at 0x1>]"},
		"stats": {"mean": 0.5, "median": 0.25, "min": 0.25, "ops": 2, "rounds": 3, "data": [0.25, 0.25, 1]}
	}`)}

	run := ft.Scan(t, format.Options{}, files).Clean(t, 1)[0]
	ft.Want(t, "config", ft.Pairs(run.Config), "name=a.py::test_parse size=8")
	ft.Want(t, "meta", ft.Meta(run), "node=ci commit=abc kernel=6.1")
	ft.Want(t, "metrics", ft.Metrics(run), "time=0.5s")
	ft.Want(t, "repeats", ft.Pairs(run.Repeats), "time=[0.25 0.25 1]")

	run = ft.Scan(t, format.Options{All: true}, files).Clean(t, 1)[0]
	ft.Want(t, "all metrics", ft.Metrics(run), "time=0.5s time_median=0.25s time_min=0.25s throughput=2ops/s")
	ft.Want(t, "ungraded", run.Ungraded, "[throughput]")
}

func TestPytestsIncompleteResultsAreMarked(t *testing.T) {
	runs := ft.Read(t, "p.json", pytestFile(
		`{"name": "cut", "stats": {"mean": 1, "rounds": 5, "data": [1, 1]}}`,
		`{"name": "none", "stats": {"median": 1}}`,
	)).Clean(t, 2)

	ft.Want(t, "repeats", ft.Pairs(runs[0].Repeats), "")
	ft.Want(t, "flag", runs[0].Flags[0].Message, "the file's list of rounds is incomplete, so only its mean is used")
	ft.Want(t, "reason", runs[1].Reason, "it has no mean time")

	ft.Read(t, "p.json", pytestFile()).WantProblems(t, "there are no pytest-benchmark results")
}

func TestCopyOfAPytestFileHasTheSameIdentity(t *testing.T) {
	text := pytestFile(`{"name": "a", "stats": {"mean": 1}}`, `{"name": "b", "stats": {"mean": 1}}`)
	runs := ft.Scan(t, format.Options{}, ft.Files{"1.json": text, "2.json": text}).Clean(t, 4)

	if runs[0].Run != runs[2].Run || runs[0].Run == runs[1].Run {
		t.Errorf("a, b and the copy of a are %s, %s and %s", runs[0].Run, runs[1].Run, runs[2].Run)
	}
}

func TestAddressesWithinPytestsParametersAreLeftOut(t *testing.T) {
	test := `{"name": "a", "params": {"p": ["x", "UNSERIALIZABLE[<function f at 0x7f01>]"]}, "stats": {"mean": 1}}`
	run := ft.Read(t, "p.json", pytestFile(test)).Clean(t, 1)[0]
	ft.Want(t, "parameter", run.Config.Get("p"), `["x","UNSERIALIZABLE[<function f>]"]`)
}

func TestPytestsOptionsAndNotesAreSettings(t *testing.T) {
	run := ft.Read(t, "p.json", pytestFile(`{"name": "a", "options": {"disable_gc": true},
		"extra_info": {"backend": "lmdb", "batch": 8}, "stats": {"mean": 1}}`)).Clean(t, 1)[0]
	ft.Want(t, "roles", ft.Pairs(run.Roles), "disable_gc=setting backend=setting batch=setting")
}
