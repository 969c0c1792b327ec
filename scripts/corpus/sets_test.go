package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func read(t *testing.T, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDemoIsTheOneInTestdata(t *testing.T) {
	const saved = "../../testdata/demo"
	fresh := t.TempDir()
	if err := run([]string{"demo", fresh}); err != nil {
		t.Fatal(err)
	}

	// Four servers ran five times, and each run has a report and a sidecar.
	names, err := fs.Glob(os.DirFS(fresh), "*/*/*.json")
	if err != nil || len(names) != 4*5*2 {
		t.Fatalf("got %d files and error %v", len(names), err)
	}
	for _, name := range names {
		if !bytes.Equal(read(t, fresh, name), read(t, saved, name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestLargeReportIsJSONOfTheGivenSize(t *testing.T) {
	dir := t.TempDir()
	if err := run([]string{"reports", dir, "1", "0.5"}); err != nil {
		t.Fatal(err)
	}

	data := read(t, dir, "model-0/run-0/benchmarks.json")
	if !json.Valid(data) {
		t.Error("the report is not JSON")
	}
	if len(data) < 500_000 || len(data) > 550_000 {
		t.Errorf("the report has %d bytes, want a little over 500,000", len(data))
	}
}
