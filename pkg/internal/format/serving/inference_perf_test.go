package serving_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

func formatSample(t *testing.T, name string) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "formats", name))
}

// eachExpectedValue calls check for each reference value of the real files in a folder, with the runs of its file.
func eachExpectedValue(t *testing.T, folder string, check func([]*record.Run, string, string, float64)) {
	t.Helper()
	root := fixture.Shared(t, "more")

	checked := 0
	for _, row := range fixture.Rows(t, root+"/expected.tsv", "\t") {
		if !strings.HasPrefix(row[0], folder) {
			continue
		}
		files := ft.Files{"result": fixture.Read(t, root+"/"+row[0])}
		result := ft.Scan(t, format.Options{All: true}, files, "result")
		result.WantProblems(t)

		want, _ := record.Infer(row[3]).Float()
		check(result.Runs, row[1], row[2], want)
		checked++
	}
	if checked == 0 {
		t.Fatalf("there are no reference values for %s", folder)
	}
}

func TestInferencePerfsStageIsARunAtItsRate(t *testing.T) {
	run := ft.Read(t, "stage.json", formatSample(t, "inference-perf.json")).Clean(t, 1)[0]

	ft.Want(t, "config", ft.Pairs(run.Config), "rate=10")
	ft.Want(t, "metrics", ft.Metrics(run), "request_latency_mean=1.5s request_latency_p90=2s ttft_mean=250ms "+
		"total_throughput=2500tok/s output_throughput=500tok/s")
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[100 2]")
}

func TestInferencePerfsVariantsOfAStage(t *testing.T) {
	stage := formatSample(t, "inference-perf.json")
	with := func(pairs ...string) *record.Run {
		return ft.Read(t, "stage.json", strings.NewReplacer(pairs...).Replace(stage)).Clean(t, 1)[0]
	}

	ft.Want(t, "concurrent", ft.Pairs(with(`"count": 100`, `"concurrency": 4`).Config), "rate=inf concurrency=4")
	ft.Want(t, "all failed", with(`"count": 98`, `"count": 0`).Status, "failed")
	ft.Want(t, "late", with("0.001", "20", "9.9", "5").Flags[0].Message,
		"only 5 of the requested 10 req/s were sent, and the latencies leave out the wait to be sent")
}

func TestInferencePerfsOtherReportsAreNoRunsBesideTheStages(t *testing.T) {
	stage := formatSample(t, "inference-perf.json")
	summary := strings.Replace(stage, "requested_rate", "other", 1)
	result := ft.Scan(t, format.Options{}, ft.Files{
		"a/stage_0_lifecycle_metrics.json":  stage,
		"a/stage_0_prometheus_metrics.json": stage,
		"a/summary_lifecycle_metrics.json":  summary,
		"b/summary_lifecycle_metrics.json":  summary,
	})

	ft.Want(t, "a summary alone", ft.Pairs(result.Clean(t, 2)[1].Config), "stage=all")
	result.WantSkip(t, "a/summary_lifecycle_metrics.json", scan.SkipRepeat, "stages beside it")
}

func TestInferencePerfsRealFilesGiveTheReferenceValues(t *testing.T) {
	names := strings.NewReplacer("time_to_first_token", "ttft", "time_per_output_token", "tpot",
		"inter_token_latency", "itl", "tokens_per_sec", "throughput", ".", "_")

	eachExpectedValue(t, "inference-perf/", func(runs []*record.Run, selector, metric string, want float64) {
		name := names.Replace(metric)
		if runs[0].Units.Get(name) == "ms" {
			want *= 1000
		}
		fixture.Near(t, selector+" "+name, runs[0].Metrics.Get(name)/want, 1, 1e-9)
	})
}
