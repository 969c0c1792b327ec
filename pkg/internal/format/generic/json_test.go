package generic_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
)

func TestEachObjectIsARun(t *testing.T) {
	const (
		first  = `{"kind": "sort", "memory": {"peak": 5}}`
		second = `{"kind": "sort", "memory": {"peak": 7}}`
	)

	for _, text := range []string{
		first + "\n" + second + "\n",
		"[" + first + ", " + second + "]",
		`{"run1": ` + first + `, "Trial_2": ` + second + `}`,
	} {
		runs := ft.Read(t, "r.json", text).Clean(t, 2)
		ft.Want(t, "config", ft.Pairs(runs[0].Config), "kind=sort")
		ft.Want(t, "first", ft.Metrics(runs[0]), "memory.peak=5")
		ft.Want(t, "second", ft.Metrics(runs[1]), "memory.peak=7")
	}
}

func TestJSONThatIsNoRecordIsPassedOverInAWalk(t *testing.T) {
	files := ft.Files{
		"config.json": `{"batch": 8}`,
		"deep.json":   `{"a": {"b": {"c": {"d": 1}}}}`,
		"list.json":   `{"n": 1, "out": {"cards": [{"slot": 1}]}}`,
		"words.json":  `{"name": "a"}`,
	}

	walked := ft.Scan(t, format.Options{}, files)
	walked.Clean(t, 0)
	walked.WantSkip(t, "config.json", scan.SkipNoResults, "holds settings")
	walked.WantSkip(t, "deep.json", scan.SkipNoResults, "deeply nested")
	walked.WantSkip(t, "list.json", scan.SkipNoResults, "its lists seem to hold no measurements")
	walked.WantSkip(t, "words.json", scan.SkipNoResults, "no numeric field")

	// Naming a file, or the format, overrules the guesses.
	ft.Scan(t, format.Options{}, files, "config.json", "deep.json").Clean(t, 2)
	ft.Scan(t, format.Options{Forced: "json"}, files).Clean(t, 3)
}

func TestNumberedRunWithoutANumberIsAProblem(t *testing.T) {
	result := ft.Read(t, "r.json", `{"run1": {"time": 1}, "run2": {"name": "a"}}`)
	result.WantProblems(t, "one of its records has no numeric field")
}

func TestOwnRecordsArePassedOnOnlyIfNamed(t *testing.T) {
	const line = `{"kind":"run","format":"go","run":"r1","config":{},"metrics":{"time":2}}`

	run := ft.Read(t, "runs.ndjson", line).Clean(t, 1)[0]
	ft.Want(t, "format and identity", run.Format+" "+run.Run, "go r1")

	walked := ft.Scan(t, format.Options{}, ft.Files{"runs.ndjson": line})
	walked.WantSkip(t, "runs.ndjson", scan.SkipRepeat, "bx's own records")

	ft.Read(t, "runs.ndjson", `{"kind":"run","v":99}`).WantProblems(t, "upgrade bx")
}
