package command

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

// untidyTree returns a folder of the demo's results, with a duplicate, truncated files and a failed run among them.
func untidyTree(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	demo := fixture.Root("testdata", "demo")
	oneRun := filepath.Join(demo, "chat-1b-16c-0.18.0", "run-1")
	err := errors.Join(os.CopyFS(dir, os.DirFS(demo)), os.CopyFS(filepath.Join(dir, "copy"), os.DirFS(oneRun)))
	if err != nil {
		t.Fatal(err)
	}

	const export = `{"results":[{"command":"x","mean":1,"times":[1,2,3],"exit_codes":[0,1,0]}]}`
	fixture.Write(t, filepath.Join(dir, "a", "cut.json"), `{"benchmarks":[`)
	fixture.Write(t, filepath.Join(dir, "m", "h.json"), export)
	fixture.Write(t, filepath.Join(dir, "z", "cut.json"), export+"{")
	return dir
}

func TestShardsGiveTheSameReport(t *testing.T) {
	dir := untidyTree(t)
	whole := pipe(t, "", "bx-scan", dir)

	folders, err := filepath.Glob(filepath.Join(dir, "*"))
	if err != nil {
		t.Fatal(err)
	}
	var shards []string
	for _, folder := range slices.Backward(folders) {
		// A shard that holds only problems fails, and still writes them.
		out, _, _ := call("", "bx-scan", folder)
		shards = append(shards, out)
	}
	reversed := strings.Join(shards, "")
	rotated := strings.Join(slices.Concat(shards[3:], shards[:3]), "")

	for _, format := range []string{"md", "csv", "json", "html"} {
		report := func(runs string) string { return pipe(t, runs, "bx-group", "|", "bx-cv", "|", "bx-render", format) }
		if want := report(whole); report(reversed) != want || report(rotated) != want {
			t.Errorf("%s depends on the order of the shards", format)
		}
	}
}

func TestJSONReportOfAnUntidyTreeIsValid(t *testing.T) {
	if out := pipe(t, "", "bx-scan", untidyTree(t), "|", "bx-render", "json"); !json.Valid([]byte(out)) {
		t.Error("the JSON document is invalid")
	}
}
