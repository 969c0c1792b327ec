package generic_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
)

func TestAPartForResultsMakesOneRunAtAnyDepth(t *testing.T) {
	const text = `{"job": {"params": {"db": {"engine": "a", "clients": 4}},
		"out": {"stats": {"rows": 7, "p99": "2.5"}}},
		"system": {"host": "h", "disks": [{"size": 1}]}, "elapsed": 3}`

	run := ft.Scan(t, format.Options{}, ft.Files{"r.json": text}).Clean(t, 1)[0]
	ft.Want(t, "config", ft.Pairs(run.Config), "job.params.db.engine=a job.params.db.clients=4")
	ft.Want(t, "metrics", ft.Metrics(run), "job.out.stats.rows=7 job.out.stats.p99=2.5 elapsed=3")
	ft.Want(t, "meta", ft.Meta(run), `system.host=h system.disks=[{"size":1}]`)
	ft.Want(t, "roles", ft.Pairs(run.Roles), "job.params.db.clients=load")
}

func TestNumbersBesideTheResultsAreSettings(t *testing.T) {
	for _, text := range []string{
		`{"args": {"cores": 16}, "metrics": {"x": 1}}`,
		`{"args": {"cores": 16}, "latency": 1}`,
		`{"args": {"cores": 16}, "error": "out of memory"}`,
	} {
		run := ft.Read(t, "r.json", text).Clean(t, 1)[0]
		ft.Want(t, text, ft.Pairs(run.Roles), "args.cores=setting")
	}
}

func TestADeepRunThatFailedIsKept(t *testing.T) {
	files := ft.Files{"r.json": `{"config": {"a": {"b": {"n": 1}}}, "status": "crashed", "metrics": null}`}
	ft.Want(t, "reason", ft.Scan(t, format.Options{}, files).Clean(t, 1)[0].Reason, "its status is crashed")
}

func TestAResultThatIsNotReadIsAProblem(t *testing.T) {
	for text, want := range map[string]string{
		`{"results": [{"name": "a", "secs": 1}]}`:                "give --each results",
		`{"summary": {"total": 1}, "cases": [{"elapsed": 1.5}]}`: "give --each cases",
		`{"name": "a", "latencies": [1.5, 2]}`:                   "give --metric latencies",
		`{"a": {"b": {"c": {"throughput": 1}}}}`:                 "deeply nested",
		`{"config": {"n": 1}, "metrics": {}}`:                    "is empty",
	} {
		ft.Scan(t, format.Options{}, ft.Files{"r.json": text}).WantProblems(t, want)
	}
}

func TestManifestsAndReportsAreNoResults(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"plan.json":   `[{"variant": "a", "cards": 2}]`,
		"all.json":    `[{"gpus": 1, "result_file": "a.json"}]`,
		"panels.json": `{"panels": [{"title": "latency", "width": 3}]}`,
		"report.json": `{"v": 1, "runs": [], "stats": [{"kind": "stat", "mean": 1}]}`,
		"notes.json":  `{"tasks.json": {"a": {"metrics": {"latency": 2}}}}`,
		"tasks.json":  `[{"latency": 2, "result_file": "a.json"}]`,
	})

	ft.Want(t, "the only run", ft.Metrics(result.Clean(t, 1)[0]), "latency=2")
	result.WantSkip(t, "plan.json", scan.SkipNoResults, "measures nothing")
	result.WantSkip(t, "report.json", scan.SkipRepeat, "bx wrote")
}

func TestAFieldNamedLikeAToolsBulkIsRead(t *testing.T) {
	long := strings.Repeat(`"lost",`, 50000)
	runs := ft.Read(t, "r.jsonl", `{"x": 1, "input_lens": [1, 2], "errors": {"total": 3}}
{"x": 1, "errors": [`+long+`"lost"]}
`).Clean(t, 2)

	ft.Want(t, "config", ft.Pairs(runs[0].Config), "input_lens=[1,2]")
	ft.Want(t, "errors", runs[0].Errors, "3")
	ft.Want(t, "a long list of errors", runs[1].Status, "failed")
}
