package serving_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

const llamaCSV = "build_commit,model_filename,model_type,flash_attn,n_prompt,n_gen,avg_ts,stddev_ts\n" +
	`"1234e567","/home/ann/tiny.gguf","tiny","1","0","128","50.5","1"` + "\n"

func TestLlamaBenchsMarkdownNamesEachRateByItsTest(t *testing.T) {
	runs := ft.Read(t, "out.md", "ggml_init: found 1 device\n"+formatSample(t, "llama-bench.md")).Clean(t, 3)

	ft.Want(t, "config", ft.Pairs(runs[1].Config), "model=tiny 1B Q4_0 n_prompt=0 n_gen=32 n_depth=4096")
	ft.Want(t, "meta", ft.Meta(runs[1]), "backends=CUDA n_gpu_layers=99 flash_attn=1 build_commit=0a1b2c3d")
	ft.Want(t, "prompt", ft.Metrics(runs[0]), "input_throughput=4000.5tok/s")
	ft.Want(t, "generation", ft.Metrics(runs[1]), "output_throughput=90.25tok/s")
	ft.Want(t, "both", ft.Metrics(runs[2]), "total_throughput=400tok/s")
}

func TestLlamaBenchsCSVAndJSONGiveTheSameRun(t *testing.T) {
	const asJSON = `[{"build_commit": "1234e567", "model_filename": "C:\\ann\\tiny.gguf", "model_type": "tiny",
		"flash_attn": true, "n_prompt": 0, "n_gen": 128, "avg_ts": 50.5, "samples_ts": [50, 51]}]`

	for _, text := range []string{llamaCSV, asJSON} {
		run := ft.Read(t, "out", text).Clean(t, 1)[0]
		ft.Want(t, "config", ft.Pairs(run.Config), "model=tiny n_prompt=0 n_gen=128 n_depth=0")
		ft.Want(t, "meta", ft.Meta(run), "model_file=tiny.gguf build_commit=1234e567 flash_attn=1")
		ft.Want(t, "metrics", ft.Metrics(run), "output_throughput=50.5tok/s")
	}
}

func TestLlamaBenchsCSVCanBeReadAsAPlainTable(t *testing.T) {
	run := ft.Scan(t, format.Options{Forced: "csv"}, ft.Files{"out.csv": llamaCSV}).Clean(t, 1)[0]
	ft.Want(t, "rate", run.Metrics.Get("avg_ts"), "50.5")
}

func TestLlamaBenchsFailuresAreProblems(t *testing.T) {
	table := formatSample(t, "llama-bench.md")
	header, _, _ := strings.Cut(table, "| tiny")
	cut, _, _ := strings.Cut(table, ".25")

	ft.Read(t, "out", header+"main: error: failed to load model\n").WantProblems(t, "failed to load", "has no results")
	ft.Read(t, "out", cut).WantProblems(t, "out:4: this row of llama-bench is cut off")
	ft.Read(t, "out", llamaCSV+`"1234e567","a`).WantProblems(t, "out:3: this row of llama-bench is cut off")
}

func TestLlamaBenchsRealFilesGiveTheReferenceValues(t *testing.T) {
	eachExpectedValue(t, "llama-bench/", func(runs []*record.Run, selector, metric string, want float64) {
		// The spread within a process is no metric.
		if metric != "avg_ts" && metric != "t/s" && metric != "avg_ns" {
			return
		}

		wanted := strings.NewReplacer("threads", "n_threads", "test=pp ", "n_prompt=", "test=tg ", "n_gen=").
			Replace(selector)
		for _, run := range runs {
			if !hasAllPairs(run, strings.Split(wanted, ",")) {
				continue
			}
			got := run.Metrics[0].Value
			if metric == "avg_ns" {
				got = run.Metrics.Get("duration")
			}
			fixture.Near(t, selector+" "+metric, got/want, 1, 1e-9)
			return
		}
		t.Errorf("no run is %s", selector)
	})
}

func hasAllPairs(run *record.Run, pairs []string) bool {
	all := " " + ft.Pairs(run.Config) + " " + ft.Meta(run) + " "
	for _, pair := range pairs {
		if !strings.Contains(all, " "+pair+" ") {
			return false
		}
	}
	return true
}

func TestLlamaBenchsMarkdownMayBePastedWithNoBreakSpaces(t *testing.T) {
	pasted := strings.ReplaceAll(formatSample(t, "llama-bench.md"), " ", "\u00a0")
	ft.Want(t, "rate", ft.Metrics(ft.Read(t, "out.md", pasted).Clean(t, 3)[0]), "input_throughput=4000.5tok/s")
}

func TestAPageInAFolderThatQuotesLlamaBenchIsNoResult(t *testing.T) {
	table := formatSample(t, "llama-bench.md")
	ft.Scan(t, format.Options{}, ft.Files{"README.md": "# My laptop\n\n" + table, "out.md": table}).Clean(t, 3)
}

func TestLlamaBenchMayStopBetweenTwoRows(t *testing.T) {
	cut, _, _ := strings.Cut(formatSample(t, "llama-bench.md"), "build:")
	ft.Read(t, "out", cut).WantNotes(t, "its last tests may be missing")
	ft.Read(t, "out", cut+"Killed\n").WantProblems(t, "llama-bench failed")
}
