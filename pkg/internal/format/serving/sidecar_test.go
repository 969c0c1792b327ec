package serving_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

func TestSidecarDescribesResultsBesideAndBelowIt(t *testing.T) {
	text := vllmResult(`"output_throughput": 400`)
	result := ft.Scan(t, format.Options{}, ft.Files{
		"a.json":     text,
		"b/v.json":   text,
		"b/c/v.json": text,
		"test-metadata.json": `{"model": "own", "core_count": 16, "test_name": "night", "api_key": "x",
			"omp_threads_bind": 0-31|32-63, "timestamp": "2026-03-01T10:00:00Z"}`,
	})

	runs := result.Clean(t, 3)
	for _, run := range []*record.Run{runs[0], runs[2]} {
		ft.Want(t, run.Source+" config", ft.Pairs(run.Config), "model=own core_count=16 rate=inf")
		ft.Want(t, run.Source+" meta", ft.Meta(run), "test_name=night omp_threads_bind=0-31|32-63 served_model=m")
		ft.Want(t, run.Source+" time", run.Time, "2026-03-01T10:00:00Z")
	}
	ft.Want(t, "config two folders down", ft.Pairs(runs[1].Config), "model=m rate=inf")
	result.WantSkip(t, "test-metadata.json", scan.SkipSidecar, "describes")
}

func TestStageOverrulesItsTestAndUnknownKeysAreKept(t *testing.T) {
	run := ft.Scan(t, format.Options{}, ft.Files{
		"test-metadata.json": `{"audio_format": "mp3", "novel": 1, "configuration": {"cores": 8}, "tool_version": "2",
			"test_duration": "0:05:00", "benchmark_timings": [{"rate": 1}], "random_seed": 4, "hf_token": "x"}`,
		"a/stage-metadata.json": `{"audio_format": "wav", "novel": 2}`,
		"a/v.json":              vllmResult(`"output_throughput": 400`),
	}).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "audio_format=wav model=m rate=inf")
	ft.Want(t, "meta", ft.Meta(run), "novel=2 configuration.cores=8 tool_version=2")
	ft.Want(t, "roles", ft.Pairs(run.Roles),
		"audio_format=workload rate=load novel=setting configuration.cores=setting")
}

func TestBrokenSidecarIsOneProblem(t *testing.T) {
	text := vllmResult(`"output_throughput": 400`)
	result := ft.Scan(t, format.Options{}, ft.Files{"a.json": text, "b.json": text, "test-metadata.json": "[]"})

	result.WantProblems(t, "test-metadata.json: it is not a JSON object; the runs that it describes are read without")
	ft.Want(t, "runs", len(result.Runs), "2")
}
