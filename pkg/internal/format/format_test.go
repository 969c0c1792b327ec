package format_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/format/generic"
	"bx/pkg/internal/format/powersched"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// sample returns a file of testdata/formats or testdata/load.
func sample(t *testing.T, path string) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", path))
}

func TestEachFormatIsRecognisedByItsContent(t *testing.T) {
	samples := map[string]string{
		"guidellm":   sample(t, "formats/guidellm.yaml"),
		"vllm":       sample(t, "formats/vllm.json"),
		"sglang":     sample(t, "formats/sglang.json"),
		"aiperf":     sample(t, "formats/aiperf.json"),
		"hyperfine":  sample(t, "formats/hyperfine.json"),
		"go":         sample(t, "formats/go.txt"),
		"gbench":     sample(t, "formats/gbench.json"),
		"jmh":        sample(t, "formats/jmh.json"),
		"pytest":     sample(t, "formats/pytest.json"),
		"criterion":  `{"iters": [1], "times": [5]}`,
		"nixl":       sample(t, "formats/nixl.log"),
		"powersched": sample(t, "formats/lambda_800.log"),
		"interuss":   sample(t, "load/interuss.json"),
		"load":       sample(t, "load/k6.json"),
		"csv":        sample(t, "formats/table.csv"),
		"json":       sample(t, "formats/plain.jsonl"),
	}

	const path = "some/folder/data"
	for _, f := range format.All() {
		// A sample that is named for its format need not be listed.
		named, _ := filepath.Glob(fixture.Root("testdata", "formats", f.Name+".*"))
		if samples[f.Name] == "" && named != nil {
			samples[f.Name] = fixture.Read(t, named[0])
		}
		if samples[f.Name] == "" {
			t.Errorf("testdata/formats has no sample named for %s", f.Name)
			continue
		}

		recognised := ft.Read(t, path, samples[f.Name])
		forced := ft.Scan(t, format.Options{Forced: f.Name}, ft.Files{path: samples[f.Name]}, path)
		if len(recognised.Runs) == 0 || !reflect.DeepEqual(recognised.Runs, forced.Runs) {
			t.Errorf("the sample of %s gives no run, or another when the format is forced", f.Name)
			continue
		}

		// A load test's runs carry the name of its tool.
		want := f.Name
		if want == "load" {
			want = "k6"
		}
		ft.Want(t, "format", recognised.Runs[0].Format, want)
	}
}

// Saved records are matched with new ones by their identities, so those must never change.
func TestIdentitiesAreThoseOfSavedRecords(t *testing.T) {
	files := ft.Files{}
	for _, name := range []string{"formats/vllm.json", "formats/gbench.json", "formats/hyperfine.json"} {
		files[name] = sample(t, name)
	}
	scanned := map[string]string{}
	for _, run := range ft.Scan(t, format.Options{}, files).Runs {
		scanned[fmt.Sprint(run.Source, "#", run.Seq)] = run.Run
	}

	// These are from testdata/v1.ndjson.
	for place, want := range map[string]string{
		"formats/vllm.json#1":      "08d042a7cce069d8",
		"formats/vllm.json#2":      "300412cd90eed95f",
		"formats/gbench.json#1":    "1a28790e95532461",
		"formats/hyperfine.json#4": "104e0b1c7752dc6a",
	} {
		ft.Want(t, place, scanned[place], want)
	}
}

func TestFileWithoutResultsIsPassedOverWithItsReason(t *testing.T) {
	for text, why := range map[string]string{
		" \n":                      "it is empty",
		"[INFO] started\n":         "no format that bx knows",
		strings.Repeat("\x00", 20): "it is not text",
		"[]":                       "it holds no records",
		`["a"]`:                    "values that are not objects",

		strings.Repeat("a long log\n", source.HeadSize): "no format that bx knows",
	} {
		ft.Read(t, "data", text).WantSkip(t, "data", scan.SkipNoResults, why)
	}
}

func TestFileThatBreaksTheNamesPromiseIsAProblem(t *testing.T) {
	binary := strings.Repeat("\x00", 20)
	ft.Read(t, "r.json", "").WantProblems(t, "r.json: the file is empty")
	ft.Read(t, "r.json", "oops").WantProblems(t, "r.json:1: ")
	ft.Read(t, "r.csv.gz", binary).WantProblems(t, "promises a compressed table")
	ft.Read(t, "r.zip", binary).WantProblems(t, "the file is damaged")
}

func TestResultsAreFoundAfterMuchOtherOutput(t *testing.T) {
	log := strings.Repeat("building\n", source.HeadSize) + "BenchmarkA 1 10 ns/op\n"
	run := ft.Read(t, "job.log", log).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), "time=10ns/op")
}

func TestBadLineAmongJSONLinesCostsThatLineAlone(t *testing.T) {
	result := ft.Read(t, "data", `{"time": 1}
{"time":
{"name": "no number"}
{"time": 4}
`)

	result.WantProblems(t, "data:2: ", "data:3: this is not a result like the others")
	ft.Want(t, "runs", len(result.Runs), "2")
}

func TestTruncatedDocumentGivesNoRuns(t *testing.T) {
	result := ft.Read(t, "r.json", "[\n{\"time\": 1},\n{\"time\": 2},\n{\"ti")
	result.WantProblems(t, "r.json:4: ")
	ft.Want(t, "runs", len(result.Runs), "0")
}

func TestOneFileMayHoldSeveralFormats(t *testing.T) {
	runs := ft.Read(t, "r.jsonl", `{"time": 1}`+"\n"+sample(t, "formats/sglang.json")).Clean(t, 2)
	ft.Want(t, "formats", runs[0].Format+" "+runs[1].Format, "json sglang")
}

func TestForcedFormatRefusesOtherJSON(t *testing.T) {
	result := ft.Scan(t, format.Options{Forced: "jmh"}, ft.Files{"r.json": "[1]"})
	result.WantProblems(t, "r.json:1: this is not jmh: it is no JSON object")
}

func TestPathsOverruleAKnownFormatAndSeeItsBulk(t *testing.T) {
	options := format.Options{Generic: generic.Options{Metrics: []string{"ttft=ttfts"}}}
	files := ft.Files{"v.json": `{"model_id": "m", "tokenizer_id": "m", "ttfts": [1, 3]}`}

	run := ft.Scan(t, options, files).Clean(t, 1)[0]
	ft.Want(t, "format and metrics", run.Format+" "+ft.Metrics(run), "json ttft=2")
}

func TestFilesBesideASweepsLogsAreAccountedFor(t *testing.T) {
	log := sample(t, "formats/lambda_800.log")
	files := ft.Files{
		"logs/lambda_800.log":    log,
		"logs/lambda_800.stderr": "a warning",
		"logs/lambda_900.failed": log,
		"summary.csv":            "lambda,savings\n800,80\n",
	}

	result := ft.Scan(t, format.Options{}, files)
	ft.Want(t, "runs", len(result.Runs), "2")
	result.WantProblems(t, "logs/lambda_900.failed: this is the output of a command that failed")
	result.WantSkip(t, "logs/lambda_800.stderr", scan.SkipSidecar, "the sweep beside it")
	result.WantSkip(t, "summary.csv", scan.SkipRepeat, "the sweep's logs")

	ft.Scan(t, format.Options{}, files, "logs/lambda_900.failed", "summary.csv").Clean(t, 3)
}

func TestScopeChoiceReachesPowersched(t *testing.T) {
	// The log's two episodes show savings of 100 and 80.
	files := ft.Files{"lambda_800.log": sample(t, "formats/lambda_800.log")}
	for choice, want := range map[powersched.ScopeChoice]string{{Cumulative: true}: "-20", {PerEpisode: true}: "80"} {
		runs := ft.Scan(t, format.Options{ScopeChoice: choice}, files).Clean(t, 2)
		ft.Want(t, "savings", runs[1].Metrics.Get("savings"), want)
	}

	both := powersched.ScopeChoice{Cumulative: true, PerEpisode: true}
	if both.Check() == nil {
		t.Error("both scopes at once are accepted")
	}
}
